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

  /** Zero if either has no length. */
  static double cosine(float[] one, float[] other) {
    float dot = 0;
    float oneSquared = 0;
    float otherSquared = 0;
    for (int i = 0; i < DIMENSIONS; i++) {
      dot += one[i] * other[i];
      oneSquared += one[i] * one[i];
      otherSquared += other[i] * other[i];
    }
    return dot == 0 ? 0 : dot / Math.sqrt((double) oneSquared * otherSquared);
  }
}
