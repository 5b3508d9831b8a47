package dev.baton.e2e.specs.faults;

import static dev.baton.e2e.harness.Wait.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.OwnEnvironment;
import dev.baton.e2e.harness.Spec;
import dev.baton.e2e.harness.Wait;
import java.time.Duration;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/**
 * Behaviour that depends on Chrome's 30-second limits for a service worker. No debugger is attached
 * to the worker, because that would keep it alive. These specs mostly wait, so they run in parallel
 * with the others.
 */
@Execution(ExecutionMode.CONCURRENT)
class WorkerLifetimeSpec extends Spec {
  @Test
  @OwnEnvironment
  void theConnectionOutlastsChromesIdleLimit() {
    var worker = chromium.worker().orElseThrow();

    Wait.atMost(Duration.ofSeconds(90))
        .during(Duration.ofSeconds(65))
        .pollInterval(Duration.ofSeconds(1))
        .failFast(
            "The worker died or went offline",
            () -> !chromium.worker().equals(Optional.of(worker)) || !relay.hasBrowserOnline())
        .until(() -> true);

    assertThat(agent.open(site.page("/", "<h1>Awake</h1>")).snapshot()).contains("Awake");
  }

  @Test
  @OwnEnvironment
  void aStoppedWorkerRestartsByItselfAndKeepsItsPages() {
    var page = agent.open(site.page("/", "<button onclick=\"record('clicked')\">Go</button>"));
    var ref = page.ref("button \"Go\"");
    page.click(ref);

    chromium.stopWorker();
    awaitOffline();
    awaitOnline();

    page.click(ref);
    assertThat(site.recorded("clicked")).hasSize(2);
  }

  @Test
  @OwnEnvironment
  void aClickSentToASuspendedBrowserDoesNotRunWhenItResumes() {
    var page = agent.open(site.page("/", "<button onclick=\"record('clicked')\">Pay</button>"));

    chromium.program().signal("STOP");
    var reply = page.attempt("browser_click", "ref", "button");
    chromium.program().signal("CONT");

    assertThat(reply.errorCode()).isEqualTo("outcome_unknown");
    eventually(() -> page.call("browser_snapshot"));
    assertThat(site.recorded("clicked")).isEmpty();
  }
}
