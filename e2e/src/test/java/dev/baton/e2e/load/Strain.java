package dev.baton.e2e.load;

import dev.baton.e2e.harness.Http;
import dev.baton.e2e.harness.Jvm;
import dev.baton.e2e.harness.Relay;
import dev.baton.e2e.simulation.Answer;
import dev.baton.e2e.simulation.Loop;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;

/** What a full relay has to bear: many waits, a restart, and a browser that stops reading. */
record Strain(Loop loop, Relay relay, Crowd crowd, Findings findings) {
  private static final Duration PATIENCE = Duration.ofSeconds(45);
  private static final int FILL_BYTES = 100_000;
  private static final int FILLS = 3_000;

  void waits(int count) {
    var jvm = new Jvm(relay.program());
    var threadsBefore = jvm.threads();
    var waiting = crowd.members.subList(0, count);
    var waits =
        waiting.stream()
            .map(
                member ->
                    member.asker.call(
                        "browser_handoff_wait", Map.of("handoff_id", member.handoffId)))
            .toList();
    loop.runUntil(
        "every wait to be outstanding", PATIENCE, () -> metric("baton_calls_running") == count);
    var threads = jvm.threads();
    var click = crowd.inTurn(2000, Crowd.Member::click).getValueAtPercentile(50);
    findings.target(
        threads < threadsBefore + count / 4 && waits.stream().noneMatch(CompletableFuture::isDone),
        "%,d waits are outstanding on %d threads (%d before); a click then takes %.2f ms",
        count,
        threads,
        threadsBefore,
        click / 1e3);

    var pressed = Loop.now();
    for (var member : waiting) {
      member.browser.tabs.move(member.handoffId, "open");
      member.browser.tabs.move(member.handoffId, "done");
    }
    var done =
        waits.stream().filter(wait -> loop.await(wait).string("state").equals("done")).count();
    findings.target(
        done == count,
        "Done, pressed for all at once, reaches %,d within %d ms",
        done,
        Loop.now() - pressed);
  }

  void restart() {
    var unfinished = handoffs();
    var dials = new TreeMap<Long, Integer>();
    relay.kill();
    loop.meanwhileRun(relay::start);
    var ready = Loop.now();
    crowd.members.forEach(
        member ->
            member.browser.onDial = () -> dials.merge((Loop.now() - ready) / 100, 1, Integer::sum));
    crowd.awaitOnline();
    var back = Loop.now() - ready;
    crowd.each(crowd.members, Crowd.Member::click);
    findings.target(
        metric("baton_browsers_online") == crowd.members.size() && handoffs().equals(unfinished),
        "After kill -9, all %,d are back %.1f s after the relay, with their pages and %,d handoffs; at most %d dial in 100 ms",
        crowd.members.size(),
        back / 1e3,
        unfinished.size(),
        dials.values().stream().max(Integer::compare).orElse(0));
  }

  /** The browser leaves the crowd. */
  void frozenBrowser() {
    var jvm = new Jvm(relay.program());
    var frozen = crowd.members.remove(0);
    // What the sockets before it have left is let go within ten seconds.
    loop.runFor(Duration.ofSeconds(10));
    var before = loop.meanwhile(jvm::liveBytes);
    frozen.browser.freeze();
    var value = "x".repeat(FILL_BYTES);
    var fills = new ArrayList<CompletableFuture<Answer>>();
    var most = before;
    for (var i = 1; i <= FILLS; i++) {
      fills.add(
          frozen.driver.call(
              "browser_fill", Map.of("page_id", frozen.pageId, "ref", "e" + i, "value", value)));
      loop.await(crowd.members.get(0).click());
      if (i % (FILLS / 4) == 0) {
        most = Math.max(most, loop.meanwhile(jvm::liveBytes));
      }
    }
    var outcomes = new TreeMap<String, Integer>();
    fills.forEach(fill -> outcomes.merge(loop.await(fill).outcome(), 1, Integer::sum));
    loop.runUntil(
        "the relay to hang up",
        PATIENCE,
        () -> metric("baton_browsers_online") == crowd.members.size());
    var offered = FILLS * (FILL_BYTES / 1e6);
    var grown = (most - before) / 1e6;
    findings.target(
        grown < offered / 2,
        "A browser that stops reading is cut off; with %.0f MB of calls for it, the heap grows by at most %.0f MB; its calls end as %s",
        offered,
        grown,
        outcomes);
  }

  private List<String> handoffs() {
    return crowd.members.stream()
        .flatMap(member -> member.browser.tabs.handoffs().stream())
        .toList();
  }

  private long metric(String name) {
    var request =
        Http.to(relay.url() + "/metrics").header("Authorization", "Bearer " + Load.METRICS_TOKEN);
    return loop.meanwhile(() -> Http.send(request))
        .body()
        .lines()
        .filter(line -> line.startsWith(name + " "))
        .mapToLong(line -> (long) Double.parseDouble(line.substring(name.length())))
        .findFirst()
        .orElseThrow();
  }
}
