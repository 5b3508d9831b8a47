package dev.baton.recipe.matching;

import java.util.Map;

/**
 * How well one candidate matches a task.
 *
 * @param score from 0 to 1
 * @param values the values whose place in the task's text is clear, by parameter name
 */
public record Match<K>(Candidate<K> candidate, double score, Map<String, String> values) {
  public K id() {
    return candidate.id();
  }
}
