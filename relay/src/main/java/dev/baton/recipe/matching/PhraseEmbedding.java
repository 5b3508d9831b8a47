package dev.baton.recipe.matching;

import java.util.List;
import java.util.stream.IntStream;

/** What the model makes of a phrase: a vector for each of its words, in their context. */
final class PhraseEmbedding {
  private final List<float[]> words;
  private final double[] lengths;
  private final float[] whole;

  PhraseEmbedding(List<float[]> words, float[] whole) {
    this.words = words;
    this.whole = whole;
    lengths = words.stream().mapToDouble(word -> Math.sqrt(Vectors.dot(word, word))).toArray();
  }

  /** Far smaller, for where only the whole is compared. */
  PhraseEmbedding withoutWords() {
    return new PhraseEmbedding(List.of(), whole);
  }

  double likeness(PhraseEmbedding other) {
    return Vectors.cosine(whole, other.whole);
  }

  /** The meaning of some of the words. Those past the model's reach add nothing. */
  float[] of(IntStream positions) {
    var sum = new float[Vectors.DIMENSIONS];
    positions.filter(at -> at < words.size()).forEach(at -> Vectors.add(sum, words.get(at)));
    return sum;
  }

  double likeness(int at, PhraseEmbedding other, int there) {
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
