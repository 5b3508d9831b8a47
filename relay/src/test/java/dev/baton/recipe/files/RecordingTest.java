package dev.baton.recipe.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.fixture.Json;
import dev.baton.recipe.LastPage;
import dev.baton.recipe.Recipe;
import dev.baton.recipe.Step;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RecordingTest {
  private static final String SITE = "https://example.com";

  private static ImportEntry read(String title, JsonNode... steps) {
    var start =
        Stream.of(
            Json.object("type", "setViewport", "width", 800),
            Json.object("type", "navigate", "url", SITE + "/?utm_source=mail"));
    return RecipeFileTest.read(
            Json.object("title", title, "steps", Stream.concat(start, Stream.of(steps)).toList())
                .toString()
                .getBytes(UTF_8))
        .get(0);
  }

  private static Recipe recipe(String title, JsonNode... steps) {
    ImportEntry entry = read(title, steps);
    assertThat(entry).isInstanceOf(ImportEntry.Usable.class);
    return ((ImportEntry.Usable) entry).recipe();
  }

  private static ObjectNode on(String type, String... selectors) {
    return Json.object("type", type, "selectors", Stream.of(selectors).map(List::of).toList());
  }

  private static ObjectNode change(String value, String... selectors) {
    return on("change", selectors).put("value", value);
  }

  private static ObjectNode key(String type, String key) {
    return Json.object("type", type, "key", key);
  }

  private static JsonNode leadingTo(String path, ObjectNode step) {
    return leadingTo(path, "", step);
  }

  private static JsonNode leadingTo(String path, String title, ObjectNode step) {
    return step.setAll(
        Json.object(
            "assertedEvents",
            List.of(Map.of("type", "navigation", "url", SITE + path, "title", title))));
  }

  @Test
  void aSearchBecomesAParameterAndAFastestPath() {
    Recipe recipe =
        recipe(
            "Find Cherry Pie",
            on("click", "aria/Search", "#box"),
            change("che", "aria/Search", "#box"),
            key("keyDown", "Shift"),
            key("keyUp", "Shift"),
            change("cherry pie", "aria/Search", "#box", "xpath///input", "text/che"),
            leadingTo("/s?q=cherry+pie&sid=1", key("keyDown", "Enter")),
            key("keyUp", "Enter"));

    assertThat(recipe.title()).isEqualTo("Find {query}");
    assertThat(recipe.fastestPath()).isEqualTo(SITE + "/s?q={query}");
    assertThat(recipe.steps())
        .containsExactly(
            Step.navigate(SITE + "/"),
            Step.of(Step.Action.FILL)
                .withLocator("#box")
                .withValue("{query}")
                .withDescription("Search"),
            Step.of(Step.Action.PRESS_KEY).withKey("Enter"));
  }

  @Test
  void submittingAFormIsIrreversibleAndNoTypedValueIsKept() {
    Recipe recipe =
        recipe(
            "New note",
            change("Plum jam", "aria/Note title", "#t"),
            leadingTo("/notes/plum-jam", on("click", "aria/Finish", "#go")),
            on("click", "aria/Plum jam[role=\"link\"]", "a.note", "text/Plum jam"),
            Json.object("type", "navigate", "url", SITE + "/notes/Plum%20jam"));

    assertThat(recipe.steps())
        .extracting(Step::irreversible)
        .containsExactly(false, false, true, false, false);
    assertThat(recipe.steps().get(3).locator()).isEqualTo("role=link[name=\"{note_title}\"]");
    assertThat(recipe.fastestPath()).isNull();
    assertThat(recipe.toString()).doesNotContainIgnoringCase("plum");
  }

  @Test
  void aValueIsRecognisedInAnotherCaseNormalFormOrSpacing() {
    Recipe recipe =
        recipe(
            "Find\u00a0cafe\u0301\u00a0pie",
            change("CAFÉ pie", "#q"),
            leadingTo("/s?q=caf%C3%A9+pie", key("keyDown", "Enter")));

    assertThat(recipe.title()).isEqualTo("Find {query}");
    assertThat(recipe.fastestPath()).isEqualTo(SITE + "/s?q={query}");
  }

  @Test
  void aWholeSignInBecomesOneHandoff() {
    Recipe recipe =
        recipe(
            "Orders of ada1815",
            change("ada1815", "#user"),
            key("keyDown", "Tab"),
            change("hunter22", "aria/Password", "#p"),
            leadingTo("/home", on("click", "#in")),
            on("click", "aria/ada1815[role=\"link\"]", "#me", "text/ada1815"));

    assertThat(recipe.steps())
        .extracting(Step::action)
        .containsExactly(Step.Action.NAVIGATE, Step.Action.HANDOFF, Step.Action.CLICK);
    assertThat(recipe.steps().get(1).signIn()).isTrue();
    assertThat(recipe.parameters()).isEmpty();
    assertThat(recipe.toString()).doesNotContain("ada1815", "hunter22");
  }

  @Test
  void aClickThatReadsLikeDeletingIsIrreversible() {
    assertThat(recipe("Tidy up", on("click", "#deleteAll")).writes()).isTrue();
  }

  @ParameterizedTest
  @CsvSource({
    "Save, #b",
    "Save search, #b",
    "Submit, #b",
    "Submit order, a",
    "Cancel order, a",
    "Cancel my subscription, #b",
    "Complete purchase, #b",
    "Add to cart, a",
    "Create, #b",
    "Archive, form > button",
    "Weiter, input[type='submit']"
  })
  void aClickThatMaySendAFormIsNeverPromotedToAUrl(String label, String css) {
    Recipe recipe = recipe("Do it", leadingTo("/thanks", on("click", "aria/" + label, css)));

    assertThat(recipe.steps().get(1).irreversible()).isTrue();
    assertThat(recipe.fastestPath()).isNull();
  }

  @Test
  void aNavigationAfterTickingABoxIsIrreversibleWhateverItsLabel() {
    for (ObjectNode sending : List.of(on("click", "aria/OK", "#ok"), key("keyDown", "Enter"))) {
      assertThat(
              recipe("Mute", on("click", "aria/Mute", "#mute"), leadingTo("/?saved=1", sending))
                  .steps())
          .extracting(Step::irreversible)
          .containsExactly(false, false, true);
    }
  }

  @Test
  void linksSearchesAndLookUpsKeepTheirUrl() {
    assertThat(
            Stream.of(
                recipe("New", leadingTo("/new", on("click", "aria/Create a note", "nav > a"))),
                recipe("Tips", leadingTo("/tips", on("click", "aria/How to save", "#tips"))),
                recipe("Help", on("click", "#menu"), leadingTo("/help", on("click", "#help"))),
                recipe(
                    "Find",
                    change("pie", "#q"),
                    leadingTo("/s/pie", on("click", "aria/Submit", "button"))),
                recipe(
                    "Filter",
                    change("Leeds", "#town"),
                    leadingTo("/?t=Leeds", on("click", "aria/Apply", "button")))))
        .extracting(Recipe::fastestPath)
        .containsExactly(
            SITE + "/new",
            SITE + "/tips",
            SITE + "/help",
            SITE + "/s/{query}",
            SITE + "/?t={town}");
  }

  @Test
  void aNavigationNotedOnTheKeysReleaseGivesTheUrlAndTheLastPage() {
    Recipe recipe =
        recipe(
            "Find",
            change("cherry pie", "#q"),
            key("keyDown", "Enter"),
            leadingTo("/s?q=cherry+pie", "Cherry pie - Search", key("keyUp", "Enter")),
            on("waitForElement", "#results"));

    assertThat(recipe.fastestPath()).isEqualTo(SITE + "/s?q={query}");
    assertThat(recipe.lastPage())
        .isEqualTo(new LastPage(SITE + "/s?q={query}", "{query} - Search", ""));
  }

  @Test
  void theLastPageHasNothingThatDiffersFromRunToRun() {
    Recipe recipe =
        recipe(
            "New note",
            change("Boil the plums for an hour", "#text"),
            leadingTo(
                "/notes/42/boil-the-plums?at=1712&saved=1", "Boil the plums…", on("click", "#go")));

    assertThat(recipe.lastPage())
        .isEqualTo(new LastPage(SITE + "/notes/*/*?at=*&saved=1", "", "").withNotUrl(SITE + "/"));
  }

  @Test
  void stayingOnTheSamePageDoesNotProveAnIrreversibleClick() {
    JsonNode toBin = leadingTo("/bin", "Bin (3)", on("click", "#bin"));

    assertThat(recipe("Tidy up", toBin, on("click", "#delete")).lastPage()).isNull();
    assertThat(Stream.of("Bin (0)", "Emptied"))
        .map(title -> recipe("Tidy up", toBin, leadingTo("/bin", title, on("click", "#delete"))))
        .extracting(recipe -> recipe.lastPage().provesIrreversibleStep())
        .containsExactly(false, true);
  }

  @Test
  void anAriaNameAloneIsEnough() {
    Recipe recipe =
        recipe(
            "Help",
            on("click", "aria/Help", "xpath///html/body/a[2]"),
            on("click", "aria/More", "xpath///html/body/span"),
            change("pi", "aria/Topic", "xpath///html/body/input"),
            change("pie", "aria/Topic", "xpath///html/body/input"));

    assertThat(recipe.steps())
        .extracting(Step::locator)
        .containsExactly(
            "", "role=link[name=\"Help\"]", "text=More", "role=textbox[name=\"Topic\"]");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "#opt-Crème",
        "#optCREME",
        "li.creme",
        "li[data-id=creme]",
        "#opt-Cr\\e8 me",
        "a[href='/cr%C3%A8me']"
      })
  void aValueInCssBecomesASlotOrTheLocatorIsDropped(String css) {
    Recipe recipe =
        recipe(
            "Pick creme",
            change("Crème", "#topping"),
            on("click", css, "li[data-value='Crème']", "li.on"));

    assertThat(recipe.steps().get(2).locators())
        .containsExactly("li[data-value=\"{topping}\"]", "li.on");
    assertThat(recipe.toString())
        .doesNotContainIgnoringCase("creme")
        .doesNotContainIgnoringCase("crème");
  }

  @Test
  void aStepWhoseSelectorsAllContainAValueGetsASlotOrIsRefused() {
    assertThat(
            recipe("Pick", change("Mirabelle", "#fruit"), on("click", "#opt-Mirabelle"))
                .steps()
                .get(2)
                .locators())
        .containsExactly("[id=\"opt-{fruit}\"]");
    assertThat(read("Pick", change("Mirabelle", "#fruit"), on("click", "li.optmirabelle")))
        .asString()
        .contains("step 4", "holds a typed value");
    assertThat(recipe("Find", change("search", "#search")).steps().get(1).locator())
        .isEqualTo("#search");
  }

  @Test
  void aScriptOrAnotherSiteMakesARecordingUnusable() {
    assertThat(read("Run", Json.object("type", "waitForExpression", "expression", "true")))
        .isInstanceOf(ImportEntry.Unusable.class)
        .asString()
        .contains("step 3", "no script");
    assertThat(read("Leave", Json.object("type", "navigate", "url", "https://other.example/")))
        .asString()
        .contains("leaves the recipe's site");
  }

  @Test
  void aSessionInAPathIsKeptNowhere() {
    Recipe recipe =
        recipe(
            "Find pie",
            Json.object("type", "navigate", "url", SITE + "/shop;jsessionid=AB.node1?tab=all"),
            on("click", "a[href='/s;jsessionid=AB.node1']", "#find"),
            change("pie", "#q"),
            leadingTo("/s;JSESSIONID=AB.node1?q=pie", key("keyDown", "Enter")));

    assertThat(recipe.steps().get(1).url()).isEqualTo(SITE + "/shop?tab=all");
    assertThat(recipe.fastestPath()).isEqualTo(SITE + "/s?q={query}");
    assertThat(recipe.toString()).doesNotContainIgnoringCase("jsessionid");
  }
}
