package dev.baton.recipe.matching;

import java.util.List;
import java.util.stream.IntStream;

/** What the model makes of a phrase: a vector for each of its words, in their context. */
final class Meaning {
  private final List<float[]> words;
  private final float[] whole;

  Meaning(List<float[]> words, float[] whole) {
    this.words = words;
    this.whole = whole;
  }

  float[] whole() {
    return whole;
  }

  /** The meaning of some of the words. Those past the model's reach add nothing. */
  float[] of(IntStream positions) {
    var sum = new float[Vectors.DIMENSIONS];
    positions.filter(at -> at < words.size()).forEach(at -> Vectors.add(sum, words.get(at)));
    return sum;
  }

  double likeness(int at, Meaning other, int there) {
    return at < words.size() && there < other.words.size()
        ? Vectors.cosine(words.get(at), other.words.get(there))
        : 0;
  }

  int bytes() {
    return (words.size() + 1) * Vectors.DIMENSIONS * Float.BYTES;
  }
}
