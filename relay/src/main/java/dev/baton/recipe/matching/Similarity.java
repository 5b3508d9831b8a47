package dev.baton.recipe.matching;

import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * How near a task and a wording are to the model, with values left out. Each measure is a cosine.
 *
 * @param gist of the two texts, each embedded without its values
 * @param inContext of their plain words, each text embedded whole
 * @param found how near the task comes to each word of the wording, on average
 * @param explained how near the wording comes to each plain word of the task, on average
 * @param strangest how far the wording stays from the task's least explained word
 */
record Similarity(double gist, double inContext, double found, double explained, double strangest) {
  static final Similarity UNKNOWN = new Similarity(0, 0, 0, 0, 0);

  /** What the model makes of a text, and of that text without what looks like a value. */
  record Embedded(PhraseEmbedding words, PhraseEmbedding gist) {}

  static Similarity of(Alignment alignment, WordWeights weighing, Embedded asked, Embedded stored) {
    Phrase task = alignment.task();
    Phrase wording = alignment.wording();
    var toTask = new double[wording.size()];
    var toWording = new double[task.size()];
    int[] content = task.content().toArray();
    for (int word = 0; word < wording.size(); word++) {
      if (wording.isContent(word) || wording.get(word).isSlot() || wording.isVerb(word)) {
        for (int at : content) {
          double likeness = stored.words().likeness(word, asked.words(), at);
          toTask[word] = Math.max(toTask[word], alignment.isFound(word) ? 1 : likeness);
          toWording[at] = Math.max(toWording[at], likeness);
        }
      }
    }
    return new Similarity(
        asked.gist().likeness(stored.gist()),
        Vectors.cosine(
            asked.words().of(plain(task, task.positions())),
            stored.words().of(wording.positions().filter(word -> !wording.get(word).isSlot()))),
        mean(toTask, wording.content(), weighing::inWording),
        mean(toWording, plain(task, task.content()), weighing::inTask),
        plain(task, alignment.unexplained())
            .filter(at -> task.get(at).sentence() == 0 || alignment.isInMatchedSentence(at))
            .mapToDouble(at -> weighing.inTask(at) * (1 - toWording[at]))
            .max()
            .orElse(0));
  }

  double overall() {
    return (gist + inContext + found + explained) / 4;
  }

  private static IntStream plain(Phrase task, IntStream positions) {
    return positions.filter(at -> !task.get(at).looksLikeValue());
  }

  /** With no words to go by, a third. */
  private static double mean(double[] values, IntStream positions, IntToDoubleFunction weight) {
    double sum = 0.1;
    double weights = 0.3;
    for (int at : positions.toArray()) {
      sum += weight.applyAsDouble(at) * values[at];
      weights += weight.applyAsDouble(at);
    }
    return sum / weights;
  }
}
