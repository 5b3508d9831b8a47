package dev.baton.e2e.load;

import dev.baton.e2e.harness.Cluster;
import dev.baton.e2e.harness.Postgres;
import dev.baton.e2e.harness.Project;
import dev.baton.e2e.harness.Relay;
import dev.baton.e2e.simulation.EventLoop;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.IntSupplier;

/**
 * {@code scripts/load}: measures the built jar against its targets. Exits with 1 if one is missed.
 */
public final class Load {
  static final String HEAP = "-Xmx1g";

  private static final List<String> PARTS =
      List.of("start", "rate", "growth", "strain", "views", "restart", "cluster", "failover");
  private static final int BROWSERS = Integer.getInteger("browsers", 10_000);
  private static final Duration WARM_UP = Duration.ofSeconds(Integer.getInteger("warmUp", 36));

  private Load() {}

  public static void main(String[] args) {
    var parts = args.length == 0 ? PARTS : List.of(args);
    if (!PARTS.containsAll(parts)) {
      System.err.println("The parts are " + String.join(", ", PARTS) + ".");
      System.exit(2);
    }
    var report = new LoadReport();
    if (parts.contains("start")) {
      new StartupAndMemory(report).measure();
    }
    if (!Collections.disjoint(parts, List.of("rate", "growth", "strain"))) {
      underLoad(parts, report);
    }
    if (parts.contains("restart")) {
      restart(report);
    }
    if (parts.contains("cluster")) {
      cluster(report);
    }
    if (parts.contains("failover")) {
      failover(report);
    }
    var viewsMissed = parts.contains("views") && !Views.measure();
    System.exit(report.anyMissed() || viewsMissed ? 1 : 0);
  }

  private static void underLoad(List<String> parts, LoadReport report) {
    try (var loop = new EventLoop();
        var relay = Relay.asShipped(HEAP, "--metrics-token", Relay.METRICS_TOKEN)) {
      var users = new SimulatedUsers(loop, relay.port());
      users.growTo(100, relay.jdbcUrl());
      if (parts.contains("rate")) {
        new CallRate(relay, users, report).measure(WARM_UP);
      } else {
        users.runFor(WARM_UP, SimulatedUsers.CONCURRENCY, SimulatedUsers.User::click);
      }
      if (parts.contains("growth")) {
        new Scaling(loop, relay, users, report).measure(List.of(100, BROWSERS / 10, BROWSERS));
      }
      if (parts.contains("strain")) {
        users.growTo(BROWSERS, relay.jdbcUrl());
        var stress = new StressScenarios(loop, relay, users, report);
        stress.waits(BROWSERS / 5);
        stress.restart();
        stress.frozenBrowser();
      }
    }
  }

  private static void restart(LoadReport report) {
    try (var loop = new EventLoop();
        var relay = Relay.asShipped(HEAP)) {
      var users = new SimulatedUsers(loop, relay.port());
      users.growTo(BROWSERS, relay.jdbcUrl());
      new Failover(loop, users, report).restartTheOnlyOne(relay);
    }
  }

  private static void cluster(LoadReport report) {
    try (var loop = new EventLoop();
        var cluster = Cluster.asShipped(new Postgres(ClusterCosts.COUNT_STATEMENTS), HEAP)) {
      var users = spreadOver(cluster, loop, BROWSERS / 10);
      // Three JVMs share the processor while they compile.
      users.runFor(WARM_UP.multipliedBy(3), SimulatedUsers.CONCURRENCY, SimulatedUsers.User::click);
      var costs = new ClusterCosts(loop, cluster, users, report);
      costs.forwarding();
      new Revocation(loop, cluster, users, report).measure();
      costs.databaseWork();
    }
  }

  private static void failover(LoadReport report) {
    try (var loop = new EventLoop();
        var cluster = Cluster.asShipped(new Postgres(), HEAP)) {
      try {
        new Failover(loop, spreadOver(cluster, loop, BROWSERS), report)
            .killOneOfSeveral(cluster.relay(0));
      } finally {
        cluster.saveLogs(Project.TARGET.resolve("failover-logs"));
      }
    }
  }

  /**
   * Each connection of a browser and each call goes to a random relay that is running. They bypass
   * nginx, which would share the processor and need two open files for each browser.
   */
  private static SimulatedUsers spreadOver(Cluster cluster, EventLoop loop, int count) {
    var random = new Random(1);
    IntSupplier anyRelay =
        () -> {
          var running = cluster.relays().stream().filter(Relay::isRunning).toList();
          return running.get(random.nextInt(running.size())).port();
        };
    var users = new SimulatedUsers(loop, anyRelay);
    users.callPort = browserPort -> anyRelay.getAsInt();
    // In steps, because adding all at once can outlast the event loop's deadline.
    while (users.all.size() < count) {
      users.growTo(Math.min(count, users.all.size() + 1_000), cluster.postgres.jdbcUrl());
    }
    return users;
  }
}
