package dev.baton.recipe.matching;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The candidates for one task.
 *
 * @param matches one for each recipe, best first; equal scores keep their input order
 * @param ties the recipe to serve and the others that have its wording; empty if none may be served
 * @param sure false if none is served, or one that reads is served although a word differs
 */
public record Ranking<K>(List<Match<K>> matches, List<Match<K>> ties, boolean sure) {
  /** A candidate's id, and the values whose place in the task is clear, by parameter name. */
  public record Match<K>(K id, Map<String, String> values) {}

  public Optional<Match<K>> served() {
    return ties.stream().findFirst();
  }
}
