package dev.baton.cli;

import static java.util.Comparator.comparingInt;

import java.util.Collection;
import java.util.Optional;

/** What a mistyped word was meant to be. picocli's own guess answers "sevre" with "restore". */
final class TypoSuggestions {
  private static final int MAX_SLIPS = 2;

  private TypoSuggestions() {}

  static Optional<String> findClosest(String typed, Collection<String> words) {
    int allowed = Math.min(MAX_SLIPS, typed.length() / 2);
    return words.stream()
        .filter(word -> slips(typed, word) <= allowed)
        .min(comparingInt(word -> slips(typed, word)));
  }

  /** The Levenshtein distance. */
  private static int slips(String typed, String word) {
    int[][] cost = new int[typed.length() + 1][word.length() + 1];
    for (int i = 0; i <= typed.length(); i++) {
      for (int j = 0; j <= word.length(); j++) {
        if (i == 0 || j == 0) {
          cost[i][j] = i + j;
        } else {
          int changed = cost[i - 1][j - 1] + (typed.charAt(i - 1) == word.charAt(j - 1) ? 0 : 1);
          cost[i][j] = Math.min(changed, 1 + Math.min(cost[i - 1][j], cost[i][j - 1]));
        }
      }
    }
    return cost[typed.length()][word.length()];
  }
}
