package dev.baton.recipe.files;

import static java.util.stream.Collectors.joining;

import dev.baton.recipe.Template;
import dev.baton.recipe.TextHeuristics;
import dev.baton.recipe.learning.Spelling;
import java.text.Normalizer;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Patterns for the ways in which sites spell a typed value, from strictest to loosest. */
final class ValueSpellings {
  /** A longer value is matched by its start, and the match extends to the end of the field. */
  private static final int MAX_MATCHED_LENGTH = 200;

  private static final String START = "(?:(?<![\\p{Alnum}{])|(?<=%\\p{XDigit}{2}))";
  private static final String END = "(?![\\p{Alnum}}])";
  private static final int MIN_SUBSTRING_LENGTH = 6;
  private static final int PARTIAL_MATCH_WORDS = 3;

  private ValueSpellings() {}

  static Pattern asTyped(String value) {
    return Pattern.compile("(?U)" + START + Pattern.quote(value.strip()) + END);
  }

  static Pattern withAccents(String value) {
    return patternOf(value, formsOf(value));
  }

  static Pattern inAnySpelling(String value) {
    return patternOf(value, Stream.concat(formsOf(value), Stream.of(TextHeuristics.folded(value))));
  }

  /** Whether the text has the value inside a word, or three of its words in a row. */
  static boolean containsPartOf(String text, String value) {
    List<String> words = Spelling.wordsOf(TextHeuristics.folded(value));
    int run = Math.min(words.size(), PARTIAL_MATCH_WORDS);
    String joined = String.join("", words);
    return run > 0
        && Stream.of(TextHeuristics.folded(text), TextHeuristics.foldedWords(text))
            .map(Spelling::wordsOf)
            .anyMatch(
                seen ->
                    (joined.length() >= MIN_SUBSTRING_LENGTH
                            && String.join("", seen).contains(joined))
                        || IntStream.rangeClosed(0, words.size() - run)
                            .anyMatch(
                                i ->
                                    Collections.indexOfSubList(seen, words.subList(i, i + run))
                                        >= 0));
  }

  private static Stream<String> formsOf(String value) {
    return Stream.of(Normalizer.Form.NFC, Normalizer.Form.NFD)
        .map(form -> Normalizer.normalize(value, form));
  }

  /**
   * Matches any of the forms as whole words: in any case, literal or percent-encoded, and with a
   * space, plus, underscore or hyphen between words.
   */
  private static Pattern patternOf(String value, Stream<String> forms) {
    String spellings =
        forms
            .map(
                form ->
                    form.strip()
                        .codePoints()
                        .limit(MAX_MATCHED_LENGTH)
                        .mapToObj(ValueSpellings::spellingsOf)
                        .collect(joining()))
            .distinct()
            .collect(joining("|", "(?:", ")"));
    return Pattern.compile(
        "(?iuU)" + START + spellings + (value.length() > MAX_MATCHED_LENGTH ? "[^&#\"]*" : END));
  }

  private static String spellingsOf(int character) {
    if (Character.isSpaceChar(character)) {
      return "(?:[\\s+_-]|%20|%C2%A0)";
    }
    return IntStream.of(Character.toLowerCase(character), Character.toUpperCase(character))
        .mapToObj(Character::toString)
        .flatMap(text -> Stream.of(text, Template.encode(text)))
        .distinct()
        .map(Pattern::quote)
        .collect(joining("|", "(?:", ")"));
  }
}
