package dev.baton.e2e.specs.recipes;

import java.util.EnumMap;
import java.util.Map;

/** How the steps of some redesigns fared. */
final class Tally {
  /** What became of one step. */
  enum Fate {
    UNBROKEN,
    MENDED_RIGHTLY,
    MENDED_WRONGLY,
    FAILED_CLEARLY
  }

  private final Map<Fate, Integer> counts = new EnumMap<>(Fate.class);

  void add(String what, Fate fate) {
    counts.merge(fate, 1, Integer::sum);
    System.out.println(what + ": " + fate);
  }

  int of(Fate fate) {
    return counts.getOrDefault(fate, 0);
  }

  int broken() {
    return of(Fate.MENDED_RIGHTLY) + of(Fate.MENDED_WRONGLY) + of(Fate.FAILED_CLEARLY);
  }

  @Override
  public String toString() {
    return counts.toString();
  }
}
