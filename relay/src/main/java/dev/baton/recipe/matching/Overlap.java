package dev.baton.recipe.matching;

import java.util.function.IntToDoubleFunction;

/**
 * Word-level overlap between a task and a wording. Words are counted by their {@link WordWeights}.
 *
 * @param found the wording's words that the task has
 * @param missing the wording's words that the task lacks
 * @param unexplained the task's unmatched plain words, in sentences that match
 * @param unexplainedValues the task's unmatched names and numbers, in those sentences
 * @param unexplainedElsewhere the unmatched words in the task's other sentences
 * @param pairs the share of the wording's adjacent word pairs, function words included, that the
 *     task has too
 * @param emptySlots the share of slots that the task leaves empty
 */
record Overlap(
    double found,
    double missing,
    double unexplained,
    double unexplainedValues,
    double unexplainedElsewhere,
    double pairs,
    double emptySlots) {

  static Overlap of(Alignment alignment, WordWeights weights) {
    Phrase task = alignment.task();
    IntToDoubleFunction stored = weights::inWording;
    double plain = 0;
    double values = 0;
    double elsewhere = 0;
    for (int at : alignment.unexplained().toArray()) {
      if (task.get(at).sentence() > 0 && !alignment.isInMatchedSentence(at)) {
        elsewhere += weights.inTask(at);
      } else if (task.get(at).looksLikeValue()) {
        values += weights.inTask(at);
      } else {
        plain += weights.inTask(at);
      }
    }
    return new Overlap(
        alignment.wording().content().filter(alignment::isFound).mapToDouble(stored).sum(),
        alignment.missing().mapToDouble(stored).sum(),
        plain,
        values,
        elsewhere,
        pairs(task, alignment.wording()),
        emptySlots(alignment));
  }

  double shareFound() {
    return (found + 0.25) / (found + missing + 0.5);
  }

  double shareExplained() {
    return (found + 0.25) / (found + unexplained + unexplainedValues + 0.5);
  }

  private static double pairs(Phrase task, Phrase wording) {
    int pairs = 0;
    int found = 0;
    for (int word = 1; word < wording.size(); word++) {
      if (!wording.get(word).isSlot() && !wording.get(word - 1).isSlot()) {
        pairs++;
        for (int at = 1; at < task.size(); at++) {
          if (wording.hasSameMeaning(word, task, at)
              && wording.hasSameMeaning(word - 1, task, at - 1)) {
            found++;
            break;
          }
        }
      }
    }
    return found / (pairs + 1.0);
  }

  private static double emptySlots(Alignment alignment) {
    long placed =
        alignment.template().slots().stream().filter(SlottedWording.Slot::isPlaced).count();
    long filled =
        alignment.fillings().stream().filter(filling -> filling.slot().isPlaced()).count();
    return (placed - filled) / (placed + 1.0);
  }
}
