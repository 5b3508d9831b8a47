package dev.baton.e2e.bench.works;

import dev.baton.e2e.bench.contenders.Contender;
import dev.baton.e2e.bench.contenders.Told;
import dev.baton.e2e.harness.Unchecked;
import java.time.Duration;
import java.util.List;

/** One turn at a work: how long it took, and what the agent was told meanwhile. */
public record Trial(Duration time, List<Told> replies) {
  /** Lets the turn before, and this one's preparation, finish with the processor. */
  static final Duration REST = Duration.ofMillis(200);

  static Trial of(Contender contender, Runnable steps) {
    return after(REST, contender, steps);
  }

  static Trial after(Duration rest, Contender contender, Runnable steps) {
    rest(rest);
    contender.takeReplies();
    var start = System.nanoTime();
    steps.run();
    return new Trial(Duration.ofNanos(System.nanoTime() - start), contender.takeReplies());
  }

  static void rest(Duration time) {
    Unchecked.run(() -> Thread.sleep(time.toMillis()));
  }

  public double millis() {
    return time.toNanos() / 1e6;
  }

  public int tokens() {
    return replies.stream().mapToInt(Told::tokens).sum();
  }
}
