package dev.baton.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.fixture.Client;
import dev.baton.fixture.Json;
import dev.baton.fixture.TestRelay;
import dev.baton.fixture.ToolResult;
import dev.baton.fixture.Wait;
import dev.baton.protocol.Command;
import dev.baton.protocol.ErrorCode;
import dev.baton.protocol.FromRelay;
import dev.baton.protocol.PageCommand;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PageOrderTest extends TestRelay {
  private String page;

  @BeforeEach
  void openAPage() {
    page = agent.open(SITE);
    browser.calls.clear();
  }

  /** Returns once the relay has queued the call, whose request id is the tool's name. */
  private CompletableFuture<ToolResult> queue(String tool, Object... arguments) {
    Object[] all = Stream.concat(Stream.of("page_id", page), Stream.of(arguments)).toArray();
    var queued = new CompletableFuture<Void>();
    CompletableFuture<HttpResponse<String>> response =
        Client.sendAsync(
            agent.post(Client.toolCall(tool, "browser_" + tool, all)).header("Baton-Held-Ms", "0"),
            () -> queued.complete(null));
    Wait.of(queued);
    return response.thenApply(
        whole ->
            new ToolResult(
                Json.parse(whole.body().substring(whole.body().indexOf('{'))).get("result")));
  }

  private List<String> sent() {
    browser.sync();
    return browser.calls.stream().map(call -> call.command().getClass().getSimpleName()).toList();
  }

  @Test
  void aCallWaitsForEarlierCallsOnItsPageExceptWaitFor() {
    String other = agent.open(SITE);
    browser.hold(PageCommand.Fill.class);
    browser.hold(PageCommand.WaitFor.class);
    var unusedFill = queue("fill", "ref", "e1", "value", "a");
    var unusedWait = queue("wait_for", "text", "Saved");
    var unusedClick = queue("click", "ref", "e2");
    var close = queue("close");

    agent.call("browser_read", "page_id", other);
    assertThat(sent()).containsExactly("Open", "Fill", "Read");
    browser.answer(browser.nextHeld());

    Wait.of(close).succeeded();
    assertThat(sent()).containsExactly("Open", "Fill", "Read", "WaitFor", "Click", "Close");
    browser.answer(browser.nextHeld());
  }

  @Test
  void aCancelledQueuedCallIsNeverSentAndLaterCallsStayInOrder() {
    browser.hold(PageCommand.Hover.class);
    var unusedHover = queue("hover", "ref", "e1");
    var fill = queue("fill", "ref", "e2", "value", "a");
    var click = queue("click", "ref", "e3");

    JsonNode cancel =
        Json.object(
            "jsonrpc",
            "2.0",
            "method",
            "notifications/cancelled",
            "params",
            Map.of("requestId", "fill"));
    Client.send(agent.post(cancel));

    assertThat(Wait.of(fill).error()).isEqualTo("timeout");
    assertThat(sent()).containsExactly("Hover");
    browser.answer(browser.nextHeld());
    Wait.of(click).succeeded();
    assertThat(sent()).containsExactly("Hover", "Click");
  }

  @Test
  void aSubmitIsRefusedAfterAFailedFillUntilTheAgentHasSeenTheError() {
    browser.hold(PageCommand.Fill.class);
    var unusedFailing = queue("fill", "ref", "e1", "value", "a");
    FromRelay.Call failing = browser.nextHeld();
    browser.release();
    var plain = queue("fill", "ref", "e2", "value", "b");
    var submitting =
        List.of(
            queue("fill", "ref", "e3", "value", "c", "submit", true),
            queue("press_key", "key", "Enter"),
            queue("click", "ref", "e4"));

    browser.fail(failing, ErrorCode.VALUE_NOT_SET);

    Wait.of(plain).succeeded();
    assertThat(submitting).map(each -> Wait.of(each).error()).containsOnly("not_actionable");
    assertThat(sent()).containsExactly("Fill", "Fill");
    agent.call("browser_click", "page_id", page, "ref", "e4");
  }

  @Test
  void aQueuedCallSeesThatThePageWasClosedBeforeIt() {
    browser.hold(Command.Close.class);
    var unusedClose = queue("close");
    var click = queue("click", "ref", "e1");

    browser.answer(browser.nextHeld());

    assertThat(Wait.of(click).error()).isEqualTo("page_closed");
  }

  @Test
  void outOfOrderRequestsRunInIdOrderEvenWithMissingIds() {
    Client.send(agent.post(Client.message("c-1", "ping", Map.of())));

    // Only a batch can control the order in which the relay receives the requests.
    Client.send(
        agent.post(
            Stream.of(4, 7, 3, 2)
                .map(
                    id ->
                        Client.toolCall(
                            "c-" + id, "browser_click", "page_id", page, "ref", "e" + id))
                .toList()));

    assertThat(browser.commands(PageCommand.Click.class))
        .map(PageCommand.Click::ref)
        .containsExactly("e2", "e3", "e4", "e7");
  }
}
