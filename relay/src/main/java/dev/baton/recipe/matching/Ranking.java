package dev.baton.recipe.matching;

import java.util.List;
import java.util.Optional;

/**
 * The candidates for one task, in order of score.
 *
 * @param matches each recipe's best wording, best first; equal scores keep their input order
 * @param confidence the confidence in the first match
 * @param ties the first match and the other recipes that have its wording; empty when the
 *     confidence is {@link Confidence#NONE}
 */
public record Ranking<K>(List<Match<K>> matches, Confidence confidence, List<Match<K>> ties) {
  public Optional<Match<K>> served() {
    return ties.stream().findFirst();
  }
}
