package dev.baton.recipe.matching;

import java.util.BitSet;
import java.util.Optional;
import java.util.function.IntPredicate;

/** How near a wording is to a task, for ordering the candidates. */
record Score(Comparison pair, boolean ruledOut, double points) {
  private static final double WORDING_IN_TASK = 8;
  private static final double TASK_IN_WORDING = 7;
  private static final double SHARED_WORD = 0.35;
  private static final double DIFFERENCE = -0.15;

  static Score of(
      Comparison pair, boolean ruledOut, Optional<Embedding> asked, Optional<Embedding> stored) {
    // A task's values say nothing about which recipe it means.
    IntPredicate ownWord = t -> pair.explained.get(t) || !pair.task.get(t).looksLikeValue();
    return new Score(
        pair,
        ruledOut,
        WORDING_IN_TASK
                * coverage(
                    pair.wording, w -> !pair.wording.get(w).isSlot(), pair.found, stored, asked)
            + TASK_IN_WORDING * coverage(pair.task, ownWord, pair.explained, asked, stored)
            + SHARED_WORD * pair.explained.cardinality()
            + DIFFERENCE * pair.differences());
  }

  /** Exact matches come first, then other complete ones, each by the words that they share. */
  double order() {
    return points + (isSure() ? (pair.exact ? 1e8 : 1e4) * (1 + pair.sharedWords()) : 0);
  }

  /** From 0 to 1. */
  double fraction() {
    return isSure() ? 1 : 1 / (1 + Math.exp(WORDING_IN_TASK - points));
  }

  /** Ignores case, punctuation and the names of slots. */
  boolean hasSameWording(Score other) {
    return pair.wording.shape().equals(other.pair.wording.shape());
  }

  private boolean isSure() {
    return !ruledOut && pair.isComplete();
  }

  /**
   * The mean similarity of a text's content words to their nearest word in the other text. Without
   * the model, the share of them that the other text has.
   */
  private static double coverage(
      Phrase text,
      IntPredicate counts,
      BitSet shared,
      Optional<Embedding> own,
      Optional<Embedding> other) {
    return text.positions()
        .filter(at -> text.get(at).role().matters(false) && counts.test(at))
        .mapToDouble(
            at ->
                own.flatMap(words -> other.map(others -> words.nearest(at, others)))
                    .orElse(shared.get(at) ? 1.0 : 0.0))
        .average()
        .orElse(0);
  }
}
