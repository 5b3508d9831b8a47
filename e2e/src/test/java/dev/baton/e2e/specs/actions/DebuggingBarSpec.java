package dev.baton.e2e.specs.actions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.OwnEnvironment;
import dev.baton.e2e.harness.Spec;
import dev.baton.e2e.harness.Wait;
import org.junit.jupiter.api.Test;

/** Dismissing Chrome's debugging bar pauses the agents. */
@OwnEnvironment
class DebuggingBarSpec extends Spec {
  private static final int CLOSE_X = 1248;
  private static final int CLOSE_Y = 115;

  @Test
  void dismissingItStopsTheCallAndPausesAgentsUntilThePersonResumes() {
    var page = agent.open(site.page("/", "<button onclick=\"record('click')\">Go</button>"));
    var wait = page.begin("browser_wait_for", "text", "Never");

    // Another bar may lie in front of it.
    Wait.until(
        "the call to be stopped",
        () -> {
          chromium.display().click(CLOSE_X, CLOSE_Y);
          return wait.isDone();
        });

    assertThat(wait.join().errorCode()).isEqualTo("paused");
    assertThat(page.attempt("browser_click", "ref", "button").errorCode()).isEqualTo("paused");
    person.pressInPopup("Resume agents");
    page.click("button");
    assertThat(site.recorded("click")).hasSize(1);
  }
}
