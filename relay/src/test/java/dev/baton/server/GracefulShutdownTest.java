package dev.baton.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.fixture.Client;
import dev.baton.fixture.TestRelay;
import dev.baton.fixture.ToolResult;
import dev.baton.fixture.Wait;
import dev.baton.protocol.FromRelay;
import dev.baton.protocol.PageCommand;
import java.net.http.HttpResponse;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class GracefulShutdownTest extends TestRelay {
  private static final int GOING_AWAY = 1001;

  @Test
  void waitsReturnAtOnceRunningCallsFinishAndNewCallsAreRejected() {
    relay.restart("--stop-timeout", "1m", "--metrics-token", "sesame");
    browser.connect();
    String page = agent.open(SITE);
    String handoff = agent.call("browser_handoff", "identity", "mail").get("handoff_id");
    CompletableFuture<ToolResult> wait =
        agent.callAsync("browser_handoff_wait", "handoff_id", handoff);
    browser.hold(PageCommand.Click.class);
    CompletableFuture<ToolResult> click =
        agent.callAsync("browser_click", "page_id", page, "ref", "e1");
    FromRelay.Call held = browser.nextHeld();
    Wait.until(
        () ->
            Client.send(new Client(relay, "sesame").request("/metrics"))
                .body()
                .contains("baton_calls_running 2.0"));

    var stopped = CompletableFuture.runAsync(relay::close, task -> new Thread(task).start());

    assertThat(Wait.of(wait).succeeded().get("state")).isEqualTo("waiting");
    HttpResponse<String> late = Client.send(agent.post(Client.message(1, "ping", Map.of())));
    assertThat(late.statusCode()).isEqualTo(503);
    assertThat(late.headers().firstValue("Retry-After")).isPresent();
    browser.answer(held);
    Wait.of(click).succeeded();
    Wait.of(stopped);
    assertThat(Wait.of(browser.socket.closed)).isEqualTo(GOING_AWAY);
    assertThat(relay.cli("audit").findValuesAsText("action"))
        .endsWith("browser_handoff_wait", "browser_click");
  }

  @Test
  void anInputStillRunningAtTheStopTimeoutFailsWithOutcomeUnknown() {
    browser.hold(PageCommand.Click.class);
    CompletableFuture<ToolResult> click =
        agent.callAsync("browser_click", "page_id", agent.open(SITE), "ref", "e1");
    browser.nextHeld();

    relay.close();

    assertThat(Wait.of(click).error()).isEqualTo("outcome_unknown");
    assertThat(Wait.of(click).text()).contains("The relay stopped");
    assertThat(relay.cli("audit", "--outcome", "outcome_unknown")).hasSize(1);
  }
}
