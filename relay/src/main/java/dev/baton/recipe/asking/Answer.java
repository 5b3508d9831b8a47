package dev.baton.recipe.asking;

import dev.baton.protocol.ErrorCode;
import dev.baton.recipe.Envelope;
import dev.baton.recipe.PathScope;
import dev.baton.recipe.StoredRecipe;
import java.util.List;
import java.util.Map;

/** What {@code ask} can say. */
public sealed interface Answer {
  /**
   * A recipe fits.
   *
   * @param values by parameter, those that the task gave away
   * @param byWordsAlone whether matching had to do without its model
   */
  record Ok(Envelope envelope, Map<String, String> values, boolean verifyMore, boolean byWordsAlone)
      implements Answer {}

  /** Nothing is known or can be learned. {@code reason} is a clause about the site. */
  record SiteNotSupported(String reason) implements Answer {}

  /** The site is known and nothing fits. */
  record NoUsefulData(List<StoredRecipe> candidates, boolean byWordsAlone) implements Answer {}

  /** The recipe that fits may not be served. {@code reason} is a clause about it. */
  record SynthInvalid(String reason) implements Answer {}

  /** Close matches lie in several parts of the site. */
  record AmbiguousScope(List<PathScope> options) implements Answer {}

  /** No answer yet. The same question after {@code retryAfter} seconds gets one. */
  record Outage(ErrorCode code, String reason, long retryAfter) implements Answer {}
}
