package dev.baton.e2e.load;

import dev.baton.e2e.harness.Jvm;
import dev.baton.e2e.harness.Relay;
import dev.baton.e2e.simulation.CallResult;
import dev.baton.e2e.simulation.EventLoop;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;

/**
 * Stress scenarios for a fully loaded relay: many waiting calls, a restart, and a browser that
 * stops reading.
 */
record StressScenarios(EventLoop loop, Relay relay, SimulatedUsers users, LoadReport report) {
  private static final Duration TIMEOUT = Duration.ofSeconds(45);
  private static final int FILL_BYTES = 100_000;
  private static final int FILLS = 3_000;

  void waits(int count) {
    var jvm = new Jvm(relay.program());
    var threadsBefore = jvm.threads();
    var waiting = users.all.subList(0, count);
    var waits =
        waiting.stream()
            .map(
                user ->
                    user.handoffAgent.call(
                        "browser_handoff_wait", Map.of("handoff_id", user.handoffId)))
            .toList();
    loop.runUntil(
        "every wait to be outstanding", TIMEOUT, () -> metric("baton_calls_running") == count);
    var threads = jvm.threads();
    var click = users.runSequentially(2000, SimulatedUsers.User::click).getValueAtPercentile(50);
    report.target(
        threads < threadsBefore + count / 4 && waits.stream().noneMatch(CompletableFuture::isDone),
        "%,d waits are outstanding on %d threads (%d before); a click then takes %.2f ms",
        count,
        threads,
        threadsBefore,
        click / 1e3);

    var pressed = EventLoop.now();
    waiting.forEach(user -> user.browser.tabs.pressDone(user.handoffId));
    var done =
        waits.stream().filter(wait -> loop.await(wait).string("state").equals("done")).count();
    report.target(
        done == count,
        "Done, pressed for all at once, reaches %,d within %d ms",
        done,
        EventLoop.now() - pressed);
  }

  void restart() {
    var unfinished = handoffs();
    var connects = new TreeMap<Long, Integer>();
    relay.kill();
    loop.runOffThread(relay::start);
    var ready = EventLoop.now();
    users.all.forEach(
        user ->
            user.browser.onConnect =
                () -> connects.merge((EventLoop.now() - ready) / 100, 1, Integer::sum));
    users.awaitOnline();
    var back = EventLoop.now() - ready;
    users.runOnceEach(users.all, SimulatedUsers.User::click);
    report.target(
        metric("baton_browsers_online") == users.all.size() && handoffs().equals(unfinished),
        "After kill -9, all %,d are back %.1f s after the relay, with their pages and %,d handoffs; at most %d dial in 100 ms",
        users.all.size(),
        back / 1e3,
        unfinished.size(),
        connects.values().stream().max(Integer::compare).orElse(0));
  }

  /** Freezes one browser, and removes its user from {@link SimulatedUsers#all}. */
  void frozenBrowser() {
    var jvm = new Jvm(relay.program());
    var frozen = users.all.remove(0);
    // The relay frees the memory of earlier sockets within ten seconds.
    loop.runFor(Duration.ofSeconds(10));
    var before = loop.callOffThread(jvm::liveBytes);
    frozen.browser.freeze();
    var value = "x".repeat(FILL_BYTES);
    var fills = new ArrayList<CompletableFuture<CallResult>>();
    var peak = before;
    for (var i = 1; i <= FILLS; i++) {
      fills.add(
          frozen.pageAgent.call(
              "browser_fill", Map.of("page_id", frozen.pageId, "ref", "e" + i, "value", value)));
      loop.await(users.all.get(0).click());
      if (i % (FILLS / 4) == 0) {
        peak = Math.max(peak, loop.callOffThread(jvm::liveBytes));
      }
    }
    var outcomes = new TreeMap<String, Integer>();
    fills.forEach(fill -> outcomes.merge(loop.await(fill).outcome(), 1, Integer::sum));
    loop.runUntil(
        "the relay to hang up", TIMEOUT, () -> metric("baton_browsers_online") == users.all.size());
    var offered = FILLS * (FILL_BYTES / 1e6);
    var grown = (peak - before) / 1e6;
    report.target(
        grown < offered / 2,
        "A browser that stops reading is cut off; with %.0f MB of calls for it, the heap grows by at most %.0f MB; its calls end as %s",
        offered,
        grown,
        outcomes);
  }

  private List<String> handoffs() {
    return users.all.stream().flatMap(user -> user.browser.tabs.handoffs().stream()).toList();
  }

  private long metric(String name) {
    return loop.callOffThread(() -> relay.metric(name));
  }
}
