package dev.baton.e2e.bench.workloads;

import dev.baton.e2e.bench.drivers.Driver;
import dev.baton.e2e.bench.drivers.ToolReply;
import dev.baton.e2e.harness.Unchecked;
import java.time.Duration;
import java.util.List;

/** One turn at a work: how long it took, and what the agent was told meanwhile. */
public record Trial(Duration time, List<ToolReply> replies) {
  /** Lets the turn before, and this one's preparation, finish with the processor. */
  static final Duration IDLE_DELAY = Duration.ofMillis(200);

  static Trial of(Driver driver, Runnable steps) {
    return after(IDLE_DELAY, driver, steps);
  }

  static Trial after(Duration rest, Driver driver, Runnable steps) {
    sleep(rest);
    driver.takeReplies();
    var start = System.nanoTime();
    steps.run();
    return new Trial(Duration.ofNanos(System.nanoTime() - start), driver.takeReplies());
  }

  static void sleep(Duration time) {
    Unchecked.run(() -> Thread.sleep(time.toMillis()));
  }

  public double millis() {
    return time.toNanos() / 1e6;
  }

  public int tokens() {
    return replies.stream().mapToInt(ToolReply::tokens).sum();
  }
}
