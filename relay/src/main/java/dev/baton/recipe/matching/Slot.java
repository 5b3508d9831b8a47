package dev.baton.recipe.matching;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A parameter, and the values that fit it. {@code options} are its fixed choices, if it has any.
 */
record Slot(String name, Kind kind, List<String> options) {
  /** The kind of value that a parameter takes, judged by the last word of its name. */
  enum Kind {
    NUMBER("amount|quantity|qty|count|price|cost|total|percent|percentage|limit|n|num"),
    /** A telephone or card number may have spaces. */
    DIGITS("number|no"),
    ID("id|sku|url"),
    EMAIL("email|mail"),
    TIME("date|day|month|year|period|time"),
    TEXT("text|message|note|comment|body|content|description|title|subject|query|q|search|reason"),
    NAME("name");

    private final Pattern names;

    Kind(String names) {
      this.names = Pattern.compile(names);
    }
  }

  private static final Splitter NAME_BREAK =
      Splitter.onPattern("[^\\p{L}]+|(?<=\\p{Ll})(?=\\p{Lu})").omitEmptyStrings();
  private static final Pattern ADVERB = Pattern.compile(".*ly|again|twice|later|too|forever");
  private static final CharMatcher SYMBOLS = CharMatcher.anyOf("$€£¥₹%");
  private static final int MAX_TYPED_WORDS = 5;

  static Slot of(String name, List<String> options) {
    String last =
        NAME_BREAK.splitToStream(name).reduce("", (before, word) -> word).toLowerCase(Locale.ROOT);
    Kind kind =
        Stream.of(Kind.values())
            .filter(one -> one.names.matcher(last).matches())
            .findFirst()
            .orElse(Kind.NAME);
    return new Slot(name, kind, options);
  }

  /** The option that the text spells, ignoring case. */
  Optional<String> option(String text) {
    return options.stream().filter(text::equalsIgnoreCase).findFirst();
  }

  /** Whether the words have the form that the parameter's name calls for. */
  boolean fits(Phrase task, int from, int to, boolean writes) {
    if (!options.isEmpty()) {
      return to - from <= 2 * MAX_TYPED_WORDS && option(task.value(from, to)).isPresent();
    }
    List<Token> value = task.tokens().subList(from, to);
    Token first = value.get(0);
    return switch (kind) {
      case TEXT, NAME -> first.role() != Role.NAMING;
      case NUMBER -> value.size() <= MAX_TYPED_WORDS && isNumber(value, 1);
      case DIGITS -> isId(value, writes) || (value.size() <= MAX_TYPED_WORDS && isNumber(value, 0));
      case ID -> isId(value, writes);
      case EMAIL -> isOneWord(value) && value.stream().anyMatch(word -> word.word().contains("@"));
      case TIME -> value.size() <= 2 * MAX_TYPED_WORDS && isTime(value, writes);
    };
  }

  /** Whether the words may be a value together with further instructions. */
  boolean mayHoldMore(List<Token> value, boolean writes, boolean exact) {
    boolean strict = kind != Kind.TEXT && (writes || !exact);
    if (!options.isEmpty() || isOneQuotation(value)) {
      return false;
    }
    if (kind == Kind.TIME) {
      return (value.size() > 2 && !value.get(value.size() - 1).isTime())
          || (writes
              && IntStream.range(0, value.size())
                  .anyMatch(
                      at ->
                          value.get(at).role() == Role.NEGATION || startsClause(value, at, true)));
    }
    return (value.stream().anyMatch(Token::isQuoted)
            && value.stream().anyMatch(Token::isPlainContent))
        || IntStream.range(0, value.size())
            .anyMatch(
                at ->
                    startsClause(value, at, writes || kind != Kind.TEXT)
                        || (strict && qualifies(value, at)));
  }

  static boolean isOneQuotation(List<Token> value) {
    return value.get(0).isQuoted() && value.get(0).quote() == value.get(value.size() - 1).quote();
  }

  private static boolean isId(List<Token> value, boolean writes) {
    return isOneQuotation(value)
        || (isOneWord(value)
            && value.stream()
                .anyMatch(
                    word ->
                        word.looksLikeValue()
                            || word.isNumber()
                            || (!writes && word.isPlainContent())));
  }

  private static boolean isOneWord(List<Token> value) {
    for (int at = 1; at < value.size(); at++) {
      if (value.get(at - 1).end() < value.get(at).start()) {
        return false;
      }
    }
    return true;
  }

  /** "And delete the account" starts a clause, and "and eggs" does not. A query is not strict. */
  private static boolean startsClause(List<Token> value, int at, boolean strict) {
    if (value.get(at).role() != Role.CONJUNCTION || at + 1 == value.size()) {
      return false;
    }
    if (!strict) {
      return at + 2 < value.size() && value.get(at + 2).role() == Role.ARTICLE;
    }
    return !value.get(at).word().matches("and|or")
        || (at + 2 < value.size()
            && !value.get(at + 1).looksLikeValue()
            && value.get(at + 1).role() != Role.ARTICLE
            && value.get(at + 2).role() != Role.COURTESY
            && !value.get(at + 2).isPlainContent());
  }

  /** Whether the word starts to say how, when or where, and so is probably no part of a name. */
  private static boolean qualifies(List<Token> value, int at) {
    Token word = value.get(at);
    if (word.looksLikeValue() || value.size() == 1) {
      return false;
    }
    if (at == 0) {
      return word.role() == Role.NEGATION || word.word().matches("all|every|each");
    }
    boolean afterName = value.get(at - 1).looksLikeValue();
    if (!word.role().isPreposition() || word.word().equals("of")) {
      return word.role() == Role.NEGATION
          || (afterName && (ADVERB.matcher(word.word()).matches() || word.isTime()));
    }
    List<Token> rest = value.subList(at + 1, Math.min(value.size(), at + 3));
    return (afterName && word.word().matches("from|to|into"))
        || (rest.stream().anyMatch(Token::isPlainContent)
            && (afterName || rest.get(0).role() == Role.ARTICLE));
  }

  /** Whether the words are numbers and symbols, with at most so many units. */
  private static boolean isNumber(List<Token> value, int units) {
    long numbers = value.stream().filter(Token::isNumber).count();
    long symbols = value.stream().filter(word -> SYMBOLS.matchesAllOf(word.word())).count();
    return numbers > 0
        && value.size() - numbers - symbols <= units
        && value.stream().noneMatch(word -> word.role().isPreposition());
  }

  private static boolean isTime(List<Token> value, boolean writes) {
    return (!writes || value.stream().anyMatch(Token::isTime))
        && (value.size() == 1
            || value.stream().allMatch(word -> !word.looksLikeValue() || word.isTime()));
  }
}
