package dev.baton.e2e.load;

import dev.baton.e2e.harness.Cluster;
import dev.baton.e2e.harness.Wait;
import dev.baton.e2e.simulation.EventLoop;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Map;

/**
 * Measures the time from the start of {@code baton agent revoke} until the agent's wait has ended,
 * its browser has dropped the handoff, and every relay refuses its token.
 */
record Revocation(EventLoop loop, Cluster cluster, SimulatedUsers users, LoadReport report) {
  private static final long TARGET_MS = 2_000;

  private static final int TRIALS = 18;

  void measure() {
    var before = users.callPort;
    // The first command loads the command line's classes.
    loop.runOffThread(() -> cluster.relay(0).cli("workspace", "list"));
    var times = new ArrayList<Long>();
    for (var trial = 0; trial < TRIALS; trial++) {
      var waitsOn = cluster.relay(trial).port();
      users.callPort = port -> waitsOn;
      times.add(revoke(users.all.get(trial)));
    }
    users.callPort = before;
    var slowest = Collections.max(times);
    report.target(
        slowest <= TARGET_MS,
        "A revocation takes effect on every relay in a median of %.0f ms, and at most %d ms",
        LoadReport.median(times),
        slowest);
  }

  private long revoke(SimulatedUsers.User user) {
    var agent = user.handoffAgent;
    loop.runUntil(
        "earlier calls to end", Wait.TIMEOUT, () -> cluster.metric("baton_calls_running") == 0);
    var wait = agent.call("browser_handoff_wait", Map.of("handoff_id", user.handoffId));
    loop.runUntil("the wait to run", Wait.TIMEOUT, () -> cluster.metric("baton_calls_running") > 0);
    var start = EventLoop.now();
    loop.runOffThread(() -> cluster.relay(0).cli("agent", "revoke", agent.id));
    loop.await(wait);
    loop.runUntil(
        "the browser to drop the handoff",
        Wait.TIMEOUT,
        () -> !user.browser.tabs.handoffs().contains(user.handoffId));
    for (var relay : cluster.relays()) {
      users.callPort = port -> relay.port();
      loop.runUntil(
          "the token to be refused",
          Wait.TIMEOUT,
          () -> loop.await(agent.call("browser_identities", Map.of())).outcome().equals("refused"));
    }
    return EventLoop.now() - start;
  }
}
