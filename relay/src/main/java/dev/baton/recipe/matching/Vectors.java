package dev.baton.recipe.matching;

/** Arithmetic on embeddings. */
final class Vectors {
  static final int DIMENSIONS = 384;

  private Vectors() {}

  static void add(float[] sum, float[] vector) {
    for (int i = 0; i < DIMENSIONS; i++) {
      sum[i] += vector[i];
    }
  }

  /** Returns zero if either vector is zero. */
  static double cosine(float[] one, float[] other) {
    double dot = dot(one, other);
    return dot == 0 ? 0 : dot / Math.sqrt(dot(one, one) * dot(other, other));
  }

  /** Uses four independent sums, so that the processor can overlap the additions. */
  static double dot(float[] one, float[] other) {
    float a = 0;
    float b = 0;
    float c = 0;
    float d = 0;
    for (int i = 0; i < DIMENSIONS; i += 4) {
      a += one[i] * other[i];
      b += one[i + 1] * other[i + 1];
      c += one[i + 2] * other[i + 2];
      d += one[i + 3] * other[i + 3];
    }
    return a + b + c + d;
  }
}
