package dev.baton.e2e.load;

import dev.baton.e2e.harness.Relay;
import dev.baton.e2e.simulation.Loop;
import java.time.Duration;
import java.util.List;

/**
 * {@code scripts/load}: measures the built jar against its targets. Exits with 1 if one is missed.
 */
public final class Load {
  static final String HEAP = "-Xmx1g";
  static final String METRICS_TOKEN = "for-the-load-run-alone";

  private static final List<String> PARTS = List.of("start", "rate", "growth", "strain");
  private static final int BROWSERS = Integer.getInteger("browsers", 10_000);
  private static final Duration WARM_UP = Duration.ofSeconds(Integer.getInteger("warmUp", 36));

  private Load() {}

  public static void main(String[] args) {
    var parts = args.length == 0 ? PARTS : List.of(args);
    if (!PARTS.containsAll(parts)) {
      System.err.println("The parts are " + String.join(", ", PARTS) + ".");
      System.exit(2);
    }
    var findings = new Findings();
    if (parts.contains("start")) {
      new OnePerson(findings).measure();
    }
    if (!parts.equals(List.of("start"))) {
      underLoad(parts, findings);
    }
    System.exit(findings.anyMissed() ? 1 : 0);
  }

  private static void underLoad(List<String> parts, Findings findings) {
    try (var loop = new Loop();
        var relay = Relay.asShipped(HEAP, "--metrics-token", METRICS_TOKEN)) {
      var crowd = new Crowd(loop, relay.port());
      crowd.growTo(100, relay.data());
      if (parts.contains("rate")) {
        new CallRate(loop, relay, crowd, findings).measure(WARM_UP);
      } else {
        crowd.during(WARM_UP, Crowd.AT_ONCE, Crowd.Member::click);
      }
      if (parts.contains("growth")) {
        new Growth(loop, relay, crowd, findings).measure(List.of(100, BROWSERS / 10, BROWSERS));
      }
      if (parts.contains("strain")) {
        crowd.growTo(BROWSERS, relay.data());
        var strain = new Strain(loop, relay, crowd, findings);
        strain.waits(BROWSERS / 5);
        strain.restart();
        strain.frozenBrowser();
      }
    }
  }
}
