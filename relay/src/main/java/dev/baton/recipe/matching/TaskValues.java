package dev.baton.recipe.matching;

import com.google.common.base.CharMatcher;
import dev.baton.recipe.matching.Alignment.Filling;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;

/** Extracts parameter values from a task as typed. Omits uncertain values instead of guessing. */
final class TaskValues {
  private static final CharMatcher OPENING_QUOTE = CharMatcher.anyOf("\"'“‘«「`");
  private static final CharMatcher TRAILING = CharMatcher.anyOf(".,;:?!。，？！");

  private TaskValues() {}

  static Map<String, String> of(Alignment alignment) {
    var values = new LinkedHashMap<String, String>();
    var doubtful = new HashSet<String>();
    for (Filling filling : alignment.fillings()) {
      String name = filling.slot().name();
      String value = withoutAffixes(text(alignment.task(), filling.span()), alignment, filling);
      if (!filling.certain()
          || value.isEmpty()
          || mayContinue(alignment, filling.span())
          || mayBeCutShort(alignment, filling.span())
          || !values.computeIfAbsent(name, first -> value).equals(value)) {
        doubtful.add(name);
      }
    }
    values.keySet().removeAll(doubtful);
    return values;
  }

  /** The span with the punctuation that belongs to it, as in "C++", ".zshrc" and "(new)". */
  static String text(Phrase task, Span span) {
    Token first = task.get(span.from());
    Token last = task.get(span.to() - 1);
    int floor = span.from() == 0 ? 0 : task.get(span.from() - 1).end();
    int ceiling = span.to() == task.size() ? task.text.length() : task.get(span.to()).start();
    if (isWholeQuotation(task, span)) {
      int open = floor + OPENING_QUOTE.lastIndexIn(task.text.substring(floor, first.start()));
      if (open >= floor) {
        int close = task.text.indexOf(closing(task.text.charAt(open)), last.end());
        if (close > 0) {
          return task.text.substring(open + 1, close);
        }
      }
    }
    int start = first.start();
    while (start > floor && !Character.isWhitespace(task.text.charAt(start - 1))) {
      start--;
    }
    int end = last.end();
    while (end < ceiling
        && !Character.isWhitespace(task.text.charAt(end))
        && !Character.isLetter(task.text.charAt(end))) {
      end++;
    }
    String text = TRAILING.trimTrailingFrom(task.text.substring(start, end));
    if (text.endsWith(")") && !text.contains("(")) {
      text = text.substring(0, text.length() - 1);
    }
    return text.matches("#\\d+|\\([^)]*|[:,].*") ? text.substring(1) : text;
  }

  private static boolean isWholeQuotation(Phrase task, Span span) {
    int quote = task.get(span.from()).quote();
    return quote != Token.UNQUOTED
        && task.positions().allMatch(at -> span.contains(at) == (task.get(at).quote() == quote));
  }

  private static char closing(char opening) {
    int pair = "“‘«「".indexOf(opening);
    return pair < 0 ? opening : "”’»」".charAt(pair);
  }

  /** Strips a symbol that the wording has next to the slot, such as the "$" of "${price}". */
  private static String withoutAffixes(String value, Alignment alignment, Filling filling) {
    if (!filling.slot().isPlaced()) {
      return value;
    }
    String wording = alignment.wording().text;
    Token slot = alignment.wording().get(filling.slot().position());
    String bare = value;
    if (slot.start() > 0 && isSameSymbol(wording, slot.start() - 1, bare, 0)) {
      bare = bare.substring(1);
    }
    if (slot.end() < wording.length()
        && isSameSymbol(wording, slot.end(), bare, bare.length() - 1)) {
      bare = bare.substring(0, bare.length() - 1);
    }
    return bare;
  }

  private static boolean isSameSymbol(String wording, int at, String value, int there) {
    return !value.isEmpty()
        && wording.charAt(at) == value.charAt(there)
        && !Character.isLetterOrDigit(wording.charAt(at))
        && !TRAILING.matches(wording.charAt(at));
  }

  /**
   * Whether the next content word may belong to the value, as "flour" does after "Mice" in "titled
   * Mice in the flour".
   */
  private static boolean mayBeCutShort(Alignment alignment, Span span) {
    Phrase task = alignment.task();
    int next = task.content().filter(at -> at >= span.to()).findFirst().orElse(-1);
    if (next < 0
        || task.get(span.from()).isQuoted()
        || task.get(next).sentence() != task.get(span.from()).sentence()
        || task.isGeneric(next)
        || task.isVerb(next)) {
      return false;
    }
    return alignment.unexplained().anyMatch(at -> at == next)
        || alignment.fillings().stream()
            .anyMatch(other -> !other.certain() && other.span().contains(next));
  }

  /** An unquoted value that ends a sentence may continue after it, or past the length limit. */
  private static boolean mayContinue(Alignment alignment, Span span) {
    Phrase task = alignment.task();
    if (task.get(span.from()).isQuoted() || !task.endsSentence(span.to() - 1)) {
      return false;
    }
    return span.to() == task.size()
        ? task.text.length() == Phrase.MAX_LENGTH
        : !alignment.isInMatchedSentence(span.to())
            && alignment.unexplained().anyMatch(at -> at >= span.to());
  }
}
