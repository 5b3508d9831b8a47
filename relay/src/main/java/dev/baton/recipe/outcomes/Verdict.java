package dev.baton.recipe.outcomes;

/** What the relay saw of one use of a recipe. Of two sightings, the earlier constant counts. */
public enum Verdict {
  /** Every step was taken, and the last page was the expected one. */
  WORKED,
  /** It failed, and the recipe is to blame. */
  BROKE,
  /** It failed, perhaps only because of its inputs. It is confirmed if the agent says so too. */
  DOUBTFUL,
  /** A wall, an outage or the person stopped it. */
  BLOCKED,
  /** It was not followed to its end through this relay. */
  UNSEEN
}
