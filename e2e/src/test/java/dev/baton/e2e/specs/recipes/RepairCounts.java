package dev.baton.e2e.specs.recipes;

import java.util.EnumMap;
import java.util.Map;

/** Counts the outcomes of recipe steps that were replayed on redesigned pages. */
final class RepairCounts {
  enum StepOutcome {
    UNBROKEN,
    REPAIRED_CORRECTLY,
    REPAIRED_WRONGLY,
    FAILED_CLEARLY
  }

  private final Map<StepOutcome, Integer> counts = new EnumMap<>(StepOutcome.class);

  void add(String what, StepOutcome outcome) {
    counts.merge(outcome, 1, Integer::sum);
    System.out.println(what + ": " + outcome);
  }

  int of(StepOutcome outcome) {
    return counts.getOrDefault(outcome, 0);
  }

  int broken() {
    return of(StepOutcome.REPAIRED_CORRECTLY)
        + of(StepOutcome.REPAIRED_WRONGLY)
        + of(StepOutcome.FAILED_CLEARLY);
  }

  @Override
  public String toString() {
    return counts.toString();
  }
}
