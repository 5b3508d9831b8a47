package dev.baton.e2e.specs.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.Handoff;
import dev.baton.e2e.harness.OwnEnvironment;
import dev.baton.e2e.harness.Spec;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Promise 7 of docs/security.md: after each kind of fault in each handoff state, the link works,
 * and Done is neither lost nor reported without a press.
 */
@OwnEnvironment
class FaultMatrixSpec extends Spec {
  enum Fault {
    RELAY_KILLED,
    WORKER_STOPPED,
    CLIENT_GONE,
    CLOCK_JUMPS_AHEAD,
    BROWSER_SUSPENDED,
    EXTENSION_RELOADED,
    BROWSER_KILLED;

    boolean losesThePage() {
      return this == EXTENSION_RELOADED || this == BROWSER_KILLED;
    }
  }

  static Stream<Arguments> everyFaultInEveryState() {
    return Stream.of(Fault.values())
        .flatMap(
            fault ->
                Stream.of("prepared", "waiting", "opened")
                    .map(state -> Arguments.of(fault, state)));
  }

  @ParameterizedTest(name = "{0} while {1}")
  @MethodSource("everyFaultInEveryState")
  void aHandoffSurvivesTheFault(Fault fault, String state) {
    var made = handoffIn(state);

    injectFault(fault);

    var handoff = new Handoff(agent, made.reply());
    handoff.awaitState(fault.losesThePage() ? "waiting" : state);
    var leftTabs = chromium.tabsAt(site.origin()).size();
    assertThat(leftTabs).isEqualTo(fault == Fault.BROWSER_KILLED ? 0 : 1);
    if (fault.losesThePage()) {
      assertThat(handoff.poll().field("page_lost").asBoolean()).isTrue();
    } else if (state.equals("opened")) {
      assertThat(handoff.page().attempt("browser_snapshot").errorCode())
          .isEqualTo("person_has_page");
    }

    var tab = person.follow(handoff);
    handoff.awaitState("opened");
    assertThat(chromium.tabsAt(site.origin())).hasSize(fault.losesThePage() ? leftTabs + 1 : 1);
    assertThat(tab.inputValue("#town")).isEqualTo(fault.losesThePage() ? "" : "Uppsala");
    person.banner(tab).press("Done");

    var outcome = handoff.outcome();
    assertThat(outcome.string("state")).isEqualTo("done");
    assertThat(agent.page(outcome).fill("#town", "Lund").snapshot()).contains("Lund");
  }

  @AfterEach
  void resetTheClock() {
    chromium.skewClock(Duration.ZERO);
  }

  private Handoff handoffIn(String state) {
    var url = site.page("/", "<label>Town <input id=town></label>");
    var handoff = agent.handOff(addIdentity(site), "url", url, "prepare", true);
    handoff.page().fill("#town", "Uppsala");
    if (!state.equals("prepared")) {
      agent.handOff(site.host());
    }
    if (state.equals("opened")) {
      person.follow(handoff);
      person.disconnect();
    }
    handoff.awaitState(state);
    return handoff;
  }

  /** Causes the fault, and returns once the browser is connected again. */
  private void injectFault(Fault fault) {
    switch (fault) {
      case RELAY_KILLED -> relay.restartWith();
      case WORKER_STOPPED -> {
        chromium.stopWorker();
        awaitOffline();
        // Any tab event wakes the worker, sooner than its alarm would.
        person.visit("about:blank").close();
      }
      case CLIENT_GONE -> agent = reconnect(agent);
      case CLOCK_JUMPS_AHEAD -> chromium.skewClock(Duration.ofHours(3));
      case BROWSER_SUSPENDED -> {
        // A laptop wakes to find its connections gone.
        chromium.program().signal("STOP");
        relay.restartWith();
        chromium.program().signal("CONT");
      }
      case EXTENSION_RELOADED -> chromium.reloadExtension();
      case BROWSER_KILLED -> {
        chromium.program().kill();
        awaitOffline();
        chromium.start();
      }
    }
    awaitOnline();
  }
}
