package dev.baton.recipe.asking;

import dev.baton.protocol.ErrorCode;
import dev.baton.recipe.Envelope;
import dev.baton.recipe.PathScope;
import dev.baton.recipe.StoredRecipe;
import java.util.List;
import java.util.Map;

/** The possible results of {@code ask}. */
public sealed interface Answer {
  /**
   * A recipe matches the task.
   *
   * @param values the values found in the task's text, by parameter name
   * @param byWordsAlone whether matching ran without the embedding model
   */
  record Ok(Envelope envelope, Map<String, String> values, boolean verifyMore, boolean byWordsAlone)
      implements Answer {}

  /** The site has no recipes, even after a crawl. {@code reason} is a clause about the site. */
  record SiteNotSupported(String reason) implements Answer {}

  /** The site has recipes, but none matches. */
  record NoUsefulData(List<Candidate> candidates, boolean byWordsAlone) implements Answer {}

  /** A recipe that may do the task, and the values that the task may give it. */
  record Candidate(StoredRecipe stored, Map<String, String> values) {}

  /** The matching recipe is invalid or quarantined. {@code reason} is a clause about the recipe. */
  record SynthInvalid(String reason) implements Answer {}

  /** Equally good matches exist in several parts of the site. */
  record AmbiguousScope(List<PathScope> options) implements Answer {}

  /** No answer yet. The agent should ask again after {@code retryAfter} seconds. */
  record Outage(ErrorCode code, String reason, long retryAfter) implements Answer {}
}
