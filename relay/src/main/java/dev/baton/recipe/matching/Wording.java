package dev.baton.recipe.matching;

import static java.util.Comparator.comparingInt;

import com.google.common.base.CharMatcher;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Turns a task into the wording that is stored with its recipe and shown to other agents, by
 * removing values and private text. When in doubt, it removes too much.
 */
public final class Wording {
  private static final String PUNCTUATION = "[^\\p{L}\\p{N}\\p{M}]";

  /** From this length on, a value is taken out even from inside a longer word. */
  private static final int MIN_SUBSTRING_LENGTH = 6;

  /** Removed even if not typed: email addresses, tokens, long numbers, queries, passwords. */
  private static final Pattern PRIVATE =
      Pattern.compile(
          "(?<![\\w.+-])[\\w.+-]++@[\\w-]++(?:\\.[\\w-]++)++"
              + "|(?<![\\w-])(?=[\\w-]{20})(?=[a-zA-Z_-]*+\\d)[\\w-]++"
              + "|(?<!\\d)\\d(?:[ -]?\\d){8,30}"
              + "|(?<=[\\w/])\\?\\w++=\\S++"
              + "|(?<=(?i:password|passphrase|passcode|pin|token|secret|code)(?::| is| to|) )"
              + "(?:\"[^\"]++\"|(?=\\S*[\\d!@#$%^&*_])[^\\s{]++)");

  private Wording() {}

  /** The task with {@code {name}} in place of each value, given by parameter name. */
  public static String of(String task, Map<String, String> values) {
    String text = normalize(task);
    var longestFirst = new ArrayList<>(new TreeMap<>(values).entrySet());
    longestFirst.sort(comparingInt(value -> -value.getValue().length()));
    // What stands for each character. Braces become parentheses, since braces mark slots.
    String literal = text.replace('{', '(').replace('}', ')');
    String[] pieces = literal.chars().mapToObj(Character::toString).toArray(String[]::new);
    var taken = new BitSet();
    for (var value : longestFirst) {
      for (MatchResult found : find(normalize(value.getValue()), text)) {
        if (!found.group().isEmpty() && taken.get(found.start(), found.end()).isEmpty()) {
          taken.set(found.start(), found.end());
          Arrays.fill(pieces, found.start(), found.end(), "");
          pieces[found.start()] = "{" + value.getKey() + "}";
        }
      }
    }
    for (MatchResult found : PRIVATE.matcher(text).results().toList()) {
      for (int at = found.start(); at < found.end(); at++) {
        pieces[at] = taken.get(at) ? pieces[at] : "…";
      }
    }
    return String.join("", pieces).replaceAll("…+", "…");
  }

  /** Whether a wording has quoted text, a number, an address, an identifier or a proper name. */
  public static boolean namesValue(String wording) {
    Phrase phrase = Tokenizer.wording(wording.replaceAll("\\{[^{}]*+}", " {slot} "));
    return phrase.isCut() || phrase.tokens().stream().anyMatch(Token::looksLikeValue);
  }

  /** Finds the value in any case, and with other punctuation: "Ana, Ben" in "Ana and Ben". */
  private static List<MatchResult> find(String value, String text) {
    String spaced = value.replaceAll(PUNCTUATION + "+", " ").strip();
    String words = spaced.replace(" ", PUNCTUATION + "*+(?:and )?");
    String regex = "(?:" + Pattern.quote(value) + (words.isEmpty() ? "" : "|" + words) + ")";
    if (value.length() < MIN_SUBSTRING_LENGTH) {
      // It must not start inside a word, or end inside one. A unit may follow a number: "5km".
      String edge = "(?<!%1$s)|(?!%1$s)".formatted(Tokenizer.LETTER);
      regex = "(?:" + edge + ")" + regex + "(?:" + edge + "|(?<=\\d)(?!\\d))";
    }
    return Pattern.compile("(?iu)" + regex).matcher(text).results().toList();
  }

  private static String normalize(String text) {
    return CharMatcher.whitespace()
        .trimAndCollapseFrom(Normalizer.normalize(text, Normalizer.Form.NFC), ' ');
  }
}
