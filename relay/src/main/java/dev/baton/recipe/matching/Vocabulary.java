package dev.baton.recipe.matching;

import static java.nio.charset.StandardCharsets.UTF_8;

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

/** The English that the matcher knows: the phrases of {@code words.txt}, and inflections. */
final class Vocabulary {
  static final int LONGEST_PHRASE = 4;

  static final Pattern NUMBER =
      Pattern.compile(
          ".*\\d.*|zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|twenty");
  static final Pattern TIME =
      Pattern.compile(
          "\\P{L}+(?:st|nd|rd|th|[ap]m|t\\P{L}+z?)?|q\\d|[ap]m|utc|tomorrow|tonight|noon|\\w*days?|(?:week|month|quarter|year|hour)s?|spring|summer|autumn|fall|winter"
              + "|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:r?uary|ch|il|e|y|ust|t|[a-z]*ber)?");

  private static final Pattern INFLECTION =
      Pattern.compile("(?<=\\p{L}{3})(?:ie[sd]|y|ings?|e[sd]?|(?<!s)s)$");
  private static final Pattern DOUBLED = Pattern.compile("(\\p{L})\\1$");
  private static final Map<String, Role> ROLES = new HashMap<>();
  private static final Map<String, Role> OPENING_ROLES = new HashMap<>();
  private static final SetMultimap<String, Integer> SENSES = HashMultimap.create();

  static {
    try {
      List<String> lines =
          Resources.readLines(Resources.getResource(Vocabulary.class, "words.txt"), UTF_8);
      for (int number = 0; number < lines.size(); number++) {
        List<String> parts = Splitter.onPattern("[:,] ").splitToList(lines.get(number));
        for (String phrase : parts.subList(1, parts.get(0).startsWith("#") ? 1 : parts.size())) {
          switch (parts.get(0)) {
            case "same" -> SENSES.put(phrase, number);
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

  static Role role(String phrase, boolean opensClause) {
    Role role = ROLES.getOrDefault(phrase, Role.CONTENT);
    return opensClause ? OPENING_ROLES.getOrDefault(phrase, role) : role;
  }

  static Set<Integer> senses(String phrase) {
    return SENSES.containsKey(phrase) ? Set.copyOf(SENSES.get(phrase)) : Set.of();
  }

  /** Strips inflections only. A full stemmer would merge "organ" and "organization". */
  static String stem(String word) {
    return DOUBLED.matcher(INFLECTION.matcher(word).replaceFirst("")).replaceFirst("$1");
  }
}
