package dev.baton.recipe.matching;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.reverseOrder;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The English that the matcher knows: the phrases of {@code words.txt}, and inflections. */
final class Vocabulary {
  static final String NUMBER_WORD = "one|two|three|four|five|six|seven|eight|nine|ten";

  private static final Pattern INFLECTION =
      Pattern.compile("(?<=\\p{L}{3})(?:ie[sd]|y|ings?|e[sd]?|(?<!s)s)$");
  private static final Map<String, Role> ROLES = new HashMap<>();
  private static final Map<String, Role> OPENING_ROLES = new HashMap<>();
  private static final SetMultimap<String, String> SENSES = HashMultimap.create();

  static {
    try {
      var file = Resources.getResource(Vocabulary.class, "words.txt");
      for (String line : Resources.readLines(file, UTF_8)) {
        List<String> parts = Splitter.onPattern("[:,] ").splitToList(line);
        for (String phrase : parts.subList(1, line.startsWith("#") ? 1 : parts.size())) {
          switch (parts.get(0)) {
            case "same" -> SENSES.put(phrase, line);
            case "show" -> OPENING_ROLES.put(phrase, Role.SHOW);
            default -> ROLES.put(phrase, Role.valueOf(Ascii.toUpperCase(parts.get(0))));
          }
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Vocabulary() {}

  /** A regular expression for the phrases of several words, each before its own beginnings. */
  static String phrasePattern() {
    return Stream.of(ROLES.keySet(), OPENING_ROLES.keySet(), SENSES.keySet())
        .flatMap(Set::stream)
        .filter(phrase -> phrase.contains(" "))
        .sorted(reverseOrder())
        .map(phrase -> "(?i:" + phrase.replaceFirst(" ", ") ").replace("'", "['’]"))
        .collect(joining("|"));
  }

  static Role role(String phrase, boolean opensClause) {
    Role role = ROLES.getOrDefault(phrase, Role.CONTENT);
    return opensClause ? OPENING_ROLES.getOrDefault(phrase, role) : role;
  }

  static Set<String> senses(String phrase) {
    return Set.copyOf(SENSES.get(phrase));
  }

  /** Strips inflections only. A full stemmer would merge "organ" and "organization". */
  static String stem(String word) {
    String bare = INFLECTION.matcher(word.replace("-", "")).replaceFirst("");
    return bare.matches("\\p{L}+") ? bare.replaceFirst("(.)\\1$", "$1") : word;
  }
}
