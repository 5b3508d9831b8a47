package dev.baton.recipe;

import com.google.common.base.Ascii;

/** How far a recipe can be trusted. */
public enum RecipeHealth {
  /** Not yet seen to work. */
  UNPROVEN,
  PROVEN,
  /** Failed since it last worked, or has not worked for a long time. */
  STALE,
  /** Repaired, and not yet seen to work since. The name is stored and exported. */
  MENDED,
  /** Never served, until a new version replaces it. */
  QUARANTINED;

  @Override
  public String toString() {
    return Ascii.toLowerCase(name());
  }
}
