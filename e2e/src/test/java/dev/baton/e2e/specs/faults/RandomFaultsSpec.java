package dev.baton.e2e.specs.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.Relay;
import dev.baton.e2e.harness.Wait;
import dev.baton.e2e.simulation.CallResult;
import dev.baton.e2e.simulation.EventLoop;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/**
 * Promises 3, 5 and 7 of docs/security.md under random faults, with simulated browsers and the
 * built jar. {@code -Dseed=N} fixes every random choice, but not the timing.
 */
class RandomFaultsSpec {
  private final EventLoop loop = new EventLoop();
  private final Relay relay = new Relay();

  @AfterEach
  void stop() {
    loop.close();
    relay.close();
  }

  @Test
  void aShortRunKeepsEveryPromise() {
    var run = run(20, 2, 150, Duration.ofSeconds(1));

    assertThat(run.violations(Wait.TIMEOUT)).as(run.summary()).isEmpty();
    assertThat(run.history.pressedDone).isNotEmpty();
    assertThat(run.callOutcomes()).contains(CallResult.LOST);
  }

  @Test
  @Tag("measurement")
  @Timeout(value = 15, unit = TimeUnit.MINUTES)
  void aLongRunKeepsEveryPromise() {
    var run = run(100, 12, 1_500, Duration.ofSeconds(45));

    System.out.println(run.summary());
    assertThat(run.violations(Duration.ofSeconds(3))).isEmpty();
    assertThat(run.history.stored).hasSizeGreaterThan(1_000);
    assertThat(run.history.applied).hasSizeGreaterThan(10_000);
    assertThat(run.callOutcomes()).contains("outcome_unknown");
  }

  /** Runs the workloads, and kills the relay after about every {@code clicksBetween} clicks. */
  private FaultRun run(int people, int kills, int clicksBetween, Duration longestStall) {
    var run = new FaultRun(loop, relay.port(), relay.jdbcUrl(), people);
    run.injectNetworkFaults(longestStall);
    for (var kill = 0; kill < kills; kill++) {
      run.awaitClicks(clicksBetween);
      run.disturbRelay("kill -9", relay::restartWith);
    }
    run.awaitClicks(clicksBetween);
    run.finish(relay::kill);
    return run;
  }
}
