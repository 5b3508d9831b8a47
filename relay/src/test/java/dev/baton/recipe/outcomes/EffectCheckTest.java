package dev.baton.recipe.outcomes;

import static dev.baton.recipe.learning.JournalBuilder.effects;
import static dev.baton.recipe.learning.JournalBuilder.field;
import static dev.baton.recipe.learning.JournalBuilder.submit;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.protocol.Effects;
import dev.baton.protocol.Effects.Message;
import dev.baton.protocol.Effects.Tone;
import dev.baton.recipe.Recipe;
import dev.baton.recipe.learning.JournalBuilder;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class EffectCheckTest {
  private static final Message STANDING = new Message(Tone.ERROR, "The licence ends in 12 days");
  private static final Message CONFIRMED =
      new Message(Tone.SUCCESS, "Shelf Medlars was added as number 8");

  private final Recipe recipe =
      JournalBuilder.at("/shelves")
          .showing(STANDING)
          .fill(field("name", "Name"), "Medlars")
          .click(submit("add", "Add"))
          .posting()
          .showing(CONFIRMED)
          .learn("add the shelf Medlars");

  private String problemAfter(Effects seen) {
    return new EffectCheck(recipe, Map.of("name", "Sloes"))
        .problemOf(recipe.steps().get(2), seen, List.of())
        .map(problem -> problem.verdict() + ": " + problem.reason())
        .orElse("none");
  }

  @Test
  void theRecordedConfirmationWithOtherValuesPassesBesideAStandingError() {
    assertThat(
            problemAfter(
                effects(
                    true,
                    new Message(Tone.ERROR, "The licence ends in 3 days"),
                    new Message(Tone.SUCCESS, "Shelf Sloes was added as number 9"))))
        .isEqualTo("none");
    assertThat(recipe.toString()).doesNotContain("Medlars");
  }

  @Test
  void aNewErrorAnUnknownAlertAndARejectedRequestAreRefusals() {
    assertThat(problemAfter(effects(true, new Message(Tone.ERROR, "Too long"), CONFIRMED)))
        .startsWith("REFUSED")
        .contains("Too long");
    assertThat(problemAfter(effects(true, new Message(Tone.ALERT, "Someone has it"))))
        .startsWith("REFUSED");
    assertThat(
            problemAfter(
                new Effects(true, false, false, true, 409, List.of(), List.of(), List.of())))
        .contains("HTTP 409");
  }

  @Test
  void aMessageThatOnlyResemblesTheConfirmationIsNone() {
    assertThat(
            problemAfter(
                effects(
                    true,
                    new Message(Tone.ERROR, "Error: shelf Sloes was added as number 9 before"))))
        .startsWith("REFUSED");
    assertThat(
            problemAfter(
                effects(true, new Message(Tone.STATUS, "Shelf Sloes was never added as number 9"))))
        .startsWith("DOUBTFUL");
  }

  @Test
  void aMissingRequestOrConfirmationIsNoEvidence() {
    assertThat(problemAfter(effects(false, CONFIRMED))).contains("sent nothing");
    assertThat(problemAfter(effects(true))).contains("Shelf Sloes was added");
    assertThat(problemAfter(effects(true, new Message(Tone.SUCCESS, "0 rows updated"))))
        .contains("0 rows updated");
  }
}
