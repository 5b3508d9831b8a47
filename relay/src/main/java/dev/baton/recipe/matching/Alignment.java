package dev.baton.recipe.matching;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * Pairs a wording's tokens with a task's, in order, by dynamic programming. A word takes one word
 * of the same meaning, and a slot takes a run of words that fits it.
 *
 * @param exact whether the task must have the wording's own words, and no others but courtesies
 */
record Alignment(Phrase task, Phrase wording, Candidate<?> recipe, boolean exact) {
  /** The task's tokens that one of the wording's took, which may be none. */
  record Span(int from, int to) {}

  /** Shared by the slots, so that many cannot take much time. One has at most a fifth. */
  private static final int MAX_WORDS_IN_VALUES = 400;

  private static final List<Role> CLOSING = List.of(Role.COURTESY, Role.FORMAT);
  private static final int IMPOSSIBLE = Integer.MIN_VALUE / 2;

  // An alignment has the highest sum of these gains. They are far larger than the lean.
  private static final int CONTENT_WORD = 200_000;
  private static final int FILLED_SLOT = 90_000;
  private static final int OTHER_WORD = 70_000;
  private static final int NAME_IN_VALUE = 30_000;
  private static final int WORD_IN_VALUE = 5_000;
  private static final int BAD_EDGE = -80_000;

  /**
   * One span for each of the wording's tokens. Only an exact alignment can be empty.
   *
   * @param lean 1 or -1: whether a word that could belong to two slots goes to the later one
   */
  Optional<List<Span>> spans(int lean) {
    int size = task.size();
    // best[w][t] is the gain of aligning the tokens from w and t on, and took[w][t] is w's span.
    var best = new int[wording.size() + 1][size + 1];
    var took = new Span[wording.size()][size + 1];
    int closing = size;
    while (closing > 0 && CLOSING.contains(task.get(closing - 1).role())) {
      closing--;
    }
    Arrays.fill(best[wording.size()], 0, exact ? closing : 0, IMPOSSIBLE);
    long slots = wording.tokens().stream().filter(Token::isSlot).count();
    long longest = 1 + MAX_WORDS_IN_VALUES / Math.max(5, slots);
    for (int w = wording.size() - 1; w >= 0; w--) {
      Token word = wording.get(w);
      Slot slot = word.isSlot() ? Slot.of(word.word(), recipe.options()) : null;
      // Free text that will be written may well end in "thanks".
      boolean keepsAll = exact && recipe.writes() && slot != null && slot.kind() == Slot.Kind.TEXT;
      for (int t = size; t >= 0; t--) {
        best[w][t] = exact ? IMPOSSIBLE : best[w + 1][t];
        took[w][t] = new Span(t, t);
        boolean skippable =
            t < size && (!exact || t >= closing || (w == 0 && task.get(t).role() == Role.COURTESY));
        if (skippable && best[w][t + 1] >= best[w][t]) {
          best[w][t] = best[w][t + 1];
          took[w][t] = took[w][t + 1];
        }
        if (slot == null && t < size && pairs(word, task.get(t))) {
          int gain = best[w + 1][t + 1] + (word.role().matters(false) ? CONTENT_WORD : OTHER_WORD);
          if (best[w + 1][t + 1] >= 0 && gain >= best[w][t]) {
            best[w][t] = gain;
            took[w][t] = new Span(t, t + 1);
          }
        }
        int sum = FILLED_SLOT;
        for (int end = t + 1; slot != null && end <= size && isRun(t, end, longest); end++) {
          sum += lean * w + (end > closing && !keepsAll ? -WORD_IN_VALUE : valueGain(end - 1));
          int gain = best[w + 1][end] + sum + edgeGain(t, t) + edgeGain(end - 1, end);
          if (best[w + 1][end] >= 0 && gain > best[w][t] && slot.fits(task, t, end)) {
            best[w][t] = Math.max(0, gain);
            took[w][t] = new Span(t, end);
          }
        }
      }
    }
    var spans = new ArrayList<Span>();
    for (int w = 0; w < wording.size(); w++) {
      spans.add(took[w][w == 0 ? 0 : spans.get(w - 1).to()]);
    }
    return best[0][0] < 0 ? Optional.empty() : Optional.of(spans);
  }

  private boolean pairs(Token word, Token asked) {
    return (exact ? word.word().equals(asked.word()) : word.means(asked, recipe.writes()))
        && (!asked.isQuoted() || word.looksLikeValue())
        && (exact || asked.role() != Role.FORMAT || word.role() == Role.FORMAT);
  }

  /** A value stays in one sentence. Only a quotation may be long. */
  private boolean isRun(int from, int to, long longest) {
    return task.get(from).sentence() == task.get(to - 1).sentence()
        && (exact || task.get(from).role() != Role.FORMAT)
        && (to - from <= longest || (task.isOneQuotation(from, to) && !task.cutsQuotation(from)));
  }

  private int valueGain(int at) {
    int plain = task.get(at).isPlainContent() ? WORD_IN_VALUE : WORD_IN_VALUE / 10;
    return task.get(at).looksLikeValue() ? NAME_IN_VALUE : plain;
  }

  /** A value seldom starts or ends with a function word, or inside a quotation. */
  private int edgeGain(int edge, int cut) {
    boolean unlikely = task.cutsQuotation(cut) || !task.get(edge).role().matters(false);
    return unlikely && !exact ? BAD_EDGE : 0;
  }
}
