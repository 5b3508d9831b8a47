package dev.baton.recipe.matching;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/**
 * Turns evidence into a score, with the weights that the tests' {@code Calibration} prints.
 *
 * @param fit weights for the probability that a candidate is the right one, and not merely the
 *     nearest
 * @param nearness weights that order the candidates that are not served
 */
record Scoring(Map<Feature, Double> fit, Map<Feature, Double> nearness) {
  static final double SURE = 0.6;
  static final double BORDERLINE = 0.5;

  static final Scoring WITH_MODEL = new Scoring(weights(1), weights(3));
  static final Scoring BY_WORDS = new Scoring(weights(2), weights(3));

  /** Keeps the logistic of a nearness away from 0 and 1, where rounding would lose the order. */
  private static final double FLATTENING = 10;

  double of(Evidence evidence) {
    if (!evidence.vetoed()) {
      double chance = logistic(sum(fit, evidence));
      // The weights favour long wordings. A complete match is sure, however few words it has.
      if (evidence.complete()) {
        return SURE + (1 - SURE) * chance;
      }
      if (chance >= BORDERLINE) {
        return chance;
      }
    }
    return BORDERLINE * logistic(sum(nearness, evidence) / FLATTENING);
  }

  private static double sum(Map<Feature, Double> weights, Evidence evidence) {
    double sum = 0;
    for (var weight : weights.entrySet()) {
      sum += weight.getValue() * weight.getKey().valueFor(evidence);
    }
    return sum;
  }

  private static double logistic(double odds) {
    return 1 / (1 + Math.exp(-odds));
  }

  private static Map<Feature, Double> weights(int column) {
    var weights = new EnumMap<Feature, Double>(Feature.class);
    for (String line : Lexicon.lines("weights.txt")) {
      List<String> cells = Lexicon.COMMAS.splitToList(line);
      if (!cells.get(column).equals("-")) {
        weights.put(Feature.valueOf(cells.get(0)), Double.parseDouble(cells.get(column)));
      }
    }
    return weights;
  }
}
