package dev.baton.recipe.matching;

import java.util.Optional;

/**
 * Pairs a wording's tokens with a task's, in order, by dynamic programming. A word takes one word
 * of the same meaning, and a slot takes a run of words that fits it.
 */
final class Alignment {
  private static final int MAX_VALUE_WORDS = 80;

  /** Shared by all the slots of a wording, so that many slots cannot take much time. */
  private static final int MAX_WORDS_IN_VALUES = 400;

  private static final int IMPOSSIBLE = Integer.MIN_VALUE / 2;

  // An alignment has the highest sum of these gains. They are far larger than the lean.
  private static final int CONTENT_WORD = 200_000;
  private static final int FILLED_SLOT = 90_000;
  private static final int OTHER_WORD = 70_000;
  private static final int NAME_IN_VALUE = 30_000;
  private static final int WORD_IN_VALUE = 5_000;
  private static final int BAD_EDGE = -40_000;

  private final int[] from;
  private final int[] to;

  private Alignment(int[][] took) {
    from = new int[took.length - 1];
    to = new int[from.length];
    for (int w = 0, t = 0; w < from.length; w++) {
      while (took[w][t] < 0) {
        t++;
      }
      from[w] = t;
      t += took[w][t];
      to[w] = t;
    }
  }

  /**
   * Aligns a task that has exactly the wording's words, or the best part of any task.
   *
   * @param lean 1 or -1: whether a word that could belong to two slots goes to the later one
   */
  static Optional<Alignment> of(
      Phrase task, ParsedWording wording, boolean writes, boolean exact, int lean) {
    int words = wording.phrase().size();
    int size = task.size();
    // best[w][t] is the gain of aligning the tokens from w and t on. took[w][t] is how many of the
    // task's tokens w takes there, or -1 if t is skipped.
    var best = new int[words + 1][size + 1];
    var took = new int[words + 1][size + 1];
    int slots = (int) wording.phrase().tokens().stream().filter(Token::isSlot).count();
    int longest = Math.min(MAX_VALUE_WORDS, 1 + MAX_WORDS_IN_VALUES / Math.max(1, slots));
    int opening = 0;
    int closing = size;
    while (opening < size && task.get(opening).role() == Role.COURTESY) {
      opening++;
    }
    while (closing > 0 && isAside(task.get(closing - 1))) {
      closing--;
    }
    for (int w = words; w >= 0; w--) {
      for (int t = w == words ? size - 1 : size; t >= 0; t--) {
        boolean skippable = t < size && (!exact || t < opening || t >= closing);
        best[w][t] = skippable ? best[w][t + 1] : IMPOSSIBLE;
        took[w][t] = -1;
        if (w == words) {
          continue;
        }
        if (!exact && best[w + 1][t] > best[w][t]) {
          best[w][t] = best[w + 1][t];
          took[w][t] = 0;
        }
        Token word = wording.phrase().get(w);
        if (!word.isSlot()) {
          int gain = t < size ? wordGain(word, task.get(t), writes, exact) : 0;
          if (gain > 0 && best[w + 1][t + 1] >= 0 && best[w + 1][t + 1] + gain >= best[w][t]) {
            best[w][t] = best[w + 1][t + 1] + gain;
            took[w][t] = 1;
          }
          continue;
        }
        Slot slot = wording.slotAt(w);
        // Free text that will be written may well end in "thanks".
        boolean keepsAll = exact && writes && slot.kind() == Slot.Kind.TEXT;
        int sum = FILLED_SLOT;
        for (int end = t + 1; end <= size; end++) {
          Token last = task.get(end - 1);
          boolean inOneQuotation =
              last.isQuoted()
                  && last.quote() == task.get(t).quote()
                  && (t == 0 || task.get(t - 1).quote() != last.quote());
          if ((end - t > longest && !inOneQuotation)
              || last.sentence() != task.get(t).sentence()
              || (!exact && last.role() == Role.FORMAT)) {
            break;
          }
          sum += lean * w + (end > closing && !keepsAll ? -WORD_IN_VALUE : valueGain(last));
          int gain = sum + (exact ? 0 : edgeGain(task, t, t - 1) + edgeGain(task, end - 1, end));
          if (best[w + 1][end] >= 0
              && best[w + 1][end] + gain > best[w][t]
              && slot.fits(task, t, end, writes)) {
            best[w][t] = Math.max(0, best[w + 1][end] + gain);
            took[w][t] = end - t;
          }
        }
      }
    }
    return best[0][0] < 0 ? Optional.empty() : Optional.of(new Alignment(took));
  }

  boolean isAligned(int word) {
    return to[word] > from[word];
  }

  /** The first of the task's tokens that the wording's token took. */
  int from(int word) {
    return from[word];
  }

  int to(int word) {
    return to[word];
  }

  private static boolean isAside(Token token) {
    return token.role() == Role.COURTESY || token.role() == Role.FORMAT;
  }

  private static int wordGain(Token word, Token asked, boolean writes, boolean exact) {
    boolean same = exact ? word.word().equals(asked.word()) : word.means(asked, writes);
    if (!same
        || (asked.isQuoted() && !word.looksLikeValue())
        || (!exact && asked.role() == Role.FORMAT && word.role() != Role.FORMAT)) {
      return 0;
    }
    return word.role().matters(false) ? CONTENT_WORD : OTHER_WORD;
  }

  private static int valueGain(Token token) {
    if (token.looksLikeValue()) {
      return NAME_IN_VALUE;
    }
    return token.isPlainContent() ? WORD_IN_VALUE : WORD_IN_VALUE / 10;
  }

  /** A value seldom starts or ends with a function word, or inside a quotation. */
  private static int edgeGain(Phrase task, int inside, int outside) {
    Token edge = task.get(inside);
    boolean cutsQuote =
        edge.isQuoted()
            && outside >= 0
            && outside < task.size()
            && task.get(outside).quote() == edge.quote();
    return cutsQuote || !edge.role().matters(false) ? 2 * BAD_EDGE : 0;
  }
}
