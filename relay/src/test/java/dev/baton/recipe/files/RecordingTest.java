package dev.baton.recipe.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.fixture.Json;
import dev.baton.recipe.LastPage;
import dev.baton.recipe.Recipe;
import dev.baton.recipe.Step;
import dev.baton.recipe.learning.UrlParts;
import java.util.ArrayList;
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

  private static List<String> warnings(String title, JsonNode... steps) {
    return ((ImportEntry.Usable) read(title, steps)).warnings();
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
        .extracting(
            step -> step.action() + " " + step.url() + step.locator() + step.value() + step.key())
        .containsExactly("navigate " + SITE + "/", "fill #box{query}", "press_key Enter");
    assertThat(recipe.steps()).allMatch(step -> !step.irreversible() && step.expects() == null);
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
            "Find\u00a0CAFE\u0301\u00a0pie",
            change("café pie", "#q"),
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
        .containsExactly(
            Step.Action.NAVIGATE, Step.Action.HANDOFF, Step.Action.NAVIGATE, Step.Action.CLICK);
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
        .isEqualTo(new LastPage(SITE + "/notes/*/*?at=*&saved=*", "", "").withNotUrl(SITE + "/"));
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
            "",
            "role=link[name=\"Help\"]",
            "role=link[name=\"More\"]",
            "role=textbox[name=\"Topic\"]");
    assertThat(recipe.steps().get(2).locators()).contains("text=More");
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
  void aLocatorWithAValueInItsCssIsDropped(String css) {
    Recipe recipe =
        recipe(
            "Pick creme",
            change("Crème", "#topping"),
            on("click", css, "li[data-value='Crème']", "li.on"));

    assertThat(recipe.steps().get(2).locators()).containsExactly("li.on");
    assertThat(recipe.toString())
        .doesNotContainIgnoringCase("creme")
        .doesNotContainIgnoringCase("crème");
  }

  @Test
  void aStepWhoseSelectorsAllContainAValueFollowsItsNameOrGoesToThePerson() {
    JsonNode fruit = change("Mirabelle", "#fruit");
    assertThat(
            recipe("Pick", fruit, on("click", "aria/Mirabelle", "#opt-Mirabelle"))
                .steps()
                .get(2)
                .locator())
        .isEqualTo("text=\"{fruit}\"");

    var unnamed = (ImportEntry.Usable) read("Pick", fruit, on("click", "li.optmirabelle"));
    assertThat(unnamed.recipe().steps().get(2).action()).isEqualTo(Step.Action.HANDOFF);
    assertThat(unnamed.warnings())
        .anyMatch(text -> text.matches("Recorded step 4: .*holds a typed value.*"));
    assertThat(unnamed.toString()).doesNotContainIgnoringCase("mirabelle");
    assertThat(recipe("Find", change("search", "#search", "form > input")).steps().get(1).locator())
        .isEqualTo("form > input");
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

  @Test
  void aWaitForAnElementToGoStaysOne() {
    Recipe recipe =
        recipe(
            "Refresh",
            on("waitForElement", ".busy").put("visible", false),
            on("waitForElement", ".draft").put("count", 0).put("operator", "=="),
            on("waitForElement", ".done").put("visible", true).put("count", 1));

    assertThat(recipe.steps())
        .extracting(step -> step.action() + " " + step.locator())
        .containsExactly("navigate ", "wait_gone .busy", "wait_gone .draft", "wait_for .done");
  }

  @Test
  void aWaitWithAnotherConditionIsRefused() {
    assertThat(
            Stream.<JsonNode>of(
                on("waitForElement", "li").put("count", 3),
                on("waitForElement", "li").put("count", "n/a"),
                on("waitForElement", "li").put("operator", "<="),
                on("waitForElement", "li").set("properties", Json.object("value", "plum")),
                on("waitForElement", "li").set("attributes", Json.object("title", "plum"))))
        .map(wait -> read("Wait", wait).toString())
        .allMatch(
            text ->
                text.contains("step 3") && text.contains("come or go") && !text.contains("plum"));
  }

  @Test
  void aWaitThatOnlyAValueLocatesIsLeftOutWithAWarning() {
    assertThat(
            warnings("Add", change("Mirabelle", "#fruit"), on("waitForElement", "#row-mirabelle")))
        .singleElement()
        .asString()
        .startsWith("Recipe step 2: The wait after it is left out");
  }

  @Test
  void aPopUpKeepsItsStepsWhenItLoadsAnotherPage() {
    Recipe recipe =
        recipe(
            "Choose a room",
            on("click", "#rooms"),
            leadingTo("/rooms/east", on("click", "#east").put("target", SITE + "/rooms")),
            on("click", "#attic").put("target", SITE + "/rooms/east"),
            on("click", "#preview").put("target", "Main "));

    assertThat(recipe.steps()).extracting(Step::tab).containsExactly(0, 0, 1, 1, 0);
    assertThat(recipe.steps().get(1).opensTab()).isTrue();
    assertThat(recipe.steps()).filteredOn(step -> step.expects() != null).hasSize(1);
    assertThat(recipe.fastestPath()).isNull();
  }

  @Test
  void aPopUpWithNoClearOpenerOrOnAnotherSiteIsRefused() {
    assertThat(
            Stream.of(
                read(
                    "Pick",
                    change("Leeds", "#town"),
                    on("click", "#a").put("target", SITE + "/map")),
                read(
                    "Pick",
                    on("click", "#map"),
                    on("click", "#a").put("target", "https://example.net/"))))
        .map(ImportEntry::toString)
        .allMatch(text -> text.contains("step 4") && text.contains("pop-up"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"CapsLock", "Meta"})
  void textTypedKeyByKeyIsLeftToThePersonAndKeptNowhere(String neverReleased) {
    var steps =
        new ArrayList<JsonNode>(List.of(on("click", "#pad"), key("keyDown", neverReleased)));
    for (String key : List.of("o", "x", "Backspace", "w", "l", " ", "7", "7")) {
      steps.addAll(List.of(key("keyDown", key), key("keyUp", key)));
    }
    steps.add(leadingTo("/pad?text=owl+77", "Owl 77", key("keyDown", "Enter")));
    ImportEntry entry = read("Unlock with owl 77", steps.toArray(JsonNode[]::new));

    var usable = (ImportEntry.Usable) entry;
    assertThat(usable.recipe().steps())
        .extracting(step -> step.action() + " " + step.key())
        .containsExactly("navigate ", "click ", "handoff ", "press_key Enter");
    assertThat(usable.warnings()).singleElement().asString().startsWith("Recorded step 5: Text");
    assertThat(entry.toString()).doesNotContainIgnoringCase("owl").doesNotContain("77");
  }

  @Test
  void keysThatEditAFieldAreCoveredByItsValue() {
    Recipe recipe =
        recipe(
            "Rename",
            on("click", "#name"),
            key("keyDown", "Control"),
            key("keyDown", "a"),
            key("keyUp", "Control"),
            key("keyDown", "P"),
            change("Plums", "#name"));

    assertThat(recipe.steps()).extracting(Step::value).containsExactly("", "{name}");
  }

  @Test
  void chordsAndATickByKeyAreKept() {
    Recipe recipe =
        recipe(
            "Reply",
            change("Thank you", "#reply"),
            key("keyDown", "Tab"),
            key("keyDown", " "),
            key("keyDown", "Control"),
            key("keyDown", "Enter"),
            key("keyUp", "Control"),
            key("keyDown", "Escape"));

    assertThat(recipe.steps())
        .extracting(Step::key)
        .containsExactly("", "", "Tab", "Space", "Control+Enter", "Escape");
    assertThat(recipe.steps().get(4).irreversible()).isTrue();
  }

  @Test
  void doubleClicksRightClicksAndFilesAreSteps() {
    Recipe recipe =
        recipe(
            "Attach",
            on("click", "#cell"),
            on("doubleClick", "#cell"),
            on("click", "#row").put("button", "secondary"),
            on("click", "#scan"),
            change("C:\\fakepath\\receipt.pdf", "#scan"));

    assertThat(recipe.steps())
        .extracting(step -> step.action() + " " + step.value())
        .containsExactly("navigate ", "double_click ", "right_click ", "upload {file}");
    assertThat(recipe.toString()).doesNotContain("receipt", "fakepath");
    assertThat(read("Back", on("click", "#a").put("button", "back")))
        .asString()
        .contains("step 3", "mouse button");
  }

  @Test
  void whatARecipeDoesDifferentlyIsWarnedOfByStep() {
    assertThat(
            warnings(
                "Look",
                Json.object("type", "scroll", "y", 400),
                on("click", "#inner").set("frame", Json.object("path", List.of(0)).get("path")),
                key("keyDown", "Shift"),
                on("click", "#last"),
                Json.object("type", "close")))
        .containsExactly(
            "Recorded step 3: It is left out: a run scrolls only to its elements.",
            "Recorded step 4: A run looks for its element in every frame, not only its own.",
            "Recorded step 6: The recipe clicks without holding Shift.",
            "Recorded step 7: It is left out: a recipe closes no tab.");
  }

  @Test
  void aValueThatTheTitleNamesInsideALongerTextKeepsThatText() {
    JsonNode query = change("status:open city:Bergen", "#filter");

    assertThat(recipe("List the tickets in Bergen", query).steps().get(1).value())
        .isEqualTo("status:open city:{city}");
    assertThat(warnings("List the tickets in Bergen", query))
        .containsExactly("Recipe step 2: The recipe keeps the text around the value.");
  }

  @Test
  void aClickBeforeANavigationIsNoDetour() {
    assertThat(
            recipe(
                    "Star",
                    on("click", "#star"),
                    Json.object("type", "navigate", "url", SITE + "/stars"))
                .steps())
        .extracting(Step::locator)
        .containsExactly("", "#star", "");
  }

  @Test
  void aTabOrAnExportIsNotIrreversible() {
    assertThat(
            Stream.of(
                on("click", "aria/Upload[role=\"tab\"]", "#second"),
                on("click", "aria/Upload", "#upload-tab"),
                on("click", "aria/Export as CSV", "footer > a")))
        .noneMatch(click -> recipe("Go", change("Leeds", "#town"), click).writes());
    assertThat(recipe("Go", on("click", "aria/Upload", "#go")).writes()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"#cardNumber", "aria/Kennwort", "aria/Code de sécurité", "#api_key", "#otp"})
  void aFormWithASecretGoesToThePersonAndLeavesNoTrace(String field) {
    ImportEntry entry =
        read(
            "Continue as ada1815",
            change("ada1815", "#who"),
            key("keyDown", "Tab"),
            change("4417-9921", field),
            key("keyDown", "Tab"),
            key("keyDown", " "),
            leadingTo("/u/ada1815?k=4417-9921", "ada1815", key("keyDown", "Enter")),
            Json.object("type", "navigate", "url", SITE + "/u/ada1815/keys"));

    var usable = (ImportEntry.Usable) entry;
    assertThat(usable.recipe().steps())
        .filteredOn(step -> step.action() != Step.Action.NAVIGATE)
        .extracting(Step::action)
        .containsExactly(Step.Action.HANDOFF);
    assertThat(usable.warnings()).hasSize(2);
    assertThat(entry.toString()).doesNotContain("ada1815", "4417", UrlParts.MASK);
  }
}
