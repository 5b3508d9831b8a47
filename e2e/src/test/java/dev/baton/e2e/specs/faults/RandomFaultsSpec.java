package dev.baton.e2e.specs.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.Relay;
import dev.baton.e2e.harness.Wait;
import dev.baton.e2e.simulation.Account;
import dev.baton.e2e.simulation.CallResult;
import dev.baton.e2e.simulation.EventLoop;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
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
  private static final long SEED = Long.getLong("seed", 1);
  private static final Duration PHASE_TIMEOUT = Duration.ofMinutes(2);

  private final Random random = new Random(SEED);
  private final History history = new History();
  private final Map<String, Integer> faults = new TreeMap<>();
  private final List<SimulatedPerson> persons = new ArrayList<>();
  private final EventLoop loop = new EventLoop();
  private final Relay relay = new Relay();
  private boolean stopping;

  @AfterEach
  void stop() {
    loop.close();
    relay.close();
  }

  @Test
  void aShortRunKeepsEveryPromise() {
    run(20, 2, 150, Duration.ofSeconds(1));

    assertThat(history.violations(Wait.TIMEOUT)).as("with seed " + SEED).isEmpty();
    assertThat(history.pressedDone).isNotEmpty();
    assertThat(history.calls).extracting(History.Call::outcome).contains(CallResult.LOST);
  }

  @Test
  @Tag("measurement")
  @Timeout(value = 15, unit = TimeUnit.MINUTES)
  void aLongRunKeepsEveryPromise() {
    run(100, 12, 1_500, Duration.ofSeconds(45));

    System.out.println("Seed " + SEED + ": " + faults + "; " + history.summary());
    assertThat(history.violations(Duration.ofSeconds(3))).isEmpty();
    assertThat(history.stored).hasSizeGreaterThan(1_000);
    assertThat(history.applied).hasSizeGreaterThan(10_000);
    assertThat(history.calls).extracting(History.Call::outcome).contains("outcome_unknown");
  }

  /** Runs the workloads, and kills the relay after about every {@code clicksBetween} clicks. */
  private void run(int people, int kills, int clicksBetween, Duration longestStall) {
    for (var account : Account.insertRange(relay.data(), 0, people)) {
      persons.add(new SimulatedPerson(loop, relay.port(), account, history, random));
    }
    awaitSettled();
    var workloads = persons.stream().flatMap(person -> person.workloads.stream()).toList();
    workloads.stream().map(AgentWorkload::openPage).toList().forEach(loop::await);
    var working = workloads.stream().map(each -> each.runWhile(() -> !stopping)).toList();
    injectFaults(longestStall);

    for (var kill = 0; kill < kills; kill++) {
      awaitClicks(clicksBetween);
      faults.merge("kill -9", 1, Integer::sum);
      loop.runOffThread(relay::restartWith);
      history.relayReadyAt = EventLoop.now();
    }
    awaitClicks(clicksBetween);
    stopping = true;
    working.forEach(loop::await);
    awaitSettled();
    relay.kill();
    history.readDatabase(relay.data());
  }

  private void awaitClicks(int about) {
    var clicks = history.applied.size() + about / 2 + random.nextInt(about);
    loop.runUntil("more clicks", PHASE_TIMEOUT, () -> history.applied.size() >= clicks);
  }

  /** Injects faults until the run stops, about one every three seconds for each browser. */
  private void injectFaults(Duration longestStall) {
    if (!stopping) {
      faults.merge(
          persons.get(random.nextInt(persons.size())).injectFault(longestStall), 1, Integer::sum);
      loop.schedule(random.nextInt(6_000 / persons.size()), () -> injectFaults(longestStall));
    }
  }

  private void awaitSettled() {
    loop.runUntil(
        "every browser to be online with nothing left to report",
        PHASE_TIMEOUT,
        () ->
            persons.stream()
                .map(person -> person.browser)
                .allMatch(browser -> browser.isSettled() && browser.tabs.handoffs().isEmpty()));
  }
}
