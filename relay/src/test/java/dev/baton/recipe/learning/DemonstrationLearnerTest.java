package dev.baton.recipe.learning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.baton.protocol.FromExtension.SaveDemonstration;
import dev.baton.protocol.FromExtension.VaryingValue;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DemonstrationLearnerTest {
  private static final VaryingValue NAME = new VaryingValue("name", "Ada");

  @Test
  void theValuesThatVaryAreGivenAndNeverPrinted() {
    var shown = demonstration("Add Ada", List.of(NAME));
    assertThat(DemonstrationLearner.lessonOf(shown).given()).isEqualTo(Map.of("name", "Ada"));
    assertThat(shown.toString()).doesNotContain("Ada");
  }

  @Test
  void aTaskWithoutANameOrWithBadInputNamesIsRefused() {
    assertRefused(demonstration(" ", List.of()), "Name the task");
    assertRefused(demonstration("Add", List.of(NAME, NAME)), "its own name");
    assertRefused(demonstration("Add", List.of(new VaryingValue("a b", "Ada"))), "its own name");
  }

  @Test
  void aDemonstrationThatIsTooLargeIsRefused() {
    assertRefused(demonstration("Add", Collections.nCopies(301, NAME)), "too long");
    assertRefused(demonstration("x".repeat(1_500_000), List.of()), "too long");
  }

  private static SaveDemonstration demonstration(String task, List<VaryingValue> given) {
    return new SaveDemonstration("1", List.of(task), List.of(), given, List.of(), false);
  }

  private static void assertRefused(SaveDemonstration shown, String message) {
    assertThatThrownBy(() -> DemonstrationLearner.lessonOf(shown)).hasMessageContaining(message);
  }
}
