package dev.baton.e2e.load;

import dev.baton.e2e.harness.Cluster;
import dev.baton.e2e.harness.Jvm;
import dev.baton.e2e.harness.Relay;
import dev.baton.e2e.simulation.EventLoop;
import dev.baton.e2e.simulation.RelayDatabase;
import java.time.Duration;
import java.util.ArrayList;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.function.LongSupplier;

/** Measures what forwarding adds to a call, and what calls cost with three relays and with one. */
record ClusterCosts(EventLoop loop, Cluster cluster, SimulatedUsers users, LoadReport report) {
  /** The PostgreSQL setting that counting statements needs. */
  static final String COUNT_STATEMENTS = "shared_preload_libraries=pg_stat_statements";

  private static final double TARGET_MS = 2;

  /** The largest growth in statements that counts as flat. */
  private static final double NOISE = 1.1;

  private static final int ROUNDS = 5;
  private static final Duration BUSY = Duration.ofSeconds(8);
  private static final Duration IDLE = Duration.ofSeconds(5);

  /** The relay writes its audit entries in batches. */
  private static final Duration AUDIT_DELAY = Duration.ofMillis(500);

  /** Totals at one moment, or the difference of two. */
  private record Usage(double seconds, double statements, double relayMs, double postgresMs) {
    Usage minus(Usage other, double times) {
      return new Usage(
          seconds - times * other.seconds,
          statements - times * other.statements,
          relayMs - times * other.relayMs,
          postgresMs - times * other.postgresMs);
    }
  }

  /** Alternates rounds of local and forwarded clicks, so that both meet the same noise. */
  void forwarding() {
    var before = users.callPort;
    var ports = cluster.relays().stream().map(Relay::port).toList();
    var local = new ArrayList<Double>();
    var forwarded = new ArrayList<Double>();
    for (var round = 0; round < ROUNDS; round++) {
      local.add(medianClick(port -> port));
      forwarded.add(medianClick(port -> ports.get((ports.indexOf(port) + 1) % ports.size())));
    }
    users.callPort = before;
    var added = LoadReport.median(forwarded) - LoadReport.median(local);
    report.target(
        added <= TARGET_MS,
        "Forwarding adds %.2f ms to a click: %.2f ms on the browser's relay, %.2f ms through another",
        added,
        LoadReport.median(local),
        LoadReport.median(forwarded));
  }

  private double medianClick(IntUnaryOperator callPort) {
    users.callPort = callPort;
    return users.runSequentially(1000, SimulatedUsers.User::click).getValueAtPercentile(50) / 1e3;
  }

  /** Leaves only the first relay running. */
  void databaseWork() {
    try (var server = new RelayDatabase(cluster.postgres.superuserJdbcUrl())) {
      server.update("CREATE EXTENSION pg_stat_statements");
      report.note(
          "| Relays | Work | Each second | Statements | Relays' processor | PostgreSQL's processor |");
      var withThree = costs(3, server);
      loop.runOffThread(() -> cluster.relays().stream().skip(1).forEach(Relay::stop));
      users.reconnect();
      var withOne = costs(1, server);
      report.target(
          withThree <= withOne * NOISE,
          "A click takes %.2f statements with three relays, and %.2f with one",
          withThree,
          withOne);
    }
  }

  /** Prints the costs of each kind of work, and returns the statements for a click. */
  private double costs(int relays, RelayDatabase server) {
    var start = usage(server);
    loop.runFor(IDLE);
    var idle = usage(server).minus(start, 1);
    print(relays, "An idle second", idle, idle.seconds, 1);

    LongSupplier clicks = () -> busyWith(SimulatedUsers.User::click);
    var statements = cost(relays, "A click", server, idle, clicks);
    cost(relays, "A handoff, its wait and Done", server, idle, this::handOffs);
    cost(relays, "A reconnection", server, idle, this::reconnections);
    return statements;
  }

  private long busyWith(Function<SimulatedUsers.User, CompletableFuture<?>> work) {
    return users.runFor(BUSY, SimulatedUsers.CONCURRENCY, work).getTotalCount();
  }

  private long handOffs() {
    users.runOnceEach(users.all, SimulatedUsers.User::handOffAndFinish);
    return users.all.size();
  }

  private long reconnections() {
    users.reconnect();
    return users.all.size();
  }

  /**
   * Runs {@code work}, which returns how often it did its task, once to warm up and once to
   * measure. Subtracts what the relays use when idle.
   */
  private double cost(
      int relays, String name, RelayDatabase server, Usage idle, LongSupplier work) {
    var unused = work.getAsLong();
    loop.runFor(AUDIT_DELAY);
    var start = usage(server);
    var count = work.getAsLong();
    var seconds = EventLoop.now() / 1e3 - start.seconds;
    loop.runFor(AUDIT_DELAY);
    var total = usage(server).minus(start, 1);
    var own = total.minus(idle, total.seconds / idle.seconds);
    print(relays, name, own, (double) count, count / seconds);
    return own.statements / count;
  }

  private void print(int relays, String name, Usage usage, double count, double eachSecond) {
    report.note(
        "| %d | %s | %,.0f | %.2f | %.2f ms | %.2f ms |",
        relays,
        name,
        eachSecond,
        usage.statements / count,
        usage.relayMs / count,
        usage.postgresMs / count);
  }

  private Usage usage(RelayDatabase server) {
    var statements =
        server.number(
            "SELECT coalesce(sum(calls), 0) FROM pg_stat_statements WHERE userid = 'baton'::regrole");
    var relayMs =
        cluster.relays().stream()
            .filter(Relay::isRunning)
            .mapToLong(relay -> new Jvm(relay.program()).processorTime().toMillis())
            .sum();
    return new Usage(
        EventLoop.now() / 1e3,
        (double) statements,
        (double) relayMs,
        (double) cluster.postgres.processorTime().toMillis());
  }
}
