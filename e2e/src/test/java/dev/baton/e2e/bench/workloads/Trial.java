package dev.baton.e2e.bench.workloads;

import dev.baton.e2e.bench.drivers.Driver;
import dev.baton.e2e.bench.drivers.ToolReply;
import dev.baton.e2e.harness.Unchecked;
import java.time.Duration;
import java.util.List;

/** One run of a workload: how long it took, and the replies that the agent received. */
public record Trial(Duration time, List<ToolReply> replies) {
  /**
   * The pause before a trial, in which the previous trial and this one's set-up stop using the
   * processor.
   */
  static final Duration IDLE_DELAY = Duration.ofMillis(200);

  /** A trial in which no agent took part. */
  public static Trial ofMillis(double millis) {
    return new Trial(Duration.ofNanos(Math.round(millis * 1e6)), List.of());
  }

  static Trial of(Driver driver, Runnable steps) {
    return after(IDLE_DELAY, driver, steps);
  }

  static Trial after(Duration delay, Driver driver, Runnable steps) {
    sleep(delay);
    driver.takeReplies();
    var start = System.nanoTime();
    steps.run();
    return new Trial(Duration.ofNanos(System.nanoTime() - start), driver.takeReplies());
  }

  public static void sleep(Duration time) {
    Unchecked.run(() -> Thread.sleep(time.toMillis()));
  }

  public double millis() {
    return time.toNanos() / 1e6;
  }

  public int tokens() {
    return replies.stream().mapToInt(ToolReply::tokens).sum();
  }
}
