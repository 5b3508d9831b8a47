package dev.baton.recipe.matching;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Fits a multinomial logit model: the weights that make the right candidates most likely. */
final class Logit {
  private static final int ROUNDS = 150;

  private final List<Feature> features;
  private final boolean mayChooseNone;
  private final List<double[][]> choices = new ArrayList<>();
  private final List<List<Boolean>> answers = new ArrayList<>();

  Logit(List<Feature> features, boolean mayChooseNone) {
    this.features = features;
    this.mayChooseNone = mayChooseNone;
  }

  void add(List<Evidence> candidates, List<Boolean> right) {
    choices.add(
        candidates.stream()
            .map(evidence -> features.stream().mapToDouble(f -> f.valueFor(evidence)).toArray())
            .toArray(double[][]::new));
    answers.add(right);
  }

  /** Gradient descent with momentum. All weights but the bias decay. */
  Map<Feature, Double> weights(double decay) {
    var weights = new double[features.size()];
    var velocity = new double[features.size()];
    for (int round = 0; round < ROUNDS; round++) {
      var gradient = new double[features.size()];
      for (int choice = 0; choice < choices.size(); choice++) {
        addGradient(choices.get(choice), answers.get(choice), weights, gradient);
      }
      for (int f = 0; f < weights.length; f++) {
        double pull = features.get(f) == Feature.BIAS ? 0 : decay * weights[f];
        velocity[f] = 0.9 * velocity[f] - (gradient[f] / choices.size() + pull);
        weights[f] += velocity[f];
      }
    }
    var named = new EnumMap<Feature, Double>(Feature.class);
    features.forEach(feature -> named.put(feature, weights[features.indexOf(feature)]));
    return named;
  }

  private void addGradient(double[][] x, List<Boolean> right, double[] weights, double[] gradient) {
    var odds = new double[x.length];
    double all = mayChooseNone ? 1 : 0;
    double ofRight = 0;
    for (int i = 0; i < x.length; i++) {
      double sum = 0;
      for (int f = 0; f < weights.length; f++) {
        sum += weights[f] * x[i][f];
      }
      odds[i] = Math.exp(sum);
      all += odds[i];
      ofRight += right.get(i) ? odds[i] : 0;
    }
    for (int i = 0; i < x.length; i++) {
      double error = odds[i] / all - (right.get(i) ? odds[i] / ofRight : 0);
      for (int f = 0; f < weights.length; f++) {
        gradient[f] += error * x[i][f];
      }
    }
  }
}
