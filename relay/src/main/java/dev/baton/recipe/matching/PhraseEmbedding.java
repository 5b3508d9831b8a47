package dev.baton.recipe.matching;

import java.util.List;
import java.util.stream.IntStream;

/** The model's output for a phrase: a vector for each word in context, and for the whole. */
final class PhraseEmbedding {
  private final List<float[]> words;
  private final double[] lengths;
  private final float[] whole;

  PhraseEmbedding(List<float[]> words, float[] whole) {
    this.words = words;
    this.whole = whole;
    lengths = words.stream().mapToDouble(word -> Math.sqrt(Vectors.dot(word, word))).toArray();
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

  double similarity(int at, PhraseEmbedding other, int there) {
    if (at >= words.size() || there >= other.words.size()) {
      return 0;
    }
    double dot = Vectors.dot(words.get(at), other.words.get(there));
    return dot == 0 ? 0 : dot / (lengths[at] * other.lengths[there]);
  }

  int bytes() {
    return (words.size() + 1) * Vectors.DIMENSIONS * Float.BYTES;
  }
}
