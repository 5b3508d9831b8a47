package dev.baton.recipe.learning;

import static dev.baton.recipe.learning.JournalBuilder.SITE;
import static dev.baton.recipe.learning.JournalBuilder.button;
import static dev.baton.recipe.learning.JournalBuilder.field;
import static dev.baton.recipe.learning.JournalBuilder.link;
import static dev.baton.recipe.learning.JournalBuilder.submit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.baton.protocol.Control;
import dev.baton.protocol.Effects;
import dev.baton.protocol.Journal.ActionType;
import dev.baton.recipe.Recipe;
import dev.baton.recipe.Step;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** What the learner tells its teacher, and what the teacher can change. */
class LessonTest {
  private static Learned learn(JournalBuilder work, Set<Integer> skip, String... wordings) {
    return RecipeLearner.learn(
        new Lesson(
            Recipe.Source.LEARNED,
            work.entries(),
            List.of(),
            List.of(wordings),
            Map.of(),
            Set.of(),
            skip));
  }

  private static JournalBuilder editThenRestore() {
    return JournalBuilder.at("/page?do=edit")
        .fill(field("text", "Text"), "scribbles")
        .click(submit("save", "Save"))
        .to("/page")
        .posting()
        .click(link("old", "Old versions"))
        .to("/page/versions")
        .click(submit("restore", "Restore"))
        .to("/page")
        .posting();
  }

  @Test
  void twoChangesToTheSiteAreWarnedOfAndSkippingOneKeepsTheNumbers() {
    Learned whole = learn(editThenRestore(), Set.of(), "restore the page");
    Learned part = learn(editThenRestore(), Set.of(1, 2, 3), "restore the page");

    assertThat(whole.warnings()).anyMatch(warning -> warning.startsWith("Steps 3, 5 each change"));
    assertThat(part.steps())
        .containsExactly(
            "3. Open " + SITE + "/page",
            "4. Click “Old versions”",
            "5. Click “Restore” (irreversible)");
    assertThat(part.recipe().parameters()).isEmpty();
    assertThat(part.recipe().toString()).doesNotContain("scribbles");
  }

  @Test
  void skipTakesOnlyTheNumbersOfStepsAndNotAllOfThem() {
    assertThatThrownBy(() -> learn(editThenRestore(), Set.of(6), "restore"))
        .hasMessageContaining("from 1 to 5");
    assertThatThrownBy(() -> learn(editThenRestore(), Set.of(1, 2, 3, 4, 5), "restore"))
        .hasMessageContaining("no step");
  }

  @Test
  void anAttemptThatTheSiteRefusedIsDroppedIfItWasCorrected() {
    var work =
        JournalBuilder.at("/new")
            .fill(field("name", "Name"), "Taken name")
            .click(submit("add", "Add"))
            .posting()
            .showing(new Effects.Message(Effects.Tone.ERROR, "It exists"));
    assertThat(learn(work, Set.of(), "add Taken name").warnings())
        .anyMatch(warning -> warning.startsWith("Step 3: The page showed an error"));

    work.fill(field("name", "Name"), "Free name").click(submit("add", "Add")).to("/list").posting();

    assertThat(learn(work, Set.of(), "add Free name").steps())
        .containsExactly(
            "1. Open " + SITE + "/new",
            "2. Set “Name” to “{name}”",
            "3. Click “Add” (irreversible)");
  }

  @Test
  void anInputThatCannotBeRepeatedIsWarnedOfByStep() {
    var work = JournalBuilder.at("/board").perform(ActionType.OTHER, "");

    assertThat(learn(work, Set.of(), "move the card").warnings())
        .singleElement()
        .asString()
        .startsWith("Step 2:")
        .contains("the person");
  }

  @Test
  void workInATabThatNoStepOpenedIsRefused() {
    var work =
        JournalBuilder.at("/")
            .click(button("help", "Help"))
            .inTab("other")
            .click(button("more", "More"));

    assertThatThrownBy(() -> learn(work, Set.of(), "show more help"))
        .hasMessageContaining("Step 3");
    assertThat(learn(work, Set.of(3), "show the help").steps()).hasSize(2);
  }

  @Test
  void theReadsOfAListStayAndALookOnTheWayIsLeftOutWithAWarning() {
    Learned learned =
        learn(
            JournalBuilder.at("/")
                .perform(ActionType.READ, "")
                .open("/trees")
                .perform(ActionType.READ, "")
                .open("/trees?page=2")
                .perform(ActionType.READ, ""),
            Set.of(),
            "list the trees");

    assertThat(learned.recipe().steps())
        .map(Step::action)
        .containsExactly(
            Step.Action.NAVIGATE, Step.Action.READ, Step.Action.NAVIGATE, Step.Action.READ);
    assertThat(learned.recipe().fastestPath()).isNull();
    assertThat(learned.warnings()).singleElement().asString().contains("A read of");
  }

  @Test
  void aNumberInAPathThatTheTaskNamesIsAParameter() {
    Recipe recipe = JournalBuilder.at("/v2/orders/17").learn("show order 17");

    assertThat(recipe.title()).isEqualTo("show order {item}");
    assertThat(recipe.fastestPath()).isEqualTo(SITE + "/v2/orders/{item}");
  }

  @Test
  void aShortNumberInALinksTextPicksThatLink() {
    Recipe recipe =
        JournalBuilder.at("/")
            .click(link("first", "Invoice 17 of 2.17"))
            .to("/bill")
            .learn("show invoice 17");

    assertThat(recipe.steps().get(1).locator())
        .isEqualTo("role=link[name=\"Invoice {item} of 2.17\"]");
  }

  @Test
  void aConfirmedLinkAndOneWithACsrfTokenAreNeverDetours() {
    var confirmed =
        JournalBuilder.at("/")
            .click(link("x", "Clear"))
            .perform(ActionType.ACCEPT, "")
            .to("/cleared")
            .open("/list");
    var withToken =
        JournalBuilder.at("/")
            .click(link("x", "Clear"))
            .to("/cleared")
            .via("/clear?_wpnonce=a1")
            .open("/list");

    assertThat(confirmed.learn("clear it").steps())
        .map(Step::irreversible)
        .containsExactly(false, true, false);
    assertThat(withToken.learn("clear it").steps())
        .map(Step::irreversible)
        .containsExactly(false, true, false);
  }

  @Test
  void aResultThatNoValuePicksGetsNoShortcutAndIsTakenByPositionIfTheTaskCounts() {
    var work =
        JournalBuilder.at("/")
            .fill(JournalBuilder.searchBox(), "toner")
            .enter(JournalBuilder.searchBox())
            .to("/find?q=toner")
            .click(link("hit", "Order toner"))
            .to("/page?id=supplies&mark=toner");
    var other =
        JournalBuilder.at("/find?q=toner")
            .click(link("hit", "Printers"))
            .to("/page?id=printers&mark=toner");

    Recipe counted = work.learn("open the first result for toner");
    Learned fixed = learn(other, Set.of(), "open a page on toner");

    assertThat(counted.steps().get(3).locator()).isEqualTo("body > a:nth-of-type(1)");
    assertThat(counted.toString()).doesNotContain("supplies");
    assertThat(fixed.recipe().fastestPath()).isNull();
    assertThat(fixed.warnings()).singleElement().asString().startsWith("Step 2: It always uses");
  }

  @Test
  void aSkippedDetourIsNotReplacedAndAQuestionGetsARead() {
    var work =
        JournalBuilder.at("/")
            .click(link("news", "News"))
            .to("/news")
            .click(link("staff", "Staff"))
            .to("/staff");

    assertThat(learn(work, Set.of(2), "who is on duty").steps())
        .containsExactly("1. Open " + SITE + "/", "3. Click “Staff”", "4. Read the page");
  }

  @Test
  void aValueThatNoStepUsesIsWarnedOf() {
    var work =
        JournalBuilder.at("/")
            .fill(JournalBuilder.searchBox(), "toner")
            .enter(JournalBuilder.searchBox())
            .to("/find?q=toner")
            .open("/printers");

    assertThat(learn(work, Set.of(), "open the page on toner").warnings())
        .singleElement()
        .asString()
        .startsWith("No step uses");
  }

  @Test
  void anOrdinalInAQuotedValuePicksNothing() {
    var work =
        JournalBuilder.at("/find?q=toner")
            .click(link("hit", "Printers"))
            .to("/printers")
            .fill(field("s", "Summary"), "first draft");

    assertThat(work.learn("note \"first draft\" under toner").steps())
        .noneMatch(Step::isByPosition);
  }

  @Test
  void aGetFormWithACsrfTokenWritesUnlessItsButtonFilters() {
    for (String name : List.of("Change", "Filter")) {
      var plain = button("b", name);
      var inForm =
          new Control(
              plain.locators(),
              plain.traits(),
              false,
              true,
              false,
              new Control.Form("get", false),
              null,
              null,
              null);
      var work =
          JournalBuilder.at("/users").click(inForm).to("/users?done").via("/users?_wpnonce=a1");

      assertThat(work.learn("do it").writes()).as(name).isEqualTo(name.equals("Change"));
    }
  }

  @Test
  void aValueInTheNameOfAQueryFieldIsNotKept() {
    var work =
        JournalBuilder.at("/")
            .click(link("m", "Marisol"))
            .to("/?fn%5Bedit%5D%5BMarisol%5D=1")
            .click(submit("s", "Save"))
            .to("/saved")
            .posting();

    assertThat(work.learn("update Marisol").toString()).doesNotContain("Marisol");
  }

  @Test
  void aTextThatOnlyRepeatsAnotherFieldIsNotKept() {
    Recipe recipe =
        JournalBuilder.at("/new")
            .fill(field("t", "Title"), "Plans")
            .fill(field("b", "Body"), "Private remarks on the Plans")
            .learn("draft Plans");

    assertThat(recipe.parameterNames()).containsExactly("title", "body");
    assertThat(recipe.toString()).doesNotContain("Private");
  }

  @Test
  void otherWordingsNeedTheTasksValuesOrTheirNames() {
    var work = JournalBuilder.at("/").fill(field("town", "Town"), "Bergen");

    Learned learned =
        learn(
            work,
            Set.of(),
            "count trees in Bergen",
            "how many grow in Bergen",
            "tally for {town}",
            "tally for Turin");

    assertThat(learned.recipe().wordings())
        .containsExactly("count trees in {town}", "how many grow in {town}", "tally for {town}");
    assertThat(learned.warnings()).singleElement().asString().startsWith("Wording 3");
  }

  @Test
  void aPickedTaskKeepsItsWordingOnlyIfNoValueIsLeftInIt() {
    var values = Map.of("town", "Bergen");

    assertThat(RecipeLearner.valueFreeWording("tally the trees of Bergen", values))
        .contains("tally the trees of {town}");
    assertThat(RecipeLearner.valueFreeWording("tally the trees of Bergen for Ingrid", values))
        .isEmpty();
    assertThat(RecipeLearner.valueFreeWording("tally plot 12 of Bergen", values)).isEmpty();
  }
}
