package dev.baton.recipe.learning;

import static dev.baton.recipe.learning.JournalBuilder.button;
import static dev.baton.recipe.learning.JournalBuilder.field;
import static dev.baton.recipe.learning.JournalBuilder.link;
import static dev.baton.recipe.learning.JournalBuilder.secret;
import static dev.baton.recipe.learning.JournalBuilder.submit;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.baton.protocol.ActionDetails;
import dev.baton.protocol.Control;
import dev.baton.protocol.Journal.Gesture;
import dev.baton.protocol.Wire;
import dev.baton.recipe.Recipe;
import dev.baton.recipe.RecipeJson;
import dev.baton.recipe.RecipeRules;
import dev.baton.recipe.Step;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Learning the steps that have details: typing, dragging, extracting and saving. */
class DetailedStepsTest {
  private static final Control EDITOR = field("editor", "Source");

  private static ActionDetails details(String json) throws JsonProcessingException {
    return Wire.decode(json.replace('\'', '"'), ActionDetails.class);
  }

  private static Step extraction(Control next) {
    return JournalBuilder.at("/")
        .gesture(Gesture.EXTRACT, null, "", next, null)
        .posting()
        .learn("export all")
        .steps()
        .get(1);
  }

  private static JournalBuilder savedAndUploaded() throws JsonProcessingException {
    return JournalBuilder.at("/receipt")
        .gesture(Gesture.SAVE, null, "", null, details("{'format': 'pdf'}"))
        .open("/claims")
        .gesture(Gesture.UPLOAD, button("add", "Add"), "paid.pdf", null, details("{'fileOf': 2}"));
  }

  @Test
  void typedAndReplacedTextsBecomeParametersAndTheirLineBreaksStay() throws Exception {
    Recipe recipe =
        JournalBuilder.at("/")
            .type(EDITOR, "\n  medlar jelly\n", details("{'at': 'end'}"))
            .type(EDITOR, "", details("{'replace': 'sloe gin'}"))
            .learn("add medlar jelly and remove sloe gin");

    assertThat(recipe.steps().get(1).value()).isEqualTo("\n  {text}\n");
    assertThat(recipe.steps().get(2).replaced()).isEqualTo("{replaced_text}");
    assertThat(RecipeJson.write(recipe).toString()).doesNotContain("medlar", "sloe");
    assertThat(RecipeRules.check(recipe)).isEmpty();
  }

  @Test
  void signsThatAreTypedAroundAValueStay() throws Exception {
    Recipe recipe =
        JournalBuilder.at("/")
            .type(EDITOR, "\n  - [ ] call Ada (urgent);", details("{'at': 'end'}"))
            .learn("add call Ada (urgent) to the list");

    assertThat(recipe.steps().get(1).value()).matches("\n  - \\[ ] \\{\\w+};");
  }

  @Test
  void aQueryFieldWithoutAnEqualsSignGetsNone() {
    Recipe recipe = JournalBuilder.at("/notes?edit&tag=").type(EDITOR, "x", null).learn("write");

    assertThat(recipe.steps().get(0).url()).endsWith("/notes?edit&tag=");
  }

  @Test
  void aSecretIsASecretParameter() {
    Recipe recipe =
        JournalBuilder.at("/").type(secret("key", "Key"), UrlParts.MASK, null).learn("set the key");

    assertThat(recipe.parameters()).singleElement().matches(Recipe.Parameter::secret);
  }

  @Test
  void aLineBreakThatWritesIsIrreversibleEvenIfAFormIsSentLater() {
    Recipe recipe =
        JournalBuilder.at("/")
            .type(EDITOR, "a draft", null)
            .posting()
            .type(field("shell", "Shell"), "make clean\n", null)
            .posting()
            .click(submit("send", "Send"))
            .posting()
            .learn("clean up");

    assertThat(recipe.steps()).map(Step::irreversible).containsExactly(false, false, true, true);
  }

  @Test
  void anExtractionIsIrreversibleOnlyIfItsControlDoesNotReadAsTheNextPage() {
    assertThat(extraction(null).irreversible()).isFalse();
    assertThat(extraction(submit("next", "Next")).safe()).isTrue();
    assertThat(extraction(submit("next", "Archive these")).irreversible()).isTrue();
  }

  @Test
  void aDragWithoutItsEndIsLeftToThePerson() {
    Recipe recipe =
        JournalBuilder.at("/").gesture(Gesture.DRAG, link("a", "A"), "", null, null).learn("sort");

    assertThat(recipe.steps().get(1).requiresUserInput()).isTrue();
  }

  @Test
  void anUploadTakesTheFileOfItsStepOrAParameterIfThatIsSkipped() throws Exception {
    var journal = savedAndUploaded().entries();
    var lesson =
        new Lesson(
            Recipe.Source.LEARNED,
            journal,
            List.of(),
            List.of("claim"),
            Map.of(),
            Set.of(),
            Set.of(2));

    Recipe whole = savedAndUploaded().learn("claim");
    Recipe skipped = RecipeLearner.learn(lesson).recipe();

    assertThat(whole.parameters()).isEmpty();
    assertThat(whole.steps().get(3).arguments()).isEqualTo(Map.of("file_of_step", 2L));
    assertThat(skipped.parameters()).singleElement().matches(Recipe.Parameter::file);
    assertThat(skipped.steps()).allMatch(step -> step.details() == null);
  }

  @Test
  void everyDetailIsStoredAndAStepWithoutAnyHasNoNewField() throws Exception {
    Recipe plain = JournalBuilder.at("/").click(link("a", "A")).learn("open it");
    ActionDetails all =
        details(
            """
            {'at': 'end', 'replace': 'a', 'count': 2, 'by': {'x': 0, 'y': -3.5}, 'maxRows': 9, 'format': 'png',
             'start': {'x': 0, 'y': 1, 'width': 2, 'height': 3}, 'links': false, 'fileOf': 1}""");
    var second = new Step.Element(List.of("#b"), null, "");
    Recipe detailed = plain.withStep(1, plain.steps().get(1).withDetails(all).withSecond(second));

    assertThat(RecipeJson.read(RecipeJson.write(detailed))).isEqualTo(detailed);
    assertThat(RecipeJson.write(plain).toString()).doesNotContain("details", "second");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'action': 'type', 'locator': '#a'",
        "'action': 'type', 'value': 'a', 'details': {'at': 'end', 'replace': 'b'}",
        "'action': 'type', 'value': 'a', 'details': {'replace': '{unknown}'}",
        "'action': 'press_key', 'key': 'Tab', 'details': {'count': 501}",
        "'action': 'drag', 'locator': '#a'",
        "'action': 'drag', 'locator': '#a', 'second': {'locators': ['#b', '{unknown}']}",
        "'action': 'extract', 'second': {}",
        "'action': 'extract', 'details': {'max_rows': 0}",
        "'action': 'save'",
        "'action': 'upload', 'locator': '#a', 'details': {'file_of': 1}",
        "'action': 'upload', 'locator': '#a', 'details': {'file_of': 2}"
      })
  void aStepThatCannotRunIsRefused(String fields) {
    String json =
        "{'site': 'example.com', 'scope': '/*', 'source': 'imported', 'title': 'A', 'steps': [{'action': 'read'}, {%s}]}";

    Recipe recipe = RecipeJson.readStored(json.formatted(fields).replace('\'', '"'));

    assertThat(RecipeRules.check(recipe).orElseThrow().place()).isEqualTo("step 2");
  }
}
