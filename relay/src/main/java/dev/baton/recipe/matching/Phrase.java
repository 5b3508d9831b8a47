package dev.baton.recipe.matching;

import com.google.common.base.CharMatcher;
import java.util.List;
import java.util.stream.IntStream;

/** A task or a wording, with its tokens. */
record Phrase(String text, List<Token> tokens) {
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

  /** The model's input, with one entry for each token. */
  List<String> words() {
    return tokens.stream()
        .map(token -> token.role() == Role.FORMAT ? "" : token.word().replace('_', ' '))
        .toList();
  }

  List<String> shape() {
    return tokens.stream().map(token -> token.isSlot() ? "{}" : token.word()).toList();
  }

  /** The "to" or "from" before a token, or else nothing. */
  String direction(int at) {
    int before = at > 1 && get(at - 1).role() == Role.ARTICLE ? at - 2 : at - 1;
    return before >= 0 && get(before).role() == Role.DIRECTION ? get(before).word() : "";
  }

  /** A slot's value, without the punctuation that the wording has around the slot. */
  String value(int from, int to, Phrase wording, int slot) {
    String value = value(from, to);
    int before = wording.get(slot).start() - 1;
    int after = wording.get(slot).end();
    int start = before >= 0 && isMark(value.charAt(0), wording.text.charAt(before)) ? 1 : 0;
    boolean closed =
        after < wording.text.length()
            && isMark(value.charAt(value.length() - 1), wording.text.charAt(after));
    return value.substring(start, Math.max(start, value.length() - (closed ? 1 : 0)));
  }

  private static boolean isMark(char inValue, char inWording) {
    return inValue == inWording && !Character.isLetterOrDigit(inValue);
  }

  /** The text of some tokens as a value: the inside of a quotation, or with symbols as in "C++". */
  String value(int from, int to) {
    Token first = get(from);
    boolean cutsQuote =
        (from > 0 && first.isQuoted() && get(from - 1).quote() == first.quote())
            || (to < size() && get(to).isQuoted() && get(to).quote() == get(to - 1).quote());
    int limit =
        to == size() ? text.length() : get(to).isQuoted() ? get(to).quote() : get(to).start();
    int start = first.start();
    int end = get(to - 1).end();
    if (cutsQuote) {
      return text.substring(start, end);
    }
    if (Slot.isOneQuotation(tokens.subList(from, to))) {
      int closing = end + QUOTES.lastIndexIn(text.substring(end, limit));
      return text.substring(first.quote() + 1, Math.max(end, closing));
    }
    int floor = from > 0 ? get(from - 1).end() : 0;
    while (start > floor && !Character.isWhitespace(text.charAt(start - 1))) {
      start--;
    }
    while (end < limit && !Character.isWhitespace(text.charAt(end))) {
      end++;
    }
    return PUNCTUATION.trimTrailingFrom(text.substring(start, end)).replaceFirst("^#(?=\\d)", "");
  }
}
