package dev.baton.recipe.matching;

import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A task or a wording, with its tokens.
 *
 * @param splitsWords whether tokens are parts of words, as "{owner}/{repo}" and "INV-{id}" need
 */
record Phrase(String text, List<Token> tokens, boolean splitsWords) {
  private static final CharMatcher QUOTES = CharMatcher.anyOf("\"'”’»`");
  private static final CharMatcher PUNCTUATION = CharMatcher.anyOf(",;:.?!。");

  int size() {
    return tokens.size();
  }

  Token get(int at) {
    return tokens.get(at);
  }

  IntStream positions() {
    return IntStream.range(0, size());
  }

  boolean isCut() {
    return size() == Tokenizer.MAX_TOKENS;
  }

  /** The model's input. Values say nothing about which recipe is meant. */
  String gist() {
    return tokens.stream()
        .filter(token -> token.role() != Role.FORMAT && !token.looksLikeValue())
        .map(token -> token.word().replace('_', ' '))
        .collect(joining(" "));
  }

  /** Ignores case, punctuation and the names of slots. */
  List<String> shape() {
    return tokens.stream().map(token -> token.isSlot() ? "{}" : token.word()).toList();
  }

  /** A quick estimate of how well this wording fits: over 1 if the task has every word. */
  double overlap(Phrase task) {
    List<Token> own = tokens.stream().filter(w -> !w.isSlot() && w.role().matters(false)).toList();
    long shared =
        own.stream().filter(w -> task.tokens.stream().anyMatch(t -> w.means(t, false))).count();
    return shared == own.size() ? 1 + shared : (double) shared / own.size();
  }

  boolean isOneQuotation(int from, int to) {
    return get(from).isQuoted() && get(from).quote() == get(to - 1).quote();
  }

  /** Whether a cut before this token is inside a quotation. */
  boolean cutsQuotation(int at) {
    return at > 0 && at < size() && isOneQuotation(at - 1, at + 1);
  }

  /** The "to" or "from" before a token, or else nothing. */
  String direction(int at) {
    int before = at > 1 && get(at - 1).role() == Role.ARTICLE ? at - 2 : at - 1;
    return before >= 0 && get(before).role() == Role.DIRECTION ? get(before).word() : "";
  }

  /** The text of some tokens as a value: the inside of a quotation, or with symbols as in "C++". */
  String value(int from, int to) {
    int start = get(from).start();
    int end = get(to - 1).end();
    int floor = from > 0 ? get(from - 1).end() : 0;
    int limit = to == size() ? text.length() : get(to).start();
    if (to < size() && get(to).isQuoted()) {
      limit = Math.max(end, get(to).quote() - 1);
    }
    if (isOneQuotation(from, to)) {
      int closing = end + QUOTES.lastIndexIn(text.substring(end, limit));
      return text.substring(
          cutsQuotation(from) ? start : get(from).quote(), Math.max(end, closing));
    }
    while (start > floor && !Character.isWhitespace(text.charAt(start - 1))) {
      start--;
    }
    while (end < limit && !Character.isWhitespace(text.charAt(end))) {
      end++;
    }
    return PUNCTUATION.trimTrailingFrom(text.substring(start, end)).replaceFirst("^#(?=\\d)", "");
  }

  /** A value of this wording's slot, without the punctuation that is around the slot. */
  String unwrap(int slot, String value) {
    String before = text.substring(Math.max(0, get(slot).start() - 1), get(slot).start());
    String after = text.substring(get(slot).end(), Math.min(text.length(), get(slot).end() + 1));
    int start = before.matches("\\p{Punct}") && value.startsWith(before) ? 1 : 0;
    int cut = after.matches("\\p{Punct}") && value.endsWith(after) ? 1 : 0;
    return value.substring(start, Math.max(start, value.length() - cut));
  }
}
