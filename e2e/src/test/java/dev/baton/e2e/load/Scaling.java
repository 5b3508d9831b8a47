package dev.baton.e2e.load;

import dev.baton.e2e.harness.Jvm;
import dev.baton.e2e.harness.Relay;
import dev.baton.e2e.simulation.EventLoop;
import dev.baton.e2e.simulation.RelayDatabase;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Measures how the cost of calls changes with the number of browsers, handoffs and audit rows. */
record Scaling(EventLoop loop, Relay relay, SimulatedUsers users, LoadReport report) {
  private static final Duration BUSY = Duration.ofSeconds(4);
  private static final Duration IDLE = Duration.ofSeconds(5);

  /**
   * The largest slowdown that counts as noise. A cost that grew linearly would be 100 times higher.
   */
  private static final double NOISE = 1.5;

  /** Medians, in microseconds. */
  private record Costs(long click, long page, long handoff) {
    double worstRatioTo(Costs first) {
      return Math.max(
          (double) click / first.click,
          Math.max((double) page / first.page, (double) handoff / first.handoff));
    }
  }

  void measure(List<Integer> sizes) {
    users.runSequentially(2000, SimulatedUsers.User::openAndClose);
    users.runSequentially(500, SimulatedUsers.User::handOffAndCancel);
    report.note(
        "| Browsers, handoffs | Audit rows | Click | Open and close | Hand off and cancel | Clicks a second | p99 then | Idle processor | Heap |");
    var all = new ArrayList<Costs>();
    for (var size : sizes) {
      users.growTo(size, relay.jdbcUrl());
      all.add(costs(size));
    }
    all.add(costs(100 * users.all.size()));
    var worst =
        all.stream().mapToDouble(costs -> costs.worstRatioTo(all.get(0))).max().orElseThrow();
    report.target(
        worst <= NOISE, "No call costs more than %.2f of what it does at the smallest size", worst);
  }

  private Costs costs(int auditRows) {
    var jvm = new Jvm(relay.program());
    loop.runOffThread(() -> setAuditRows(auditRows));
    var heap = loop.callOffThread(jvm::liveBytes);
    var before = jvm.processorTime();
    loop.runFor(IDLE);
    var idle = 100.0 * jvm.processorTime().minus(before).toMillis() / IDLE.toMillis();
    var costs =
        new Costs(
            cost(1000, SimulatedUsers.User::click),
            cost(200, SimulatedUsers.User::openAndClose),
            cost(150, SimulatedUsers.User::handOffAndCancel));
    var busy = users.runFor(BUSY, SimulatedUsers.CONCURRENCY, SimulatedUsers.User::click);
    report.note(
        "| %,d | %,d | %.2f ms | %.2f ms | %.2f ms | %,d | %.0f ms | %.1f%% | %d MB |",
        users.all.size(),
        auditRows,
        costs.click / 1e3,
        costs.page / 1e3,
        costs.handoff / 1e3,
        busy.getTotalCount() / BUSY.toSeconds(),
        busy.getValueAtPercentile(99) / 1e3,
        idle,
        heap / 1_000_000);
    return costs;
  }

  /**
   * The lowest of three medians, because noise only adds time, and the JVM recompiles code after
   * users are added.
   */
  private long cost(int count, Function<SimulatedUsers.User, CompletableFuture<?>> work) {
    return IntStream.range(0, 3)
        .mapToLong(round -> users.runSequentially(count, work).getValueAtPercentile(50))
        .min()
        .orElseThrow();
  }

  /** Deletes or copies audit rows until there are {@code wanted}. */
  private void setAuditRows(int wanted) {
    try (var database = new RelayDatabase(relay.jdbcUrl())) {
      database.update(
          "DELETE FROM audit WHERE rowid <= (SELECT max(rowid) FROM audit) - ?", wanted);
      var columns =
          String.join(
              ",", database.texts("SELECT name FROM pragma_table_info('audit') WHERE NOT pk"));
      for (long has; (has = database.number("SELECT count(*) FROM audit")) < wanted; ) {
        database.update(
            "INSERT INTO audit (%1$s) SELECT %1$s FROM audit LIMIT ?".formatted(columns),
            Math.min(wanted - has, 100_000));
      }
    }
  }
}
