package dev.baton.recipe.matching;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Turns evidence into a score, with the weights that the tests' {@code Calibration} prints. */
final class Scoring {
  static final double SURE = 0.6;
  static final double BORDERLINE = 0.5;

  private static final Map<Feature, Double> WITH_MODEL = weights(1);
  private static final Map<Feature, Double> BY_WORDS = weights(2);

  private Scoring() {}

  static double of(Evidence evidence) {
    Map<Feature, Double> weights = evidence.meanings().isPresent() ? WITH_MODEL : BY_WORDS;
    double odds =
        weights.entrySet().stream()
            .mapToDouble(weight -> weight.getValue() * weight.getKey().in(evidence))
            .sum();
    double chance = 1 / (1 + Math.exp(-odds));
    if (evidence.objection().isEmpty()) {
      // The weights favour long wordings. A complete match is sure, however few words it has.
      if (evidence.isComplete()) {
        return SURE + (1 - SURE) * chance;
      }
      if (chance >= BORDERLINE) {
        return chance;
      }
    }
    return BORDERLINE * Math.max(0, nearness(evidence, chance));
  }

  /** Orders what is not served. The model is poor at refusing, but good at this. Below 1. */
  private static double nearness(Evidence evidence, double chance) {
    return 0.25 * evidence.meaning()
        + 0.3 * evidence.meaningWithoutNames()
        + 0.2 * evidence.meaningFound()
        + 0.1 * evidence.shareFound()
        + 0.1 * chance
        + (evidence.objection().filter(Objection.OTHER_ACT::equals).isPresent() ? 0 : 0.04);
  }

  private static Map<Feature, Double> weights(int column) {
    var weights = new EnumMap<Feature, Double>(Feature.class);
    for (String line : Lexicon.lines("weights.txt")) {
      List<String> cells = Lexicon.COMMAS.splitToList(line);
      weights.put(Feature.valueOf(cells.get(0)), Double.parseDouble(cells.get(column)));
    }
    return weights;
  }
}
