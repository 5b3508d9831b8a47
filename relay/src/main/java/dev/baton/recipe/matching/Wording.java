package dev.baton.recipe.matching;

import java.util.Comparator;
import java.util.Map;
import java.util.regex.Pattern;

/** Turns a task into the wording that is stored with its recipe. */
public final class Wording {
  private Wording() {}

  /** The task with {@code {name}} in place of each value, given by parameter name. */
  public static String of(String task, Map<String, String> values) {
    var wording = task.strip();
    var longestFirst =
        Comparator.comparingInt((Map.Entry<String, String> entry) -> -entry.getValue().length());
    for (var entry : values.entrySet().stream().sorted(longestFirst).toList()) {
      if (!entry.getValue().isBlank()) {
        wording =
            Pattern.compile(
                    "(?iuU)(?<![\\w{])" + Pattern.quote(entry.getValue().strip()) + "(?![\\w}])")
                .matcher(wording)
                .replaceAll(java.util.regex.Matcher.quoteReplacement("{" + entry.getKey() + "}"));
      }
    }
    return wording;
  }
}
