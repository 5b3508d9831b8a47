package dev.baton.cli;

import static java.util.Comparator.comparingInt;

import java.util.Collection;
import java.util.Optional;

/** Suggests a correction for a mistyped word. picocli's own would suggest "restore" for "sevre". */
final class TypoSuggestions {
  private static final int MAX_EDIT_DISTANCE = 2;

  private TypoSuggestions() {}

  static Optional<String> findClosest(String typed, Collection<String> words) {
    int allowed = Math.min(MAX_EDIT_DISTANCE, typed.length() / 2);
    return words.stream()
        .filter(word -> editDistance(typed, word) <= allowed)
        .min(comparingInt(word -> editDistance(typed, word)));
  }

  /** The Levenshtein distance. */
  private static int editDistance(String typed, String word) {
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
