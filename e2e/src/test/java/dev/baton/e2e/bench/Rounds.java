package dev.baton.e2e.bench;

import dev.baton.e2e.bench.workloads.Trial;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Rounds in which each player has one turn. */
final class Rounds {
  record Participant(String label, Supplier<Trial> trial) {}

  private Rounds() {}

  /**
   * A third as many rounds come first, to warm up. Each round is shuffled, so that no player always
   * inherits the same one's leftover work.
   */
  static List<Series> run(List<Participant> players, int rounds) {
    var all = players.stream().map(player -> new Series(player.label())).toList();
    var order = new ArrayList<>(IntStream.range(0, players.size()).boxed().toList());
    var random = new Random(1);
    for (var round = -(rounds + 2) / 3; round < rounds; round++) {
      Collections.shuffle(order, random);
      for (int index : order) {
        var trial = players.get(index).trial().get();
        if (round >= 0) {
          all.get(index).add(trial);
        }
      }
    }
    return all;
  }
}
