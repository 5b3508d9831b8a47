package dev.baton.recipe;

import com.google.common.base.Ascii;

/** How far a recipe can be trusted. */
public enum RecipeHealth {
  /** Not yet seen to work. */
  UNPROVEN,
  PROVEN,
  /** Failed, or may have failed, since it last worked. Still served. */
  STALE,
  /** Repaired, and not yet seen to work since. Do not rename: it is in the database and exports. */
  MENDED,
  /** Never served, until a new version replaces it. */
  QUARANTINED;

  @Override
  public String toString() {
    return Ascii.toLowerCase(name());
  }
}
