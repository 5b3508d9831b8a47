package dev.baton.e2e.specs.actions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.Response;
import dev.baton.e2e.harness.Spec;
import dev.baton.e2e.harness.Wait;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

/** An interrupted call sends no further input, and fails with {@code outcome_unknown}. */
class InterruptionSpec extends Spec {
  @Test
  void pauseStopsAFormBeforeItsNextField() {
    var held = new CountDownLatch(1);
    site.route(
        "/hold",
        request -> {
          held.await();
          return Response.text("text/plain", "");
        });
    var page =
        agent.open(
            site.page(
                "/",
                """
        <input id=first oninput="const r = new XMLHttpRequest(); r.open('GET', '/hold', false); r.send()">
        <input id=second oninput="record('second')">
        """));
    var fields =
        List.of(Map.of("ref", "#first", "value", "a"), Map.of("ref", "#second", "value", "b"));
    // Attach Playwright first: it cannot attach while a page is blocked.
    person.tabs();
    var fill = page.begin("browser_fill_form", "fields", fields);
    Wait.eventually(() -> assertThat(site.requests("/hold")).isNotEmpty());

    person.pressInPopup("Pause agents");
    var reply = fill.join();
    held.countDown();
    person.pressInPopup("Resume agents");

    assertThat(reply.errorCode()).isEqualTo("outcome_unknown");
    assertThat(page.snapshot()).contains("textbox");
    assertThat(site.recorded("second")).isEmpty();
  }

  @Test
  void anIdenticalClickAfterADeliveredReplyRunsAgain() {
    var page = agent.open(site.page("/", "<button onclick=\"record('click')\">More</button>"));

    page.click("button");
    page.click("button");

    assertThat(site.recorded("click")).hasSize(2);
  }
}
