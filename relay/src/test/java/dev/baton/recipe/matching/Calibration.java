package dev.baton.recipe.matching;

import com.google.common.primitives.ImmutableDoubleArray;
import dev.baton.recipe.matching.evaluation.Example;
import dev.baton.recipe.matching.evaluation.Groups;
import dev.baton.recipe.matching.evaluation.Inputs;
import dev.baton.recipe.matching.evaluation.Split;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/**
 * Prints {@code weights.txt} for a file of tasks and one of merged templates: a logit over each
 * task's candidates and "none". On standard error are the figures of weights fitted without the
 * site that they are tried on, for several shifts of the bias.
 */
@SuppressWarnings("EnumOrdinal") // Features index the vectors of one run.
final class Calibration {
  private static final int FEATURES = Feature.values().length;

  private record Option(
      ImmutableDoubleArray x, boolean right, boolean writes, boolean objected, boolean complete) {
    double odds(double[] weights) {
      double odds = 0;
      for (int f = 0; f < FEATURES; f++) {
        odds += weights[f] * x.get(f);
      }
      return odds;
    }

    double score(double[] weights, double shift) {
      double chance = 1 / (1 + Math.exp(-odds(weights) - shift));
      return objected ? 0 : complete ? Scoring.SURE + (1 - Scoring.SURE) * chance : chance;
    }
  }

  private record Case(String site, boolean reworded, boolean present, List<Option> options) {}

  private Calibration() {}

  public static void main(String[] args) {
    Groups groups = Inputs.groups(Path.of(args[1]));
    List<Split> splits = Split.of(Inputs.tasks(Path.of(args[0])), groups, 4);
    List<Case> cases;
    try (var model = new Model(Embedder::new)) {
      model.await(Duration.ofMinutes(5));
      cases = splits.parallelStream().flatMap(s -> cases(s, groups, model).stream()).toList();
    }
    double[] withModel = calibrate(cases, FEATURES);
    double[] byWords = calibrate(cases, Feature.MEANING.ordinal());
    System.out.println("# Printed by Calibration: feature, weight with the model, weight without.");
    for (Feature f : Feature.values()) {
      System.out.printf(
          Locale.ROOT, "%s, %.2f, %.2f%n", f, withModel[f.ordinal()], byWords[f.ordinal()]);
    }
  }

  private static List<Case> cases(Split split, Groups groups, Model model) {
    var templates =
        split.stored().stream().map(c -> Template.of(c.wording(), c.parameters())).toList();
    var cases = new ArrayList<Case>();
    for (Example example : split.asked()) {
      String group = groups.of(example);
      for (boolean reworded : List.of(false, true)) {
        var question =
            new Question(Phrase.ofTask(reworded ? example.reworded() : example.intent()), model);
        var options = new ArrayList<Option>();
        for (int i = 0; i < templates.size(); i++) {
          Candidate<String> stored = split.stored().get(i);
          Evidence evidence = question.against(templates.get(i), stored.writes());
          var x =
              ImmutableDoubleArray.copyOf(
                  Arrays.stream(Feature.values()).mapToDouble(f -> f.in(evidence)));
          options.add(
              new Option(
                  x,
                  stored.id().equals(group),
                  stored.writes(),
                  evidence.objection().isPresent(),
                  evidence.isComplete()));
        }
        cases.add(new Case(split.site(), reworded, split.holds(group), options));
      }
    }
    return cases;
  }

  /** Takes the highest bias at which held-out sites have at most 5% of absent tasks served. */
  private static double[] calibrate(List<Case> cases, int features) {
    var heldOut = new HashMap<String, double[]>();
    for (String site : cases.stream().map(Case::site).distinct().toList()) {
      heldOut.put(site, fit(cases.stream().filter(c -> !c.site().equals(site)).toList(), features));
    }
    double chosen = -3;
    for (int step = -16; step <= 4; step++) {
      double shift = step / 8.0;
      var served = new double[4];
      var asked = new double[4];
      for (Case c : cases) {
        int cell = (c.reworded() ? 2 : 0) + (c.present() ? 0 : 1);
        asked[cell]++;
        served[cell] += isServed(c, heldOut.get(c.site()), shift) ? 100 : 0;
      }
      double[] share = IntStream.range(0, 4).mapToDouble(i -> served[i] / asked[i]).toArray();
      System.err.printf(
          "%d features, shift %5.2f: same %.1f (absent %.1f), reworded %.1f (absent %.1f)%n",
          features, shift, share[0], share[1], share[2], share[3]);
      chosen = Math.max(share[1], share[3]) <= 5 ? shift : chosen;
    }
    double[] weights = fit(cases, features);
    weights[Feature.BIAS.ordinal()] += chosen;
    return weights;
  }

  private static boolean isServed(Case c, double[] weights, double shift) {
    Option best = c.options().get(0);
    for (Option option : c.options()) {
      best = option.score(weights, shift) > best.score(weights, shift) ? option : best;
    }
    return best.score(weights, shift) >= (best.writes() ? Scoring.SURE : Scoring.BORDERLINE)
        && (best.right() || !c.present());
  }

  /** Gradient descent with momentum, and a little weight decay. */
  private static double[] fit(List<Case> cases, int features) {
    var weights = new double[FEATURES];
    var velocity = new double[FEATURES];
    for (int round = 0; round < 250; round++) {
      var gradient = new double[FEATURES];
      for (Case c : cases) {
        var odds = new double[c.options().size()];
        double all = 1;
        double right = 0;
        for (int i = 0; i < odds.length; i++) {
          odds[i] = Math.exp(c.options().get(i).odds(weights));
          all += odds[i];
          right += c.options().get(i).right() ? odds[i] : 0;
        }
        for (int i = 0; i < odds.length; i++) {
          Option option = c.options().get(i);
          double error = odds[i] / all - (option.right() ? odds[i] / right : 0);
          for (int f = 0; f < features && Math.abs(error) > 1e-4; f++) {
            gradient[f] += error * option.x().get(f);
          }
        }
      }
      for (int f = 0; f < features; f++) {
        double decay = f == Feature.BIAS.ordinal() ? 0 : 0.001 * weights[f];
        velocity[f] = 0.93 * velocity[f] - 0.5 * (gradient[f] / cases.size() + decay);
        weights[f] += velocity[f];
      }
    }
    return weights;
  }
}
