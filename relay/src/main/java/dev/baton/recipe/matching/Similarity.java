package dev.baton.recipe.matching;

import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * The embedding similarity of a task and a wording, with values left out. Each measure is based on
 * cosines.
 *
 * @param gist of the two texts, each embedded without its values
 * @param inContext of their plain words, each text embedded whole
 * @param found the mean similarity of each word of the wording to its nearest task word
 * @param explained the mean similarity of each plain task word to its nearest word of the wording
 * @param worstMismatch the largest distance from an unmatched task word to the wording
 */
record Similarity(
    double gist, double inContext, double found, double explained, double worstMismatch) {
  static final Similarity UNKNOWN = new Similarity(0, 0, 0, 0, 0);

  /** The embeddings of a text: whole, and without the words that look like values (the gist). */
  record Embedded(PhraseEmbedding words, PhraseEmbedding gist) {}

  static Similarity of(
      Alignment alignment, WordWeights wordWeights, Embedded asked, Embedded stored) {
    Phrase task = alignment.task();
    Phrase wording = alignment.wording();
    var toTask = new double[wording.size()];
    var toWording = new double[task.size()];
    int[] content = task.content().toArray();
    for (int word = 0; word < wording.size(); word++) {
      if (wording.isContent(word) || wording.get(word).isSlot() || wording.isVerb(word)) {
        for (int at : content) {
          double similarity = stored.words().wordSimilarity(word, asked.words(), at);
          toTask[word] = Math.max(toTask[word], alignment.isFound(word) ? 1 : similarity);
          toWording[at] = Math.max(toWording[at], similarity);
        }
      }
    }
    return new Similarity(
        asked.gist().similarity(stored.gist()),
        Vectors.cosine(
            asked.words().sumOf(plain(task, task.positions())),
            stored.words().sumOf(wording.positions().filter(word -> !wording.get(word).isSlot()))),
        mean(toTask, wording.content(), wordWeights::inWording),
        mean(toWording, plain(task, task.content()), wordWeights::inTask),
        plain(task, alignment.unexplained())
            .filter(at -> task.get(at).sentence() == 0 || alignment.isInMatchedSentence(at))
            .mapToDouble(at -> wordWeights.inTask(at) * (1 - toWording[at]))
            .max()
            .orElse(0));
  }

  double overall() {
    return (gist + inContext + found + explained) / 4;
  }

  private static IntStream plain(Phrase task, IntStream positions) {
    return positions.filter(at -> !task.get(at).looksLikeValue());
  }

  /** A smoothed weighted mean, which is one third if there are no words. */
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
