package dev.baton.recipe;

import com.google.common.base.Splitter;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;

/** Derives unique names for one recipe's parameters from their labels. */
public final class ParameterNames {
  private static final int MAX_WORDS = 4;

  private final Set<String> taken = new HashSet<>();

  /** "First name" gives {@code first_name}, and the second time {@code first_name_2}. */
  public String uniqueNameFor(String label) {
    String words =
        Splitter.on(' ')
            .omitEmptyStrings()
            .splitToStream(TextHeuristics.words(label).toLowerCase(Locale.ROOT))
            .limit(MAX_WORDS)
            .collect(Collectors.joining("_"));
    String stem =
        Template.NAME.matcher(words + "_999").matches() && !words.isEmpty() ? words : "value";
    String name = stem;
    for (int n = 2; !taken.add(name); n++) {
      name = stem + "_" + n;
    }
    return name;
  }
}
