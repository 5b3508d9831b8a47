package dev.baton.e2e.specs.recipes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.AgentPage;
import dev.baton.e2e.harness.Site;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What the person types neither gets into a recipe nor counts against one. */
class TypedValuesSpec extends ShopSpec {
  private AgentPage personTypes(Site at, String field, String value) {
    var page = agent.open(at.page("/form", field));
    var handoff = agent.handOff(at.host(), "page_id", page.id());
    var tab = person.follow(handoff);
    tab.locator("input").fill(value);
    person.banner(tab).press("Done");
    handoff.outcome();
    return page;
  }

  @Test
  void aRecipeSurvivesThePersonTypingItsWords() {
    site.page("/papers", "<title>Papers</title><h1>Done</h1>");
    var page = agent.open(site.page("/bank", "<a href=/papers>Your remittances</a>"));
    page.click("text=Your remittances");
    var id = recipes.save(page, "open my papers");
    assertCompleted(recipes.run(recipes.pick(id), Map.of()));

    personTypes(sites.fresh("example.net"), "<input type=search>", "remittances");
    assertCompleted(recipes.run(recipes.pick(id), Map.of()));

    personTypes(site, "<input type=password>", "papers");
    for (int i = 0; i < 2; i++) {
      var envelope = recipes.pick(id);
      recipes.run(envelope, Map.of());
      recipes.report(envelope, false);
    }
    assertThat(recipes.pick(id).string("status")).isEqualTo("ok");
  }

  @Test
  void aStepMatchesAPrivateWordAndASecretOneDoesNotCountAsItsFailure() {
    var button = "<button onclick=\"document.body.append(' Shown %1$s.')\">Show %1$s</button>";
    var page =
        agent.open(site.page("/bank", button.formatted("tallies") + button.formatted("ledgers")));
    page.click("text=Show tallies");
    page.click("text=Show ledgers");
    var id = recipes.save(page, "show both lists");
    assertCompleted(recipes.run(recipes.pick(id), Map.of()));

    personTypes(site, "<input>", "tallies");
    var run = recipes.run(recipes.pick(id), Map.of());
    assertCompleted(run);
    assertThat(run.snapshot()).contains("Shown ••••. Shown ledgers.");

    personTypes(site, "<input type=password>", "ledgers");
    for (int i = 0; i < 2; i++) {
      assertThat(recipes.run(recipes.pick(id), Map.of()).string("reason")).contains("masked");
    }
    assertThat(recipes.pick(id).string("status")).isEqualTo("ok");
  }

  @Test
  void aCommonUserNameSuchAsAdminDoesNotPreventSaving() {
    personTypes(site, "<label>User name <input></label>", "admin");
    site.page("/site-admin/posts", "<title>Posts</title><h1>Done</h1>");
    var page = agent.open(site.page("/site-admin/", "<a href=posts>All posts</a>"));
    page.click("text=All posts");

    assertCompleted(recipes.run(recipes.pick(recipes.save(page, "list the posts")), Map.of()));
  }

  @Test
  void anOrdinaryValueReachesNoRecipeInAnyCase() {
    personTypes(site, "<label>Surname <input></label>", "Thistlewood");
    site.page("/orders", "<title>Orders of THISTLEWOOD</title><h1>Done</h1>");
    var page =
        agent.open(
            site.page(
                "/thistlewood/home",
                "<p>Dear THISTLEWOOD <a id=all href=/orders title=thistlewood>Orders of THISTLEWOOD</a>"));

    assertThat(page.click("#all").string("title")).isEqualTo("Orders of THISTLEWOOD");
    var envelope = recipes.pick(recipes.save(page, "list the orders of Thistlewood"));

    assertThat(envelope.toString()).doesNotContainIgnoringCase("thistlewood");
    for (var spelling : new String[] {"THISTLEWOOD", "histlewood"}) {
      assertThat(relay.filesContaining(spelling)).isEmpty();
    }
  }
}
