package dev.baton.e2e.load;

import java.util.List;
import java.util.Locale;

/** Prints the figures as they come, and remembers whether a target was missed. */
final class LoadReport {
  private boolean missed;

  void note(String format, Object... values) {
    System.out.println("        " + String.format(Locale.ROOT, format, values));
  }

  void target(boolean met, String format, Object... values) {
    missed |= !met;
    System.out.println(
        (met ? "met     " : "MISSED  ") + String.format(Locale.ROOT, format, values));
  }

  boolean anyMissed() {
    return missed;
  }

  static double median(List<? extends Number> values) {
    return values.stream().mapToDouble(Number::doubleValue).sorted().toArray()[values.size() / 2];
  }
}
