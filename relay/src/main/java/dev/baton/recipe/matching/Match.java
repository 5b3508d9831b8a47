package dev.baton.recipe.matching;

import java.util.Map;

/**
 * How well one candidate fits a task.
 *
 * @param score from 0 to 1
 * @param values by parameter name, those that the task's wording gives away
 */
public record Match<K>(Candidate<K> candidate, double score, Map<String, String> values) {
  public K id() {
    return candidate.id();
  }
}
