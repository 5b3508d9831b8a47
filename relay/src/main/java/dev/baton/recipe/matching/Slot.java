package dev.baton.recipe.matching;

import static dev.baton.recipe.matching.Vocabulary.NUMBER_WORD;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A parameter, and the values that fit it. {@code options} are its fixed choices, if any. */
record Slot(String name, Kind kind, List<String> options) {
  /** The last word of a parameter's name, and the form of the values that it takes. */
  enum Kind {
    NUMBER(
        "amount|quantity|qty|count|price|cost|total|percent|percentage|limit|n|num",
        "(?:\\p{Sc} ?)?(?:\\d[\\d.,]*+|(?:" + NUMBER_WORD + ")\\b)(?: ?[\\p{L}\\p{Sc}%]++)?"),
    /** A telephone or card number may have spaces. */
    DIGITS("number|no", "[\\d ()-]{1,30}+|\\S++"),
    ID("id|sku|url", "\\S++"),
    EMAIL("email|mail", "[^\\s@]++@\\S++"),
    TIME("date|day|month|year|period|time", null),
    TEXT(
        "text|message|note|comment|body|content|description|title|subject|query|q|search|reason",
        null),
    NAME("name", null);

    private final Pattern names;
    private final @Nullable Pattern form;

    Kind(String words, @Nullable String form) {
      names = Pattern.compile("(?:^|\\P{L}|(?<=\\p{Ll})(?=\\p{Lu}))(?i:" + words + ")\\P{L}*$");
      this.form = form == null ? null : Pattern.compile(form, Pattern.CASE_INSENSITIVE);
    }
  }

  private static final int MAX_OPTION_WORDS = 10;
  private static final Pattern TIME_WORD =
      Pattern.compile(
          "\\P{L}+(?:st|nd|rd|th|[ap]m|t\\P{L}+z?)?|q\\d|[ap]m|utc|tomorrow|tonight|\\w*noon|morning|evening|\\w*days?|(?:week|month|quarter|year|hour)s?|spring|summer|autumn|fall|winter"
              + "|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:r?uary|ch|il|e|y|ust|t|[a-z]*ber)?|"
              + NUMBER_WORD);

  static Slot of(String name, Map<String, List<String>> options) {
    Kind kind =
        Stream.of(Kind.values())
            .filter(one -> one.names.matcher(name).find())
            .findFirst()
            .orElse(Kind.NAME);
    return new Slot(name, kind, options.getOrDefault(name, List.of()));
  }

  /** Whether the word is the parameter's own name. An id may also be called a number. */
  boolean isCalled(String word) {
    return word.equals(name)
        || (name.matches("(?:.*_)?(?:id|number)") && word.matches("id|number"));
  }

  /** The option that the text spells, ignoring case. */
  Optional<String> option(String text) {
    return options.stream().filter(text::equalsIgnoreCase).findFirst();
  }

  /** Whether the words have the form that the parameter's name calls for. */
  boolean fits(Phrase task, int from, int to) {
    if (!options.isEmpty()) {
      return to - from <= MAX_OPTION_WORDS && option(task.value(from, to)).isPresent();
    }
    if (kind.form == null || (kind == Kind.ID && task.isOneQuotation(from, to))) {
      return task.get(from).role() != Role.NAMING;
    }
    int end = task.get(to - 1).end();
    return kind.form.matcher(task.text()).region(task.get(from).start(), end).matches();
  }

  /** Whether words that fit may still be no value, or a value together with more instructions. */
  boolean isDoubtful(List<Token> value, boolean writes, boolean exact) {
    boolean isName = kind != Kind.TEXT && kind != Kind.TIME && (writes || !exact);
    for (int at = 0; at < value.size() && value.size() > 1; at++) {
      if (startsClause(value, at, writes || kind != Kind.TEXT)
          || (isName && qualifies(value, at))) {
        return true;
      }
    }
    return switch (kind) {
      case ID, DIGITS -> writes && value.stream().noneMatch(Token::looksLikeValue);
      case TIME -> !isPeriod(value, writes);
      default ->
          value.stream().anyMatch(Token::isQuoted)
              && value.stream().anyMatch(Token::isPlainContent);
    };
  }

  /** A time has no name but a month's or a day's. A long one ends with a word of time. */
  private static boolean isPeriod(List<Token> value, boolean writes) {
    return ((!writes && value.size() <= 2) || isTime(value.get(value.size() - 1)))
        && value.stream().noneMatch(word -> word.role() == Role.NEGATION)
        && value.stream().filter(Token::looksLikeValue).allMatch(Slot::isTime);
  }

  private static boolean isTime(Token word) {
    return TIME_WORD.matcher(word.word()).matches();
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
    if (word.looksLikeValue() || word.role() == Role.NEGATION) {
      return word.role() == Role.NEGATION;
    }
    if (at == 0) {
      return word.word().matches("all|every|each");
    }
    boolean afterName = value.get(at - 1).looksLikeValue();
    if (!word.role().isPreposition() || word.word().equals("of")) {
      return afterName
          && (isTime(word) || word.word().matches(".*ly|again|twice|later|too|forever"));
    }
    List<Token> rest = value.subList(at + 1, Math.min(value.size(), at + 3));
    return (afterName && word.word().matches("from|to|into"))
        || (rest.stream().anyMatch(Token::isPlainContent)
            && (afterName || rest.get(0).role() == Role.ARTICLE));
  }
}
