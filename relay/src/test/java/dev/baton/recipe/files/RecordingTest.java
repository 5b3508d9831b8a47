package dev.baton.recipe.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.fixture.Json;
import dev.baton.recipe.Recipe;
import dev.baton.recipe.Step;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RecordingTest {
  private static final String SITE = "https://example.com";

  private static Entry read(String title, JsonNode... steps) {
    var start =
        Stream.of(
            Json.object("type", "setViewport", "width", 800),
            Json.object("type", "navigate", "url", SITE + "/?utm_source=mail"));
    return RecipeFile.read(
            Json.object("title", title, "steps", Stream.concat(start, Stream.of(steps)).toList())
                .toString()
                .getBytes(UTF_8))
        .get(0);
  }

  private static Recipe recipe(String title, JsonNode... steps) {
    Entry entry = read(title, steps);
    assertThat(entry).isInstanceOf(Entry.Usable.class);
    return ((Entry.Usable) entry).recipe();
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
    return step.setAll(
        Json.object("assertedEvents", List.of(Map.of("type", "navigation", "url", SITE + path))));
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
  void whatSendsAFormIsIrreversibleAndNoEchoOfAValueIsKept() {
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
  void aSignInIsLeftToThePersonWhole() {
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

  @Test
  void aScriptOrAnotherSiteMakesARecordingUnusable() {
    assertThat(read("Run", Json.object("type", "waitForExpression", "expression", "true")))
        .isInstanceOf(Entry.Unusable.class)
        .asString()
        .contains("step 3", "no script");
    assertThat(read("Leave", Json.object("type", "navigate", "url", "https://other.example/")))
        .asString()
        .contains("leaves the recipe's site");
  }
}
