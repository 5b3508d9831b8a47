package dev.baton.e2e.load;

import dev.baton.e2e.harness.Relay;
import dev.baton.e2e.simulation.EventLoop;
import java.time.Duration;
import java.util.List;

/**
 * {@code scripts/load}: measures the built jar against its targets. Exits with 1 if one is missed.
 */
public final class Load {
  static final String HEAP = "-Xmx1g";
  static final String METRICS_TOKEN = "for-the-load-run-alone";

  private static final List<String> PARTS = List.of("start", "rate", "growth", "strain", "views");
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
    if (!List.of("start", "views").containsAll(parts)) {
      underLoad(parts, report);
    }
    var viewsMissed = parts.contains("views") && !Views.measure();
    System.exit(report.anyMissed() || viewsMissed ? 1 : 0);
  }

  private static void underLoad(List<String> parts, LoadReport report) {
    try (var loop = new EventLoop();
        var relay = Relay.asShipped(HEAP, "--metrics-token", METRICS_TOKEN)) {
      var users = new SimulatedUsers(loop, relay.port());
      users.growTo(100, relay.data());
      if (parts.contains("rate")) {
        new CallRate(relay, users, report).measure(WARM_UP);
      } else {
        users.runFor(WARM_UP, SimulatedUsers.CONCURRENCY, SimulatedUsers.User::click);
      }
      if (parts.contains("growth")) {
        new Scaling(loop, relay, users, report).measure(List.of(100, BROWSERS / 10, BROWSERS));
      }
      if (parts.contains("strain")) {
        users.growTo(BROWSERS, relay.data());
        var stress = new StressScenarios(loop, relay, users, report);
        stress.waits(BROWSERS / 5);
        stress.restart();
        stress.frozenBrowser();
      }
    }
  }
}
