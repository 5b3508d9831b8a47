package dev.baton.e2e.bench;

import dev.baton.e2e.bench.workloads.Trial;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Runs the benchmark's rounds. In each round, every participant runs one trial. */
final class Rounds {
  record Participant(String label, Supplier<Trial> trial) {}

  private Rounds() {}

  /**
   * Runs a third as many extra rounds first, to warm up. The order is shuffled in each round, so
   * that one participant's leftover background work does not always slow the same next one.
   */
  static List<Series> run(List<Participant> participants, int rounds) {
    var all = participants.stream().map(participant -> new Series(participant.label())).toList();
    var order = new ArrayList<>(IntStream.range(0, participants.size()).boxed().toList());
    var random = new Random(1);
    for (var round = -(rounds + 2) / 3; round < rounds; round++) {
      Collections.shuffle(order, random);
      for (int index : order) {
        var trial = participants.get(index).trial().get();
        if (round >= 0) {
          all.get(index).add(trial);
        }
      }
    }
    return all;
  }
}
