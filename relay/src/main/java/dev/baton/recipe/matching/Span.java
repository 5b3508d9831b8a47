package dev.baton.recipe.matching;

/** The words of a task from one position up to, and not including, another. */
record Span(int from, int to) {
  boolean contains(int at) {
    return at >= from && at < to;
  }

  boolean overlaps(Span other) {
    return from < other.to && other.from < to;
  }
}
