package dev.baton.recipe.matching;

import static dev.baton.recipe.matching.Feature.BIAS;
import static dev.baton.recipe.matching.Feature.LEAD;
import static dev.baton.recipe.matching.Feature.MEANING_EXPLAINED;
import static dev.baton.recipe.matching.Feature.MEANING_FOUND;
import static dev.baton.recipe.matching.Feature.MEANING_IN_CONTEXT;
import static dev.baton.recipe.matching.Feature.MEANING_OF_GIST;
import static dev.baton.recipe.matching.Feature.NONE_MISSING;
import static dev.baton.recipe.matching.Feature.PAIRS_FOUND;
import static dev.baton.recipe.matching.Feature.SAME_CHANGE;
import static dev.baton.recipe.matching.Feature.SAME_KIND;
import static dev.baton.recipe.matching.Feature.SENTENCES_UNEXPLAINED;
import static dev.baton.recipe.matching.Feature.SHARE_EXPLAINED;
import static dev.baton.recipe.matching.Feature.SHARE_FOUND;
import static dev.baton.recipe.matching.Feature.SLOTS_EMPTY;
import static dev.baton.recipe.matching.Feature.VALUES_UNEXPLAINED;
import static dev.baton.recipe.matching.Feature.VERBATIM;
import static dev.baton.recipe.matching.Feature.WORDS_FOUND;
import static dev.baton.recipe.matching.Feature.WORDS_MISSING;
import static dev.baton.recipe.matching.Feature.WORDS_UNEXPLAINED;
import static dev.baton.recipe.matching.Feature.WORST_MISMATCH;

import dev.baton.recipe.matching.evaluation.Figures;
import dev.baton.recipe.matching.evaluation.Inputs;
import dev.baton.recipe.matching.evaluation.Trial;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Fits and prints {@code weights.txt}. The arguments are a file of tasks, one of template groups
 * and one of paraphrases. Prints leave-one-site-out metrics to standard error.
 */
final class Calibration {
  private static final int SPLITS = 20;

  /**
   * The highest allowed percentage of served tasks that have no recipe. Below the target of 5, to
   * allow for other sites.
   */
  private static final double MAX_ABSENT_SERVED = 4.5;

  private static final List<Feature> BY_WORDS =
      List.of(
          BIAS,
          VERBATIM,
          SAME_CHANGE,
          WORDS_FOUND,
          PAIRS_FOUND,
          WORDS_MISSING,
          NONE_MISSING,
          SHARE_EXPLAINED,
          WORDS_UNEXPLAINED,
          SENTENCES_UNEXPLAINED,
          SLOTS_EMPTY);
  private static final List<Feature> WITH_MODEL =
      Stream.concat(BY_WORDS.stream(), Stream.of(WORST_MISMATCH, LEAD)).toList();
  private static final List<Feature> NEARNESS =
      List.of(
          SAME_KIND,
          SHARE_FOUND,
          PAIRS_FOUND,
          VALUES_UNEXPLAINED,
          SENTENCES_UNEXPLAINED,
          MEANING_OF_GIST,
          MEANING_IN_CONTEXT,
          MEANING_FOUND,
          MEANING_EXPLAINED);

  private final List<Trial> trials;
  private final Matcher matcher;
  private final Map<List<String>, Ranker> rankers = new HashMap<>();

  private Calibration(List<Trial> trials, Matcher matcher) {
    this.trials = trials;
    this.matcher = matcher;
  }

  public static void main(String[] args) {
    List<Trial> trials =
        Trial.all(
            Inputs.tasks(Path.of(args[0])),
            Inputs.paraphrases(Path.of(args[2])),
            Inputs.groups(Path.of(args[1])),
            SPLITS);
    try (var matcher = Matcher.withModel()) {
      matcher.model().join();
      Scoring withModel = new Calibration(trials, matcher).calibrate(WITH_MODEL);
      Scoring byWords = new Calibration(trials, Matcher.withoutModel("")).calibrate(BY_WORDS);
      System.out.println(
          "# Printed by Calibration: feature, fit, fit without the model, nearness.");
      for (Feature feature : Feature.values()) {
        System.out.println(
            String.join(
                ", ",
                feature.name(),
                cell(withModel.fit(), feature),
                cell(byWords.fit(), feature),
                cell(withModel.nearness(), feature)));
      }
    }
  }

  private static String cell(Map<Feature, Double> weights, Feature feature) {
    return weights.containsKey(feature)
        ? String.format(Locale.ROOT, "%.2f", weights.get(feature))
        : "-";
  }

  /** Finds the highest bias that keeps within {@link #MAX_ABSENT_SERVED} on held-out sites. */
  private Scoring calibrate(List<Feature> features) {
    var withoutSite = new HashMap<String, Scoring>();
    for (Trial trial : trials) {
      withoutSite.computeIfAbsent(
          trial.split().site(), site -> fit(features, one -> !one.split().site().equals(site)));
    }
    double low = -4;
    double high = 4;
    while (high - low > 0.05) {
      double shift = (low + high) / 2;
      if (figures(withoutSite, shift).stream()
          .allMatch(row -> (double) row.get("absent_served") <= MAX_ABSENT_SERVED)) {
        low = shift;
      } else {
        high = shift;
      }
    }
    figures(withoutSite, low).forEach(System.err::println);
    return shifted(fit(features, trial -> true), low);
  }

  private List<Map<String, Object>> figures(Map<String, Scoring> bySite, double shift) {
    var figures = new Figures();
    for (Trial trial : trials) {
      Scoring scoring = shifted(bySite.get(trial.split().site()), shift);
      figures.add(trial, ranker(trial).rank(trial.split().stored(), scoring));
    }
    return figures.rows("merged");
  }

  private Scoring fit(List<Feature> features, Predicate<Trial> counts) {
    var fit = new Logit(features, true);
    var nearness = new Logit(NEARNESS, false);
    for (Trial trial : trials.stream().filter(counts).toList()) {
      List<Candidate<String>> stored = trial.split().stored();
      List<Boolean> right = stored.stream().map(one -> one.id().equals(trial.group())).toList();
      if (trial.kind() != Trial.Kind.PARAPHRASE) {
        fit.add(ranker(trial).evidence(stored), right);
      } else if (trial.isPresent()) {
        nearness.add(ranker(trial).evidence(stored), right);
      }
    }
    return new Scoring(fit.weights(0.004), nearness.weights(0.001));
  }

  private Ranker ranker(Trial trial) {
    String site = trial.split().site();
    return rankers.computeIfAbsent(
        List.of(site, trial.task()), first -> matcher.ranker(trial.task(), site));
  }

  private static Scoring shifted(Scoring scoring, double shift) {
    var fit = new EnumMap<>(scoring.fit());
    fit.merge(BIAS, shift, Double::sum);
    return new Scoring(fit, scoring.nearness());
  }
}
