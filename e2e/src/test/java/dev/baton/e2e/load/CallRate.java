package dev.baton.e2e.load;

import dev.baton.e2e.harness.Jvm;
import dev.baton.e2e.harness.Program;
import dev.baton.e2e.harness.Relay;
import dev.baton.e2e.simulation.Loop;
import dev.baton.e2e.simulation.RelayDatabase;
import java.time.Duration;
import java.util.ArrayList;
import org.HdrHistogram.Histogram;

/** The relay's calls a second beside the {@link Echo}'s, in turns, with as many browsers each. */
record CallRate(Loop loop, Relay relay, Crowd crowd, Findings findings) {
  private static final int ROUNDS = 3;
  private static final Duration ROUND = Duration.ofSeconds(3);

  void measure(Duration warmUp) {
    var command =
        new ProcessBuilder(
            Jvm.tool("java"),
            Load.HEAP,
            "-cp",
            System.getProperty("java.class.path"),
            Echo.class.getName());
    var echo = new Program(command, relay.log().resolveSibling("echo.log"));
    try (var echoLoop = new Loop()) {
      var port = loop.meanwhile(() -> echo.awaitOutput("listening on (\\d+)\\."));
      var echoed = new Crowd(echoLoop, Integer.parseInt(port));
      echoed.connect(crowd.members.stream().map(member -> member.browser.resident).toList());
      var audited = auditedClicks();
      var clicks = 0L;
      for (var i = 0; i < warmUp.dividedBy(ROUND); i++) {
        clicks += busy(crowd).getTotalCount();
        busy(echoed);
      }
      var ours = new ArrayList<Long>();
      var theirs = new ArrayList<Long>();
      for (var round = 0; round < ROUNDS; round++) {
        var count = busy(crowd).getTotalCount();
        clicks += count;
        ours.add(count / ROUND.toSeconds());
        theirs.add(busy(echoed).getTotalCount() / ROUND.toSeconds());
      }
      var ratio = Findings.median(ours) / Findings.median(theirs);
      findings.target(
          ratio >= 0.5,
          "The relay has %.2f of the echo's calls a second: %s and %s",
          ratio,
          ours,
          theirs);
      var entered = auditedClicks() - audited;
      findings.target(
          entered == clicks, "The audit trail has %,d of those %,d calls", entered, clicks);
    } finally {
      echo.kill();
    }
  }

  private static Histogram busy(Crowd crowd) {
    return crowd.during(ROUND, Crowd.AT_ONCE, Crowd.Member::click);
  }

  private long auditedClicks() {
    try (var database = new RelayDatabase(relay.data())) {
      return database.number("SELECT count(*) FROM audit WHERE action = 'browser_click'");
    }
  }
}
