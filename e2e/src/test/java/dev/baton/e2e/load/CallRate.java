package dev.baton.e2e.load;

import dev.baton.e2e.harness.ChildProcess;
import dev.baton.e2e.harness.Jvm;
import dev.baton.e2e.harness.Relay;
import dev.baton.e2e.simulation.EventLoop;
import dev.baton.e2e.simulation.RelayDatabase;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/**
 * Compares the relay's calls per second with the {@link EchoServer}'s, in alternating rounds with
 * the same number of browsers.
 */
record CallRate(EventLoop loop, Relay relay, SimulatedUsers users, LoadReport report) {
  private static final int ROUNDS = 3;
  private static final Duration ROUND = Duration.ofSeconds(3);

  void measure(Duration warmUp) {
    var command =
        new ProcessBuilder(
            Jvm.tool("java"),
            Load.HEAP,
            // The same flags that ./baton gives the relay.
            "-XX:+UseSerialGC",
            "-Xms96m",
            "-cp",
            System.getProperty("java.class.path"),
            EchoServer.class.getName());
    var echo = new ChildProcess(command, relay.log().resolveSibling("echo.log"));
    try (var echoLoop = new EventLoop()) {
      var port = loop.callOffThread(() -> echo.awaitOutput("listening on (\\d+)\\."));
      var echoUsers = new SimulatedUsers(echoLoop, Integer.parseInt(port));
      echoUsers.connect(users.all.stream().map(user -> user.browser.account).toList());
      var audited = auditedCalls();
      var calls = 0L;
      for (var i = 0; i < warmUp.dividedBy(ROUND); i++) {
        calls +=
            countCallsInRound(
                users, i % 2 == 0 ? SimulatedUsers.User::click : SimulatedUsers.User::snapshot);
        if (i % 2 == 0) {
          countCallsInRound(echoUsers, SimulatedUsers.User::snapshot);
        }
      }
      var snapshots = new ArrayList<Long>();
      var clicks = new ArrayList<Long>();
      var echoes = new ArrayList<Long>();
      for (var round = 0; round < ROUNDS; round++) {
        snapshots.add(countCallsInRound(users, SimulatedUsers.User::snapshot));
        clicks.add(countCallsInRound(users, SimulatedUsers.User::click));
        echoes.add(countCallsInRound(echoUsers, SimulatedUsers.User::snapshot));
        calls += snapshots.get(round) + clicks.get(round);
      }
      compare("snapshots", snapshots, echoes);
      compare("clicks", clicks, echoes);
      var newAuditRows = auditedCalls() - audited;
      report.target(
          newAuditRows == calls, "The audit trail has %,d of those %,d calls", newAuditRows, calls);
    } finally {
      echo.kill();
    }
  }

  /** Compares the best rounds, because other load on the machine slows the echo server most. */
  private void compare(String what, List<Long> ours, List<Long> echoes) {
    var rate = (double) Collections.max(ours) / ROUND.toSeconds();
    var bare = (double) Collections.max(echoes) / ROUND.toSeconds();
    report.target(
        rate >= bare / 2,
        "%,.0f %s a second are %.2f of the echo's %,.0f; calls in each round: %s and %s",
        rate,
        what,
        rate / bare,
        bare,
        ours,
        echoes);
  }

  private static long countCallsInRound(
      SimulatedUsers users, Function<SimulatedUsers.User, CompletableFuture<?>> call) {
    return users.runFor(ROUND, SimulatedUsers.CONCURRENCY, call).getTotalCount();
  }

  private long auditedCalls() {
    try (var database = new RelayDatabase(relay.data())) {
      return database.number(
          "SELECT count(*) FROM audit WHERE action IN ('browser_click', 'browser_snapshot')");
    }
  }
}
