package dev.baton.recipe.matching;

import java.util.List;
import java.util.Optional;

/**
 * The candidates for one task, in order of score.
 *
 * @param matches best first; equal scores keep their input order
 * @param confidence the confidence in the first match
 * @param ties the first match and those with nearly its score, all good enough to be served; empty
 *     when the confidence is {@link Confidence#NONE}
 */
public record Ranking<K>(List<Match<K>> matches, Confidence confidence, List<Match<K>> ties) {
  private static final double TIE_MARGIN = 0.01;

  static <K> Ranking<K> of(List<Match<K>> bestFirst) {
    if (bestFirst.isEmpty() || Confidence.of(bestFirst.get(0)) == Confidence.NONE) {
      return new Ranking<>(bestFirst, Confidence.NONE, List.of());
    }
    Match<K> best = bestFirst.get(0);
    return new Ranking<>(
        bestFirst,
        Confidence.of(best),
        bestFirst.stream()
            .filter(match -> match.score() >= best.score() - TIE_MARGIN)
            .filter(match -> Confidence.of(match) != Confidence.NONE)
            .toList());
  }

  public Optional<Match<K>> served() {
    return ties.stream().findFirst();
  }

  public List<Match<K>> nearest(int count) {
    return matches.subList(0, Math.min(count, matches.size()));
  }
}
