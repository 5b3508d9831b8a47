package dev.baton.e2e.specs.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.Cluster;
import dev.baton.e2e.harness.Relay;
import dev.baton.e2e.harness.Wait;
import dev.baton.e2e.simulation.CallResult;
import dev.baton.e2e.simulation.RelayDatabase;
import dev.baton.e2e.specs.faults.FaultRun;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The seeded fault run through nginx, while relays and PostgreSQL fail or restart. */
class ClusterFaultsSpec extends SimulatedClusterSpec {
  @Test
  void aShortRunKeepsEveryPromise() {
    var run = runWithFaults(20, 1, 150, Duration.ofSeconds(1));

    assertThat(run.violations(Wait.TIMEOUT)).as(run.summary()).isEmpty();
    assertThat(run.handoffStates()).contains("done").doesNotContain("expired");
    assertThat(run.callOutcomes()).contains(CallResult.LOST, CallResult.NO_DATABASE);
  }

  @Test
  @Tag("measurement")
  @Timeout(value = 15, unit = TimeUnit.MINUTES)
  void aLongRunKeepsEveryPromise() {
    var run = runWithFaults(60, 5, 800, Duration.ofSeconds(45));

    System.out.println(run.summary());
    assertThat(run.violations(Wait.TIMEOUT)).isEmpty();
    assertThat(run.handoffStates()).contains("done").doesNotContain("expired");
    assertThat(run.callOutcomes()).contains("outcome_unknown", CallResult.NO_DATABASE);
  }

  @Test
  void restartingEachRelayInTurnFailsNoCallAndLosesNoHandoff() {
    var run = start(20);
    for (var relay : cluster.relays()) {
      run.awaitClicks(150);
      assertThat(relay.metric("baton_browsers_online")).isPositive();
      run.disturbRelay(
          "SIGTERM",
          () -> {
            relay.stop();
            relay.start();
          });
    }
    run.awaitClicks(150);
    run.finish(this::killRelays);

    assertThat(run.violations(Wait.TIMEOUT)).as(run.summary()).isEmpty();
    assertThat(run.callOutcomes()).as(run.summary()).containsExactly(CallResult.OK);
    assertThat(run.handoffStates()).contains("done").isSubsetOf("done", "declined", "cancelled");
  }

  private FaultRun start(int people) {
    cluster = new Cluster();
    return new FaultRun(loop, cluster.nginx.plainPort(), cluster.postgres.jdbcUrl(), people);
  }

  /** Each round kills a relay, pauses one, and crashes PostgreSQL. */
  private FaultRun runWithFaults(int people, int rounds, int clicksBetween, Duration longestStall) {
    var run = start(people);
    run.injectNetworkFaults(longestStall);
    for (var round = 0; round < rounds; round++) {
      var killed = cluster.relay(run.random.nextInt(3));
      var paused = cluster.relay(run.random.nextInt(3));
      run.awaitClicks(clicksBetween);
      run.disturbRelay(
          "kill -9",
          () -> {
            killed.kill();
            killed.start();
          });
      run.awaitClicks(clicksBetween);
      // PostgreSQL ends the open transactions of a paused relay.
      run.disturbDatabaseAccess("SIGSTOP", () -> pauseUntilRemoved(paused));
      run.awaitClicks(clicksBetween);
      run.disturbDatabaseAccess("PostgreSQL crash", this::crashAndRestartPostgres);
    }
    run.awaitClicks(clicksBetween);
    run.finish(this::killRelays);
    return run;
  }

  /** The relay wakes up with sockets and calls that the others no longer expect it to have. */
  private void pauseUntilRemoved(Relay relay) {
    try (var database = new RelayDatabase(relay.jdbcUrl())) {
      var rows = "SELECT count(*) FROM relay WHERE url LIKE '%:" + relay.port() + "'";
      Wait.until("the relay to be listed", () -> database.number(rows) > 0);
      relay.program().signal("STOP");
      Wait.until("the others to remove the paused relay", () -> database.number(rows) == 0);
      relay.program().signal("CONT");
      Wait.until("the relay to join again", () -> database.number(rows) > 0);
    }
  }

  private void crashAndRestartPostgres() {
    cluster.postgres.crash();
    cluster.awaitHealth(503);
    cluster.postgres.start();
    cluster.awaitHealth(200);
  }

  private void killRelays() {
    cluster.relays().forEach(Relay::kill);
  }
}
