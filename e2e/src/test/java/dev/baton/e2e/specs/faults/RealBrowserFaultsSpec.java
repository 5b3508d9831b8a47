package dev.baton.e2e.specs.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.AgentPage;
import dev.baton.e2e.harness.OwnEnvironment;
import dev.baton.e2e.harness.Response;
import dev.baton.e2e.harness.RunsInParallel;
import dev.baton.e2e.harness.Spec;
import dev.baton.e2e.harness.Wait;
import dev.baton.e2e.simulation.CallResult;
import dev.baton.e2e.simulation.EventLoop;
import dev.baton.e2e.simulation.RelayDatabase;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/**
 * A shorter version of {@link RandomFaultsSpec} with the real extension. Each fault is injected
 * during a call.
 */
@OwnEnvironment
@RunsInParallel
class RealBrowserFaultsSpec extends Spec {
  private static final long SEED = Long.getLong("seed", 1);
  private static final int BUTTONS = 200;

  private enum Fault {
    RELAY_KILLED,
    WORKER_STOPPED,
    BROWSER_STALLED
  }

  private final Random random = new Random(SEED);
  private final History history = new History();
  private final Map<Fault, Integer> faults = new TreeMap<>();
  private final AtomicReference<Fault> atNextClick = new AtomicReference<>();
  private String agentId;
  private AgentPage page;
  private int clicks;

  @BeforeEach
  void openTheButtons() {
    try (var database = new RelayDatabase(relay.jdbcUrl())) {
      agentId = database.texts("SELECT id FROM agent").get(0);
    }
    page = agent.open(serveButtons());
  }

  @Test
  void eachFaultAtEachMomentKeepsEveryPromise() {
    for (var fault : Fault.values()) {
      clickNext(fault);
      clickNext(null);
      handOff(fault, false);
      clickNext(null);
      if (fault != Fault.WORKER_STOPPED) {
        handOff(fault, true);
        clickNext(null);
      }
    }

    assertEveryPromiseKept(Wait.TIMEOUT);
  }

  @Test
  @Tag("measurement")
  @OwnEnvironment
  @Timeout(value = 15, unit = TimeUnit.MINUTES)
  void aLongRunKeepsEveryPromise() {
    while (clicks < BUTTONS) {
      clickNext(random.nextInt(12) == 0 ? anyFault() : null);
      if (clicks % 20 == 0) {
        var fault = anyFault();
        handOff(fault, fault != Fault.WORKER_STOPPED && random.nextBoolean());
      }
    }

    assertEveryPromiseKept(Duration.ofSeconds(3));
    System.out.println("Seed " + SEED + ": " + faults + "; " + history.summary());
  }

  private void assertEveryPromiseKept(Duration pastDeadline) {
    site.requests("/clicked")
        .forEach(
            request -> history.applied.add(new History.Applied(agentId, request.parameter("id"))));
    history.readDatabase(relay.jdbcUrl());
    assertThat(history.violations(pastDeadline)).as("with seed " + SEED).isEmpty();
    assertThat(history.applied).hasSize(clicks);
  }

  private String serveButtons() {
    site.route(
        "/clicked",
        request -> {
          Optional.ofNullable(atNextClick.getAndSet(null)).ifPresent(this::injectFault);
          return Response.text("text/plain", request.parameter("id") + " for " + agentId);
        });
    return site.page(
        "/",
        """
        <p id=out></p><script>
        for (let n = 1; n <= %d; n++) document.write(`<button id=e${n}>${n}</button>`);
        onclick = ({target}) => {
          if (target.localName !== 'button') return;
          const request = new XMLHttpRequest();
          request.open('GET', '/clicked?id=' + target.id, false);
          request.send();
          out.textContent = request.responseText;
        };
        </script>"""
            .formatted(BUTTONS));
  }

  private Fault anyFault() {
    var fault = Fault.values()[random.nextInt(Fault.values().length)];
    faults.merge(fault, 1, Integer::sum);
    return fault;
  }

  /**
   * Retries the click until it gets a response, and once more if that is an error. After a second
   * error it takes a snapshot.
   */
  private void clickNext(@Nullable Fault fault) {
    var id = "e" + ++clicks;
    atNextClick.set(fault);
    var unknown = 0;
    while (unknown < 2) {
      var outcome = attempt(id);
      if (outcome.equals(CallResult.OK)) {
        return;
      }
      recover();
      unknown += outcome.equals(CallResult.LOST) ? 0 : 1;
    }
    page.snapshot();
  }

  private String attempt(String id) {
    var start = EventLoop.now();
    var outcome = CallResult.LOST;
    var seen = "";
    try {
      var reply = page.attempt("browser_click", "ref", "#" + id);
      outcome = reply.isError() ? reply.errorCode() : CallResult.OK;
      seen = reply.toString();
    } catch (RuntimeException connectionEnded) {
      seen = connectionEnded.toString();
    }
    history.calls.add(
        new History.Call(
            agentId, "browser_click", id, outcome, seen, EventLoop.now() - start, 30_000));
    return outcome;
  }

  private void handOff(Fault fault, boolean beforeDone) {
    var handoff = agent.handOff(site.host(), "page_id", page.id());
    var banner = person.banner(person.follow(handoff));
    if (beforeDone) {
      injectFault(fault);
    }
    banner.press("Done");
    banner.button("Take over");
    history.pressedDone.add(handoff.id());
    person.disconnect();
    if (!beforeDone) {
      injectFault(fault);
    }
    recover();
    history.reportedEndings.add(
        new History.ReportedEnding(agentId, handoff.id(), handoff.outcome().string("state")));
  }

  private synchronized void injectFault(Fault fault) {
    switch (fault) {
      case RELAY_KILLED -> relay.kill();
      case WORKER_STOPPED -> chromium.stopWorker();
      case BROWSER_STALLED -> {
        chromium.program().signal("STOP");
        // The browser stays suspended until this call times out.
        agent.attempt("browser_pages");
        chromium.program().signal("CONT");
      }
    }
  }

  private synchronized void recover() {
    if (!relay.isRunning()) {
      relay.start();
    }
    if (chromium.worker().isEmpty()) {
      // Any tab event wakes the worker, sooner than its alarm would.
      person.visit("about:blank").close();
      person.disconnect();
    }
    awaitOnline();
  }
}
