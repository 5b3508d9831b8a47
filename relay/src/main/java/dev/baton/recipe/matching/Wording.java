package dev.baton.recipe.matching;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Range;
import com.google.common.collect.RangeMap;
import com.google.common.collect.TreeRangeMap;
import java.text.Normalizer;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Turns a task into the wording that is stored with its recipe and shown to other agents, by
 * removing values and private text. When in doubt, it removes too much.
 */
public final class Wording {
  private static final String LETTER = Tokenizer.LETTER;
  private static final Pattern SPACES = Pattern.compile("[\\s\\p{Z}]+");
  private static final String ELLIPSIS = "…";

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

  private final String task;
  private final List<Token> tokens;
  private final RangeMap<Integer, String> replacements = TreeRangeMap.create();

  private Wording(String task) {
    this.task = task;
    tokens = Tokenizer.ofTask(task, "", false);
  }

  /** The task with {@code {name}} in place of each value, given by parameter name. */
  public static String of(String task, Map<String, String> values) {
    var wording = new Wording(normalize(task));
    List<Map.Entry<String, String>> longestFirst =
        values.entrySet().stream()
            .map(value -> Map.entry("{" + value.getKey() + "}", normalize(value.getValue())))
            .filter(value -> !value.getValue().isEmpty())
            .sorted(
                comparingInt((Map.Entry<String, String> value) -> -value.getValue().length())
                    .thenComparing(Map.Entry::getKey))
            .toList();
    longestFirst.forEach(value -> wording.protectSlot(value.getKey()));
    longestFirst.forEach(value -> wording.replaceWhole(value.getKey(), value.getValue()));
    longestFirst.forEach(value -> wording.replaceParts(value.getKey(), value.getValue()));
    PRIVATE
        .matcher(wording.task)
        .results()
        .forEach(found -> wording.redact(found.start(), found.end()));
    return wording.applyReplacements();
  }

  /** Whether a wording has quoted text, a number, an address, an identifier or a proper name. */
  public static boolean namesValue(String wording) {
    return Tokenizer.ofWording(wording, false).stream().anyMatch(Token::looksLikeValue);
  }

  /** Protects a slot that the task already contains. */
  private void protectSlot(String slot) {
    for (int at = task.indexOf(slot); at >= 0; at = task.indexOf(slot, at + 1)) {
      replace(at, at + slot.length(), slot);
    }
  }

  private void replaceWhole(String slot, String value) {
    String spelled = SPACES.splitAsStream(value).map(Pattern::quote).collect(joining(" ?"));
    String before = value.substring(0, 1).matches(LETTER) ? "(?<!" + LETTER + ")" : "";
    String after =
        Character.isDigit(value.charAt(value.length() - 1))
            ? "(?!\\d)"
            : value.substring(value.length() - 1).matches(LETTER) ? "(?!" + LETTER + ")" : "";
    int flags = Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE;
    Pattern.compile(before + spelled + after, flags)
        .matcher(task)
        .results()
        .forEach(found -> replace(found.start(), found.end(), slot));
    if (value.length() >= MIN_SUBSTRING_LENGTH) {
      Pattern.compile(spelled, flags)
          .matcher(task)
          .results()
          .forEach(found -> replace(found.start(), found.end(), slot));
    }
  }

  /** The task may say "cherry pies" where "Cherry pie (dessert)" was typed. */
  private void replaceParts(String slot, String value) {
    List<Token> typed = Tokenizer.ofTask(value.replaceAll("[_/-]", " ") + " " + value, "", false);
    Set<String> stems = typed.stream().map(Token::stem).collect(Collectors.toSet());
    boolean placed = replacements.asMapOfRanges().containsValue(slot);
    boolean brief = SPACES.splitAsStream(value).count() <= 2;
    for (int from = 1, to; from < tokens.size(); from = Math.max(to, from + 1)) {
      to = from;
      while (to < tokens.size()
          && (stems.contains(tokens.get(to).stem()) || tokens.get(to).word().equals("and"))
          && isFree(tokens.get(to))) {
        to++;
      }
      List<Token> words =
          tokens.subList(from, to).stream()
              .filter(token -> token.role().compareTo(Role.GENERIC) >= 0)
              .toList();
      boolean isDistinctive = words.stream().anyMatch(Token::looksLikeValue) || words.size() > 1;
      if (isDistinctive || (!words.isEmpty() && !placed && brief)) {
        replace(words.get(0).start(), words.get(words.size() - 1).end(), placed ? ELLIPSIS : slot);
        placed = true;
      }
    }
  }

  private boolean isFree(Token token) {
    return isFree(token.start(), token.end());
  }

  private boolean isFree(int start, int end) {
    return replacements.subRangeMap(Range.closedOpen(start, end)).asMapOfRanges().isEmpty();
  }

  private void replace(int start, int end, String replacement) {
    if (isFree(start, end)) {
      replacements.put(Range.closedOpen(start, end), replacement);
    }
  }

  /** Replaces with an ellipsis every part of the range that is not already replaced. */
  private void redact(int start, int end) {
    for (int at = start; at < end; at++) {
      if (replacements.get(at) == null) {
        replacements.putCoalescing(Range.closedOpen(at, at + 1), ELLIPSIS);
      }
    }
  }

  private String applyReplacements() {
    var wording = new StringBuilder();
    int done = 0;
    for (var replacement : replacements.asMapOfRanges().entrySet()) {
      wording.append(literal(done, replacement.getKey().lowerEndpoint()));
      wording.append(replacement.getValue());
      done = replacement.getKey().upperEndpoint();
    }
    return wording.append(literal(done, task.length())).toString();
  }

  /** Changes braces to parentheses, since braces mark slots. */
  private String literal(int start, int end) {
    return task.substring(start, end).replace('{', '(').replace('}', ')');
  }

  private static String normalize(String text) {
    return CharMatcher.whitespace()
        .trimAndCollapseFrom(Normalizer.normalize(text, Normalizer.Form.NFC), ' ');
  }
}
