package dev.baton.e2e.load;

import dev.baton.e2e.harness.Relay;
import dev.baton.e2e.simulation.RelayDatabase;
import java.time.Duration;

/** Measures the relay's share of a click, and how many clicks it passes on in a second. */
record CallRate(Relay relay, SimulatedUsers users, LoadReport report) {
  private static final double TARGET_MS = 2;

  void measure(Duration warmUp) {
    var audited = auditedCalls();
    var cold = users.runSequentially(200, SimulatedUsers.User::click);
    var busy = users.runFor(warmUp, SimulatedUsers.CONCURRENCY, SimulatedUsers.User::click);
    var warm = users.runSequentially(2000, SimulatedUsers.User::click);
    report.note(
        "The first 200 clicks take a median of %.2f ms. Under load, %,d pass in a second.",
        cold.getValueAtPercentile(50) / 1e3, busy.getTotalCount() / warmUp.toSeconds());
    var median = warm.getValueAtPercentile(50) / 1e3;
    report.target(median < TARGET_MS, "The relay's share of a click is then %.2f ms", median);

    var calls = cold.getTotalCount() + busy.getTotalCount() + warm.getTotalCount();
    // The relay writes its audit entries in batches.
    users.runFor(Duration.ofSeconds(1), 1, SimulatedUsers.User::snapshot);
    var newAuditRows = auditedCalls() - audited;
    report.target(
        newAuditRows == calls, "The audit trail has %,d of those %,d calls", newAuditRows, calls);
  }

  private long auditedCalls() {
    try (var database = new RelayDatabase(relay.jdbcUrl())) {
      return database.number("SELECT count(*) FROM audit WHERE action = 'browser_click'");
    }
  }
}
