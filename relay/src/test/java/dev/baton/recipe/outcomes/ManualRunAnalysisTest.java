package dev.baton.recipe.outcomes;

import static dev.baton.recipe.learning.JournalBuilder.SITE;
import static dev.baton.recipe.learning.JournalBuilder.button;
import static dev.baton.recipe.learning.JournalBuilder.field;
import static dev.baton.recipe.learning.JournalBuilder.link;
import static dev.baton.recipe.learning.JournalBuilder.searchBox;
import static dev.baton.recipe.learning.JournalBuilder.submit;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.protocol.ErrorCode;
import dev.baton.protocol.Journal.Gesture;
import dev.baton.protocol.PageInfo;
import dev.baton.recipe.Recipe;
import dev.baton.recipe.Step;
import dev.baton.recipe.learning.JournalBuilder;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ManualRunAnalysisTest {
  private static final Recipe SEARCH =
      JournalBuilder.at("/")
          .fill(searchBox(), "plums")
          .enter(searchBox())
          .to("/find?q=plums")
          .learn("search for plums");
  private static final Recipe NOTE =
      sendNote(JournalBuilder.at("/").click(link("contact", "Contact")), "Hello", "send")
          .learn("send Hello");

  private static JournalBuilder sendNote(JournalBuilder start, String subject, String buttonId) {
    return start
        .to("/contact")
        .fill(field("subject", "Subject"), subject)
        .click(submit(buttonId, "Send"))
        .to("/notes/17")
        .posting();
  }

  private static Verdict verdict(Recipe recipe, JournalBuilder work) {
    return ManualRunAnalysis.of(recipe, work.entries()).verdict();
  }

  private static JournalBuilder searchEndingIn(int status, String title) {
    return JournalBuilder.at("/find?q=figs")
        .landOn(new PageInfo(SITE + "/find?q=figs", title, status, true, null));
  }

  private static JournalBuilder dragOnto(String id) {
    return JournalBuilder.at("/board")
        .gesture(Gesture.DRAG, button("card", "Card"), "", button(id, id), null);
  }

  @Test
  void aDragIsTheStepOnlyIfItEndsOnTheSameElement() {
    Recipe recipe = dragOnto("done").learn("finish it");
    Step.Element end = new Step.Element(List.of("#done"), null, "");
    recipe = recipe.withStep(1, recipe.steps().get(1).withSecond(end));

    assertThat(verdict(recipe, dragOnto("done"))).isEqualTo(Verdict.WORKED);
    assertThat(verdict(recipe, dragOnto("bin"))).isEqualTo(Verdict.UNSEEN);
  }

  @Test
  void theShortcutOrEveryStepIsASuccess() {
    assertThat(verdict(SEARCH, JournalBuilder.at("/find?q=ripe+figs"))).isEqualTo(Verdict.WORKED);
    assertThat(
            verdict(
                SEARCH,
                JournalBuilder.at("/")
                    .fill(searchBox(), "figs")
                    .enter(searchBox())
                    .to("/wiki/Figs")))
        .isEqualTo(Verdict.WORKED);
    assertThat(
            verdict(
                NOTE,
                sendNote(JournalBuilder.at("/").click(link("contact", "Contact")), "Bye", "send")
                    .to("/notes/18")))
        .isEqualTo(Verdict.WORKED);
  }

  @Test
  void halfTheStepsOrOtherWorkProveNothing() {
    assertThat(
            verdict(NOTE, JournalBuilder.at("/").click(link("contact", "Contact")).to("/contact")))
        .isEqualTo(Verdict.UNSEEN);
    assertThat(
            verdict(
                NOTE,
                JournalBuilder.at("/")
                    .click(button("x", "X"))
                    .failing(ErrorCode.ELEMENT_NOT_FOUND)))
        .isEqualTo(Verdict.UNSEEN);
  }

  @Test
  void aMissingElementTheHomePageAndA404AreTheRecipesFault() {
    assertThat(
            verdict(
                NOTE,
                JournalBuilder.at("/")
                    .click(link("contact", "Contact"))
                    .failing(ErrorCode.ELEMENT_NOT_FOUND)))
        .isEqualTo(Verdict.BROKE);
    assertThat(verdict(SEARCH, JournalBuilder.at("/find?q=figs").to("/"))).isEqualTo(Verdict.BROKE);
    assertThat(verdict(SEARCH, searchEndingIn(404, "Oops"))).isEqualTo(Verdict.BROKE);
    assertThat(verdict(SEARCH, searchEndingIn(200, "Page not found"))).isEqualTo(Verdict.BROKE);
  }

  @Test
  void aSignInPageAnOutageAndABadInputAreNotTheRecipesFault() {
    assertThat(verdict(SEARCH, JournalBuilder.at("/find?q=figs").toSignInPage("/login")))
        .isEqualTo(Verdict.BLOCKED);
    assertThat(verdict(SEARCH, searchEndingIn(503, "Busy"))).isEqualTo(Verdict.BLOCKED);
    assertThat(
            verdict(SEARCH, JournalBuilder.at("/find?q=figs").failing(ErrorCode.NAVIGATION_FAILED)))
        .isEqualTo(Verdict.BLOCKED);
    assertThat(verdict(SEARCH, searchEndingIn(404, "No figs"))).isEqualTo(Verdict.DOUBTFUL);
  }

  @Test
  void aWorkaroundRepairsUnlessItChangesAnIrreversibleStepOrEndsElsewhere() {
    JournalBuilder round =
        sendNote(JournalBuilder.at("/").click(link("write", "Write")), "Bye", "send");
    JournalBuilder otherButton =
        sendNote(JournalBuilder.at("/").click(link("write", "Write")), "Bye", "post");
    JournalBuilder elsewhere =
        sendNote(JournalBuilder.at("/").click(link("write", "Write")), "Bye", "send").to("/drafts");

    assertThat(RecipeRepair.repair(NOTE, round.entries(), Map.of()).orElseThrow().steps())
        .map(Step::locator)
        .containsExactly("", "#write", "#subject", "#send");
    assertThat(RecipeRepair.repair(NOTE, otherButton.entries(), Map.of())).isEmpty();
    assertThat(RecipeRepair.repair(NOTE, elsewhere.entries(), Map.of())).isEmpty();
  }
}
