package dev.baton.recipe.matching;

/** Whether the best match may be served. */
public enum Confidence {
  SURE,
  /** Served with a warning. Never used for a recipe that writes. */
  BORDERLINE,
  NONE
}
