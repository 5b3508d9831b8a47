package dev.baton.e2e.load;

import dev.baton.e2e.harness.Relay;
import dev.baton.e2e.simulation.EventLoop;
import dev.baton.e2e.simulation.RelayDatabase;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Kills a relay just before a handoff of each of its browsers is due. The people press Done once
 * all browsers are back.
 */
record Failover(EventLoop loop, SimulatedUsers users, LoadReport report) {
  private static final double TARGET_SECONDS = 15;
  private static final Duration TIMEOUT = Duration.ofMinutes(2);

  /** Thousands at once delay the answers to heartbeats until browsers disconnect. */
  private static final int DONE_AT_ONCE = 200;

  /** The other relays take over. */
  void killOneOfSeveral(Relay relay) {
    var affected = users.all.stream().filter(user -> user.browser.port() == relay.port()).toList();
    var handoffs = handOffAndKill(affected, relay, 12);
    var seconds = secondsUntilBack(affected);
    report.target(
        seconds <= TARGET_SECONDS,
        "After kill -9 of one of three relays, its %,d of %,d browsers are back in %.1f s",
        affected.size(),
        users.all.size(),
        seconds);
    pressDone(handoffs, relay.jdbcUrl());
  }

  void restartTheOnlyOne(Relay relay) {
    var handoffs = handOffAndKill(users.all, relay, 4);
    var killedAt = EventLoop.now();
    loop.runOffThread(relay::start);
    var start = (EventLoop.now() - killedAt) / 1e3;
    report.note(
        "After kill -9, a single relay on SQLite starts in %.1f s, and its %,d browsers are back %.1f s later",
        start, users.all.size(), secondsUntilBack(users.all));
    pressDone(handoffs, relay.jdbcUrl());
  }

  /**
   * Each handoff is due one to two seconds after the kill, if making one takes at most {@code
   * msForEach}.
   */
  private Map<SimulatedUsers.User, String> handOffAndKill(
      List<SimulatedUsers.User> affected, Relay relay, long msForEach) {
    var killAt = EventLoop.now() + 5_000 + msForEach * affected.size();
    var handoffs = new HashMap<SimulatedUsers.User, String>();
    users.runOnceEach(
        affected,
        user -> {
          var ttl = Math.max(0, killAt - EventLoop.now()) / 1000 + 2;
          return user.pageAgent
              .call("browser_handoff", Map.of("identity", user.pageAgent.host, "ttl_s", ttl))
              .thenAccept(made -> handoffs.put(user, made.succeeded().string("handoff_id")));
        });
    if (EventLoop.now() > killAt) {
      report.note("Making the handoffs took so long that some are due before the kill.");
    }
    loop.runFor(Duration.ofMillis(killAt - EventLoop.now()));
    relay.kill();
    return handoffs;
  }

  private double secondsUntilBack(List<SimulatedUsers.User> affected) {
    var start = EventLoop.now();
    // A browser counts as online until it has noticed that its socket is closed.
    loop.runUntil(
        "a browser to notice",
        TIMEOUT,
        () -> affected.stream().anyMatch(user -> !user.browser.isOnline()));
    users.awaitOnline();
    return (EventLoop.now() - start) / 1e3;
  }

  private void pressDone(Map<SimulatedUsers.User, String> handoffs, String jdbcUrl) {
    var people = List.copyOf(handoffs.keySet());
    for (var from = 0; from < people.size(); from += DONE_AT_ONCE) {
      var some = people.subList(from, Math.min(from + DONE_AT_ONCE, people.size()));
      some.forEach(user -> user.browser.tabs.pressDone(handoffs.get(user)));
      loop.runUntil(
          "Done to be stored",
          TIMEOUT,
          () -> some.stream().allMatch(user -> user.browser.isSettled()));
    }
    users.runOnceEach(people, SimulatedUsers.User::click);
    try (var database = new RelayDatabase(jdbcUrl)) {
      var stored = Set.copyOf(database.texts("SELECT id FROM handoff WHERE state = 'DONE'"));
      var done = handoffs.values().stream().filter(stored::contains).count();
      var expired = database.number("SELECT count(*) FROM handoff WHERE state = 'EXPIRED'");
      report.target(
          done == handoffs.size() && expired == 0,
          "Of %,d handoffs that became due meanwhile, %,d end as done; %,d handoffs expired",
          handoffs.size(),
          done,
          expired);
    }
  }
}
