package dev.baton.e2e.specs.recipes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.Response;
import java.util.Map;
import org.junit.jupiter.api.Test;

/**
 * The relay checks reported outcomes against what it observed, and quarantines or repairs recipes.
 */
class OutcomeCheckSpec extends ShopSpec {
  private static final Map<String, String> SEARCH = Map.of("search", "rowan jelly");
  private static final Map<String, String> SUBJECT = Map.of("subject", "Rowan");

  @Test
  void aFalseSuccessIsCaughtAndTwoFailuresQuarantine() {
    var id = learnSearch();
    site.route("/search", request -> Response.redirect("/"));

    var byHand = recipes.pick(id);
    agent.open(site.url("/search?q=rowan+jelly"));
    assertThat(recipes.report(byHand, true).string("seen")).isEqualTo("failure");
    assertThat(recipes.report(byHand, true).field("recorded").asBoolean()).isFalse();

    var run = recipes.run(recipes.pick(id), SEARCH);
    assertThat(run.string("state")).isEqualTo("failed");
    assertThat(run.string("reason")).contains("home page");
    assertThat(recipes.pick(id).string("status")).isEqualTo("synth_invalid");
  }

  @Test
  void aFalseFailureReportDoesNotCountAgainstARecipe() {
    var id = learnSearch();
    for (var i = 0; i < 2; i++) {
      var run = recipes.pick(id);
      assertCompleted(recipes.run(run, SEARCH));
      assertThat(recipes.report(run, false).string("seen")).isEqualTo("success");
      assertThat(recipes.report(recipes.pick(id), false).string("seen")).isEqualTo("nothing");
    }
    var byHand = recipes.pick(id);
    var page = agent.open(site.url("/"));
    page.fill("#q", "rowan jelly");
    page.click("#go");
    page.call("browser_close");

    assertThat(recipes.report(byHand, false).string("seen")).isEqualTo("success");
    assertThat(recipes.pick(id).string("status")).isEqualTo("ok");
  }

  @Test
  void aLoginPageDoesNotCountAgainstTheRecipe() {
    var id = learnSearch();
    site.route("/search", request -> Response.redirect("/login"));

    for (var i = 0; i < 2; i++) {
      var envelope = recipes.pick(id);
      var run = recipes.run(envelope, SEARCH);
      assertThat(run.string("state")).isEqualTo("failed");
      assertThat(run.field("needs_person").path("kind").asText()).isEqualTo("login");
      assertThat(recipes.report(envelope, false).string("seen")).isEqualTo("blocked");
    }
    assertThat(recipes.pick(id).string("status")).isEqualTo("ok");
  }

  @Test
  void beingSignedOutDoesNotCountAgainstTheRecipe() {
    var id = learnNote();
    shop.menu = "<a href=/login>Sign in</a>";

    var envelope = recipes.pick(id);
    assertThat(recipes.run(envelope, SUBJECT).string("reason")).contains("signed out");

    assertThat(recipes.report(envelope, false).string("seen")).isEqualTo("blocked");
  }

  @Test
  void aBrokenFastestPathIsRepairedFromTheUrlThatTheStepsReach() {
    var id = learnSearch();
    site.route("/search", request -> shop.page("Gone", "").status(404));
    site.route("/find", request -> shop.results(request.parameter("term")));
    shop.searchForm =
        "<form action=/find><input name=term aria-label=Search><button>Go</button></form>";

    assertCompleted(recipes.run(recipes.pick(id), SEARCH));

    var repaired = recipes.pick(id);
    assertThat(repaired.field("fastest_path").path("template").asText())
        .isEqualTo(site.url("/find?term={search}"));
    assertThat(repaired.field("verify_more").asBoolean()).isTrue();
  }

  @Test
  void theAgentsWorkaroundForAFailedStepRepairsTheRecipe() {
    var page = agent.open(site.url("/"));
    page.click("#contact");
    page.fill("#subject", "Hawthorn");
    var id = recipes.save(page, "draft a note about Hawthorn");
    shop.menu = "<button id=write onclick=\"location = '/contact'\">Write to us</button>";

    var envelope = recipes.pick(id);
    var failed = recipes.run(envelope, SUBJECT);
    assertThat(failed.field("step").asInt()).isEqualTo(2);
    page = agent.page(failed);
    page.click(page.ref("button \"Write to us\""));
    page.fill("#subject", "Rowan");
    assertThat(recipes.report(envelope, false).has("mended")).isTrue();

    assertCompleted(recipes.run(recipes.pick(id), Map.of("subject", "Elder")));
    assertThat(relay.filesContaining("Rowan")).isEmpty();
  }
}
