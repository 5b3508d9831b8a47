package dev.baton.e2e.load;

import dev.baton.e2e.harness.Jvm;
import dev.baton.e2e.harness.Program;
import dev.baton.e2e.harness.Relay;
import dev.baton.e2e.simulation.Loop;
import dev.baton.e2e.simulation.RelayDatabase;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** The relay's calls a second beside the {@link Echo}'s, in turns, with as many browsers each. */
record CallRate(Loop loop, Relay relay, Crowd crowd, Findings findings) {
  private static final int ROUNDS = 3;
  private static final Duration ROUND = Duration.ofSeconds(3);

  void measure(Duration warmUp) {
    var command =
        new ProcessBuilder(
            Jvm.tool("java"),
            Load.HEAP,
            // As ./baton gives the relay.
            "-XX:+UseSerialGC",
            "-Xms96m",
            "-cp",
            System.getProperty("java.class.path"),
            Echo.class.getName());
    var echo = new Program(command, relay.log().resolveSibling("echo.log"));
    try (var echoLoop = new Loop()) {
      var port = loop.meanwhile(() -> echo.awaitOutput("listening on (\\d+)\\."));
      var echoed = new Crowd(echoLoop, Integer.parseInt(port));
      echoed.connect(crowd.members.stream().map(member -> member.browser.resident).toList());
      var audited = auditedCalls();
      var calls = 0L;
      for (var i = 0; i < warmUp.dividedBy(ROUND); i++) {
        calls += busy(crowd, i % 2 == 0 ? Crowd.Member::click : Crowd.Member::look);
        if (i % 2 == 0) {
          busy(echoed, Crowd.Member::look);
        }
      }
      var looks = new ArrayList<Long>();
      var clicks = new ArrayList<Long>();
      var echoes = new ArrayList<Long>();
      for (var round = 0; round < ROUNDS; round++) {
        looks.add(busy(crowd, Crowd.Member::look));
        clicks.add(busy(crowd, Crowd.Member::click));
        echoes.add(busy(echoed, Crowd.Member::look));
        calls += looks.get(round) + clicks.get(round);
      }
      compare("snapshots", looks, echoes);
      compare("clicks", clicks, echoes);
      var entered = auditedCalls() - audited;
      findings.target(
          entered == calls, "The audit trail has %,d of those %,d calls", entered, calls);
    } finally {
      echo.kill();
    }
  }

  /** By the best round of each, since other work on the machine slows the echo most. */
  private void compare(String what, List<Long> ours, List<Long> echoes) {
    var rate = (double) Collections.max(ours) / ROUND.toSeconds();
    var bare = (double) Collections.max(echoes) / ROUND.toSeconds();
    findings.target(
        rate >= bare / 2,
        "%,.0f %s a second are %.2f of the echo's %,.0f; calls in each round: %s and %s",
        rate,
        what,
        rate / bare,
        bare,
        ours,
        echoes);
  }

  private static long busy(Crowd crowd, Function<Crowd.Member, CompletableFuture<?>> call) {
    return crowd.during(ROUND, Crowd.AT_ONCE, call).getTotalCount();
  }

  private long auditedCalls() {
    try (var database = new RelayDatabase(relay.data())) {
      return database.number(
          "SELECT count(*) FROM audit WHERE action IN ('browser_click', 'browser_snapshot')");
    }
  }
}
