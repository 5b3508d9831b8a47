package dev.baton.recipe.matching;

/** A meaning that several words share. Opposites differ only in {@code positive}. */
record Sense(String name, boolean positive) {
  static final Sense SHOW = new Sense("show", true);
  static final Sense SEARCH = new Sense("search", true);
  static final Sense CREATE = new Sense("create", true);
  static final Sense NAME = new Sense("name", true);
  static final Sense TEXT = new Sense("text", true);
  static final Sense ABOUT = new Sense("about", true);

  Sense opposite() {
    return new Sense(name, !positive);
  }

  boolean onlyReads() {
    return equals(SHOW) || equals(SEARCH);
  }
}
