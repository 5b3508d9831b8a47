package dev.baton.e2e.bench;

import dev.baton.e2e.bench.workloads.Trial;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** One driver's measured trials of one workload. */
final class Series {
  private final String label;
  private final List<Trial> trials = new ArrayList<>();

  Series(String label) {
    this.label = label;
  }

  String label() {
    return label;
  }

  static Series of(List<Trial> trials) {
    var series = new Series("");
    trials.forEach(series::add);
    return series;
  }

  void add(Trial trial) {
    trials.add(trial);
  }

  Trial last() {
    return trials.get(trials.size() - 1);
  }

  /** The quantile {@code share} of the trials' times, in milliseconds. */
  double millis(double share) {
    return quantile(Trial::millis, share);
  }

  double median() {
    return millis(0.5);
  }

  double calls() {
    return quantile(trial -> trial.replies().size(), 0.5);
  }

  double tokens() {
    return quantile(Trial::tokens, 0.5);
  }

  private double quantile(ToDoubleFunction<Trial> measure, double share) {
    var sorted = trials.stream().mapToDouble(measure).sorted().toArray();
    var place = share * (sorted.length - 1);
    var below = sorted[(int) place];
    return below + (place % 1) * (sorted[(int) Math.ceil(place)] - below);
  }
}
