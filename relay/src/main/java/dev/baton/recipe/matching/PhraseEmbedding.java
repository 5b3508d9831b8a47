package dev.baton.recipe.matching;

import java.util.List;
import java.util.stream.IntStream;

/** The model's output for a phrase: a vector for each word in context, and for the whole. */
final class PhraseEmbedding {
  private final List<float[]> words;
  private final double[] norms;
  private final float[] whole;

  PhraseEmbedding(List<float[]> words, float[] whole) {
    this.words = words;
    this.whole = whole;
    norms = words.stream().mapToDouble(word -> Math.sqrt(Vectors.dot(word, word))).toArray();
  }

  /** A much smaller copy, for comparing whole phrases only. */
  PhraseEmbedding withoutWords() {
    return new PhraseEmbedding(List.of(), whole);
  }

  double similarity(PhraseEmbedding other) {
    return Vectors.cosine(whole, other.whole);
  }

  /** Sums the vectors of the given words. Words beyond the model's input limit add nothing. */
  float[] sumOf(IntStream positions) {
    var sum = new float[Vectors.DIMENSIONS];
    positions.filter(at -> at < words.size()).forEach(at -> Vectors.add(sum, words.get(at)));
    return sum;
  }

  double wordSimilarity(int index, PhraseEmbedding other, int otherIndex) {
    if (index >= words.size() || otherIndex >= other.words.size()) {
      return 0;
    }
    double dot = Vectors.dot(words.get(index), other.words.get(otherIndex));
    return dot == 0 ? 0 : dot / (norms[index] * other.norms[otherIndex]);
  }

  int bytes() {
    return (words.size() + 1) * Vectors.DIMENSIONS * Float.BYTES;
  }
}
