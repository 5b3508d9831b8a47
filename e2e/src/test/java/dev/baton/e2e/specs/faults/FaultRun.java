package dev.baton.e2e.specs.faults;

import dev.baton.e2e.simulation.Account;
import dev.baton.e2e.simulation.EventLoop;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;

/**
 * Simulated people and their agents, who keep working while a spec disturbs the relays. {@code
 * -Dseed=N} fixes every random choice, but not the timing.
 */
public final class FaultRun {
  private static final long SEED = Long.getLong("seed", 1);
  private static final Duration PHASE_TIMEOUT = Duration.ofMinutes(2);

  public final Random random = new Random(SEED);
  final History history = new History();
  private final Map<String, Integer> faults = new TreeMap<>();
  private final List<SimulatedPerson> persons = new ArrayList<>();
  private final List<CompletableFuture<?>> working = new ArrayList<>();
  private final EventLoop loop;
  private final String jdbcUrl;
  private boolean stopping;

  /** Adds the people to the database, connects them to {@code port}, and starts their agents. */
  public FaultRun(EventLoop loop, int port, String jdbcUrl, int people) {
    this.loop = loop;
    this.jdbcUrl = jdbcUrl;
    for (var account : Account.insertRange(jdbcUrl, 0, people)) {
      persons.add(new SimulatedPerson(loop, port, account, history, random));
    }
    awaitSettled();
    var workloads = persons.stream().flatMap(person -> person.workloads.stream()).toList();
    workloads.stream().map(AgentWorkload::openPage).toList().forEach(loop::await);
    workloads.forEach(each -> working.add(each.runWhile(() -> !stopping)));
  }

  /**
   * From now on agents abort some calls, and each browser's socket has a fault about every three
   * seconds.
   */
  public void injectNetworkFaults(Duration longestStall) {
    persons.forEach(person -> person.abortsCalls = true);
    injectNextFault(longestStall);
  }

  private void injectNextFault(Duration longestStall) {
    if (!stopping) {
      count(persons.get(random.nextInt(persons.size())).injectFault(longestStall));
      loop.schedule(random.nextInt(6_000 / persons.size()), () -> injectNextFault(longestStall));
    }
  }

  /** Runs a fault that ends when the relay is ready again, while the agents go on calling. */
  public void disturbRelay(String name, Runnable fault) {
    count(name);
    loop.runOffThread(fault);
    history.relayReadyAt = EventLoop.now();
  }

  /** Runs a fault during which calls may also fail because a relay cannot reach the database. */
  public void disturbDatabaseAccess(String name, Runnable fault) {
    history.databaseBackAt = Long.MAX_VALUE;
    disturbRelay(name, fault);
    history.databaseBackAt = EventLoop.now();
  }

  private void count(String fault) {
    faults.merge(fault, 1, Integer::sum);
  }

  public void awaitClicks(int about) {
    var clicks = history.applied.size() + about / 2 + random.nextInt(about);
    loop.runUntil("more clicks", PHASE_TIMEOUT, () -> history.applied.size() >= clicks);
  }

  /** Lets the agents and people finish, runs {@code stopRelays}, and reads what was stored. */
  public void finish(Runnable stopRelays) {
    stopping = true;
    working.forEach(loop::await);
    awaitSettled();
    stopRelays.run();
    history.readDatabase(jdbcUrl);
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

  /** See {@link History#violations}. */
  public List<String> violations(Duration slack) {
    return history.violations(slack);
  }

  /** The outcomes that calls had, each once. */
  public List<String> callOutcomes() {
    return history.calls.stream().map(History.Call::outcome).distinct().toList();
  }

  /** The states in which handoffs were stored at the end, each once. */
  public List<String> handoffStates() {
    return history.stored.values().stream().map(History.Stored::state).distinct().toList();
  }

  public String summary() {
    return "Seed " + SEED + ": " + faults + "; " + history.summary();
  }
}
