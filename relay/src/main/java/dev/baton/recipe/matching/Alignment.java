package dev.baton.recipe.matching;

import dev.baton.recipe.matching.SlottedWording.Slot;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Maps a task's words onto a stored wording: which of them match the wording's words, and which are
 * values.
 *
 * @param anchors for each word of the wording, the position of the matching task word, or {@link
 *     #MISSING}
 * @param verbatim whether the task is the wording with its slots filled in
 */
record Alignment(
    Phrase task,
    SlottedWording template,
    List<Integer> anchors,
    List<Filling> fillings,
    boolean verbatim) {
  static final int MISSING = -1;

  /**
   * The task's words that fill a slot.
   *
   * @param certain false if another span would fit about as well
   */
  record Filling(Slot slot, Span span, boolean certain) {}

  static Alignment of(Phrase task, SlottedWording template) {
    return VerbatimAligner.align(task, template).orElseGet(() -> alignLoosely(task, template));
  }

  Phrase wording() {
    return template.phrase();
  }

  boolean isFound(int inWording) {
    return anchors.get(inWording) != MISSING;
  }

  boolean isValue(int inTask) {
    return fillings.stream().anyMatch(filling -> filling.span().contains(inTask));
  }

  /** The template's content words that the task lacks. */
  IntStream missing() {
    return wording().positions().filter(at -> wording().isContent(at) && !isFound(at));
  }

  /** The task's content words that are neither the template's, nor a value, nor a value's label. */
  IntStream unexplained() {
    return task.positions()
        .filter(at -> task.isContent(at) && !anchors.contains(at) && !isValue(at))
        .filter(
            at ->
                wording().positions().noneMatch(there -> task.hasSameMeaning(at, wording(), there)))
        .filter(at -> fillings.stream().noneMatch(filling -> isLabelOf(at, filling)));
  }

  /** Whether any content word or value of the template is in the same sentence as this word. */
  boolean isInMatchedSentence(int inTask) {
    int sentence = task.get(inTask).sentence();
    return task.positions()
        .filter(at -> task.get(at).sentence() == sentence)
        .anyMatch(at -> (task.isContent(at) && anchors.contains(at)) || isValue(at));
  }

  private boolean isLabelOf(int at, Filling filling) {
    Span span = filling.span();
    return at >= span.from() - 3
        && at <= span.to()
        && (task.isLabel(at) || SlotFit.isNameWord(filling.slot(), task, at));
  }

  private static Alignment alignLoosely(Phrase task, SlottedWording template) {
    Phrase wording = template.phrase();
    var anchors = new Integer[wording.size()];
    Arrays.fill(anchors, MISSING);
    var taken = new boolean[task.size()];
    for (int word : wording.positions().filter(wording::isContent).toArray()) {
      double best = 0;
      for (int at = 0; at < task.size(); at++) {
        double fit =
            wording.hasSameMeaning(word, task, at)
                ? anchorScore(wording, word, task, at, taken[at])
                : 0;
        if (fit > best) {
          best = fit;
          anchors[word] = at;
        }
      }
      if (anchors[word] != MISSING) {
        taken[anchors[word]] = true;
      }
    }
    return new Alignment(
        task, template, List.of(anchors), SlotFiller.of(task, template, taken), false);
  }

  /** Scores a task word as the match of a wording's word. Equal neighbours raise the score. */
  private static double anchorScore(Phrase wording, int word, Phrase task, int at, boolean taken) {
    double fit = wording.get(word).stem().equals(task.get(at).stem()) ? 3 : 2;
    boolean hasMatchingNeighbour = false;
    for (int side : new int[] {-1, 1}) {
      int beside = word + side;
      int there = at + side;
      if (beside >= 0
          && there >= 0
          && beside < wording.size()
          && there < task.size()
          && wording.hasSameMeaning(beside, task, there)) {
        fit += 1;
        hasMatchingNeighbour |= task.get(there).quote() == task.get(at).quote();
      }
    }
    if (task.get(at).isQuoted() && !wording.get(word).isQuoted() && !hasMatchingNeighbour) {
      return 0;
    }
    if (task.get(at).looksLikeValue() && !wording.get(word).looksLikeValue()) {
      fit -= 2;
    }
    return taken ? fit / 10 : fit;
  }
}
