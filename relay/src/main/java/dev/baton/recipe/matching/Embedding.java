package dev.baton.recipe.matching;

import java.util.List;

/** The meaning of a text, and of each word in its context, as unit vectors. */
final class Embedding {
  static final int DIMENSIONS = 384;

  private final float[] whole;

  /** Shorter than the text if the model's input was cut. */
  private final List<float[]> words;

  Embedding(float[] whole, List<float[]> words) {
    this.whole = whole;
    this.words = words;
  }

  int bytes() {
    return (1 + words.size()) * DIMENSIONS * Float.BYTES;
  }

  double similarity(Embedding other) {
    return dot(whole, other.whole);
  }

  /** The similarity of one word to the other text's nearest word. */
  double nearest(int word, Embedding other) {
    return word >= words.size()
        ? 0
        : other.words.stream().mapToDouble(one -> dot(words.get(word), one)).max().orElse(0);
  }

  static double dot(float[] one, float[] other) {
    float sum = 0;
    for (int i = 0; i < DIMENSIONS; i++) {
      sum += one[i] * other[i];
    }
    return sum;
  }
}
