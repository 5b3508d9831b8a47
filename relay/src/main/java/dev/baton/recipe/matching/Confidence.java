package dev.baton.recipe.matching;

/** Whether the best match may be served. */
public enum Confidence {
  SURE,
  /** To be served with a warning. Never the verdict on a recipe that writes. */
  BORDERLINE,
  NONE;

  static Confidence on(Match<?> match) {
    if (match.score() >= Scoring.SURE) {
      return SURE;
    }
    return match.score() >= Scoring.BORDERLINE && !match.candidate().writes() ? BORDERLINE : NONE;
  }
}
