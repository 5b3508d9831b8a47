package dev.baton.e2e.specs.recipes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.MainStory;
import dev.baton.e2e.harness.Response;
import dev.baton.e2e.harness.Wait;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What {@code save_recipe} keeps of an agent's actions, and what becomes a parameter. */
class LearningSpec extends ShopSpec {
  @Test
  @MainStory
  void aSearchIsLearnedWithoutItsDetoursOrItsValueAndRunsWithAnother() {
    var page = agent.open(site.url("/"));
    page.click("text=Help");
    page.call("browser_navigate", "action", "back");
    page.attempt("browser_click", "ref", "#nothing");
    page.fill("#q", "medlar chutny");
    page.call("browser_fill", "ref", "#q", "value", "medlar chutney", "submit", true);
    var id = recipes.save(page, "look up medlar chutney in the stock");

    var envelope = recipes.ask("look up sloe gin in the stock");
    assertThat(envelope.string("recipe_id")).isEqualTo(id);
    assertThat(envelope.field("fastest_path").path("template").asText())
        .isEqualTo(site.url("/search?q={search}"));
    assertThat(envelope.field("ui_procedure").findValuesAsText("action"))
        .containsExactly("navigate", "fill", "press_key");
    assertThat(envelope.field("ui_procedure").findValuesAsText("locator")).containsOnly("#q");

    var run = recipes.run(envelope, Map.of("search", "sloe & gin"));
    assertCompleted(run);
    assertThat(run.snapshot()).contains("Three kinds of sloe & gin");
    assertThat(relay.filesContaining("medlar")).isEmpty();
    assertThat(relay.filesContaining("sloe")).isEmpty();
  }

  @Test
  void fieldsNamedLikeDomPropertiesAreRecordedNormally() {
    var url =
        site.page(
            "/rooms",
            UsageLog.SCRIPT
                + """
                <form class=rooms onsubmit="used(kids.value); return false">
                <input name=children id=kids aria-label=Children><input name=matches><input name=contains>
                <input name=role><input name=id><input name=title><input name=labels><input name=style>
                <button>Show rooms</button></form>""");
    var page = agent.open(url);
    page.fill("#kids", "three");
    page.click("text=Show rooms");
    assertThat(page.call("browser_read").toString()).contains("Show rooms");
    var id = recipes.save(page, "show rooms for three children");

    var envelope = recipes.pick(id);
    assertThat(envelope.field("ui_procedure").findValuesAsText("locator")).contains("#kids");
    assertThat(usage.all()).containsExactly("three");
  }

  @Test
  void theRowThatTheTaskNamesIsAParameterAndMustMatchExactly() {
    var row = "<tr><td>%s<td><button id=row-%d onclick=\"used('%1$s')\">Inspect</button>";
    var url =
        site.page(
            "/crates",
            UsageLog.SCRIPT
                + "<table id=crates>"
                + row.formatted("Bramley", 4711)
                + row.formatted("Russet 10", 4712)
                + row.formatted("Russet 2", 4713)
                + "</table>");
    var page = agent.open(url);
    page.click("#row-4711");
    var id = recipes.save(page, "inspect the crate Bramley");

    assertCompleted(recipes.run(recipes.pick(id), Map.of("item", "Russet 2")));
    assertThat(recipes.run(recipes.pick(id), Map.of("item", "Russet 1")).string("state"))
        .isEqualTo("failed");
    assertThat(usage.all()).containsExactly("Bramley", "Russet 2");
    assertThat(relay.filesContaining("Bramley")).isEmpty();
  }

  @Test
  void aClickIsIrreversibleIfItPostsToTheSiteButNotForABeaconOrAThirdParty() {
    var elsewhere =
        sites.fresh("example.net").route("/hit", request -> Response.text("text/plain", ""));
    site.route("/star", request -> Response.text("text/plain", "ok"));
    var page =
        agent.open(
            site.page(
                "/plum",
                """
                <button id=more onclick="navigator.sendBeacon('/star'); fetch('%s', {method: 'POST', mode: 'no-cors'})">More</button>
                <button id=star onclick="fetch('/star', {method: 'POST'})">Star</button>"""
                    .formatted(elsewhere)));
    page.click("#more");
    page.click("#star");

    var steps =
        recipes.pick(recipes.save(page, "star the plum")).field("ui_procedure").path("steps");
    assertThat(steps.valueStream().map(step -> step.path("irreversible").asBoolean()))
        .containsExactly(false, false, true);
  }

  @Test
  @MainStory
  void aSignInIsThePersonsStepAndIsSkippedOnceTheyAreSignedIn() {
    shop.wantsSignIn = true;
    var page = agent.open(site.url("/contact"));
    page.fill("[name=user]", "orchardist");
    page.call("browser_fill", "ref", "[name=password]", "value", Shop.PASSWORD, "submit", true);
    page.fill("#subject", "Late bullace");
    var id =
        recipes.save(
            page, "as orchardist with " + Shop.PASSWORD + " draft a note about Late bullace");
    var inputs = Map.of("subject", "Early bullace");
    assertThat(recipes.pick(id).field("ui_procedure").findValuesAsText("requires_user_input"))
        .containsExactly("true");
    assertCompleted(recipes.run(recipes.pick(id), inputs));

    person.context().clearCookies();
    var envelope = recipes.pick(id);
    var stopped = recipes.run(envelope, inputs);
    var tab = takeOver(stopped);
    tab.getByLabel("Password").fill(Shop.PASSWORD);
    tab.keyboard().press("Enter");
    tab.waitForURL(site.url("/contact"));
    handBack(tab, stopped);

    assertCompleted(recipes.run(envelope, inputs));
    assertThat(tab.locator("#subject").inputValue()).isEqualTo("Early bullace");
    assertThat(relay.filesContaining(Shop.PASSWORD)).isEmpty();
    assertThat(relay.filesContaining("orchardist")).isEmpty();
    assertThat(relay.filesContaining("bullace")).isEmpty();
  }

  @Test
  void aVisitTeachesTheSearchOfASiteThatIsDrawnByScript() {
    agent.open(
        site.page(
            "/app",
            "<body><script>document.body.innerHTML = '<form role=search action=/search><input type=search name=q></form>'</script>"));

    Wait.eventually(
        () ->
            assertThat(
                    recipes
                        .ask("search for cherry pie")
                        .fields()
                        .at("/fastest_path/template")
                        .asText())
                .isEqualTo(site.url("/search?q={query}")));
  }
}
