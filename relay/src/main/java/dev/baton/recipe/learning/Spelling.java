package dev.baton.recipe.learning;

import static java.util.stream.Collectors.joining;

import java.text.Normalizer;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Recognises a value however a site spells it: "Cherry pie", "Cherry_pie", "cherry-pie". */
public final class Spelling {
  private static final String LETTER = "[\\p{L}\\p{M}\\p{N}]";
  private static final Pattern WORD = Pattern.compile(LETTER + "+");
  private static final Pattern ACCENTS = Pattern.compile("(\\p{IsLatin})\\p{M}+");

  /** Scripts that put no space between words. */
  private static final String UNSPACED = "\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}\\p{IsThai}";

  private static final String SPACED_LETTER = "[" + LETTER + "&&[^" + UNSPACED + "]]";
  private static final String WORD_BOUNDARY = "(?:(?<!%1$s)|(?!%1$s))".formatted(SPACED_LETTER);

  /** A shorter value appears everywhere by chance, so it matches only as the whole text. */
  private static final int MIN_MATCH_LENGTH = 3;

  private static final int MIN_SUBSTRING_LENGTH = 6;
  private static final int PARTIAL_MATCH_WORDS = 3;

  private Spelling() {}

  /** A regular expression for the value, to be compiled with {@link #compile}. */
  static String regexOf(String value) {
    List<String> words = WORD.matcher(value).results().map(MatchResult::group).toList();
    return String.join("", words).length() < MIN_MATCH_LENGTH
            && !value.matches("[" + UNSPACED + "]{2}")
        ? "^" + Pattern.quote(value.strip()) + "$"
        : words.stream()
            .map(
                word ->
                    "(?:" + Pattern.quote(word) + "|" + Pattern.quote(withoutAccents(word)) + ")")
            .collect(joining("[^" + LETTER + "]*+", WORD_BOUNDARY, WORD_BOUNDARY));
  }

  /** As {@link #regexOf}, but a short number matches as a word too, except in a date or a price. */
  static String regexOfId(String value) {
    return value.matches("\\d{1,2}")
        ? "(?<![\\p{L}\\d]|\\d[-.,:/])" + value + "(?![\\p{L}\\d]|[-.,:/]\\d)"
        : regexOf(value);
  }

  /** Without accents, as in a slug. */
  private static String withoutAccents(String text) {
    String bare = ACCENTS.matcher(Normalizer.normalize(text, Normalizer.Form.NFD)).replaceAll("$1");
    return Normalizer.normalize(bare, Normalizer.Form.NFC);
  }

  static long countIn(String text, String value) {
    return compile(regexOf(value)).matcher(text).results().count();
  }

  static Pattern compile(String regex) {
    return Pattern.compile(regex, Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);
  }

  public static boolean occursIn(String text, String value) {
    return compile(regexOf(value)).matcher(text).find();
  }

  /** As {@link #occursIn}, but also finds a short value that is a word of its own. */
  static boolean isNamedIn(String text, String value) {
    return occursIn(text, value) || Collections.indexOfSubList(wordsOf(text), wordsOf(value)) >= 0;
  }

  public static boolean isSame(String one, String other) {
    List<String> words = wordsOf(one);
    return words.isEmpty() ? one.equals(other) : words.equals(wordsOf(other));
  }

  /** Whether the text has the value or a recognisable part of it, as a truncated title does. */
  static boolean containsPartOf(String text, String value) {
    List<String> words = wordsOf(value);
    String joined = String.join("", words);
    String spaced = " " + String.join(" ", wordsOf(text)) + " ";
    return occursIn(text, value)
        || (joined.length() >= MIN_SUBSTRING_LENGTH && spaced.replace(" ", "").contains(joined))
        || IntStream.rangeClosed(0, words.size() - PARTIAL_MATCH_WORDS)
            .mapToObj(i -> String.join(" ", words.subList(i, i + PARTIAL_MATCH_WORDS)))
            .anyMatch(run -> spaced.contains(" " + run + " "));
  }

  public static List<String> wordsOf(String text) {
    return WORD.matcher(withoutAccents(text).toLowerCase(Locale.ROOT))
        .results()
        .map(MatchResult::group)
        .toList();
  }
}
