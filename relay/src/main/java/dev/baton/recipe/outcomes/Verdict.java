package dev.baton.recipe.outcomes;

/**
 * What the relay observed of one use of a recipe. If journals disagree, the earlier constant wins.
 * The names are stored in the database.
 */
public enum Verdict {
  /** Every step was taken, and the last page was the expected one. */
  WORKED,
  /** The run failed, and the recipe is at fault. */
  BROKE,
  /** The run failed, perhaps because of its inputs. Counts only if the agent reports failure. */
  DOUBTFUL,
  /** The site refused the inputs, or has no entry for them. Never counts against the recipe. */
  REFUSED,
  /** A sign-in page, a CAPTCHA, an outage or the person stopped the run. */
  BLOCKED,
  /** The recipe was not followed to its end through this relay. */
  UNSEEN
}
