package dev.baton.browsing;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.fixture.Client;
import dev.baton.fixture.Json;
import dev.baton.fixture.TestRelay;
import dev.baton.fixture.ToolResult;
import dev.baton.fixture.Wait;
import dev.baton.protocol.Command;
import dev.baton.protocol.ErrorCode;
import dev.baton.protocol.FromExtension;
import dev.baton.protocol.FromRelay;
import dev.baton.protocol.PageCommand;
import dev.baton.protocol.PageId;
import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RepeatedInputsTest extends TestRelay {
  private String page;

  @BeforeEach
  void openAPage() {
    page = agent.open(SITE);
  }

  private CompletableFuture<ToolResult> click() {
    return agent.callAsync("browser_click", "page_id", page, "ref", "e1");
  }

  private void assertRefusedUntilTheAgentReadsThePage() {
    browser.release();
    assertThat(Wait.of(click()).error()).isEqualTo("outcome_unknown");
    assertThat(browser.commands(PageCommand.Click.class)).hasSize(1);
    agent.call("browser_snapshot", "page_id", page);
    Wait.of(click()).succeeded();
  }

  @Test
  void afterADeliveredReplyTheSameInputRunsAgain() {
    for (int i = 0; i < 20; i++) {
      Wait.of(click()).succeeded();
    }
    assertThat(browser.commands(PageCommand.Click.class)).hasSize(20);
  }

  @Test
  void deliveryIsConfirmedOnlyForAnInputWhoseReplyReachedTheAgent() throws IOException {
    browser.hold(PageCommand.Click.class);
    Socket client =
        agent.sendRaw(Client.toolCall(1, "browser_click", "page_id", page, "ref", "e2"));
    FromRelay.Call cutOff = browser.nextHeld();
    client.close();
    browser.advanceUntilCancelled();
    browser.answer(cutOff);
    CompletableFuture<ToolResult> unknown =
        agent.callAsync("browser_click", "page_id", page, "ref", "e3");
    browser.fail(browser.nextHeld(), ErrorCode.OUTCOME_UNKNOWN);
    Wait.of(unknown);
    agent.call("browser_read", "page_id", page);

    CompletableFuture<ToolResult> answered = click();
    FromRelay.Call delivered = browser.nextHeld();
    browser.answer(delivered);
    Wait.of(answered).succeeded();

    browser.socket.first(FromRelay.Delivered.class);
    assertThat(browser.socket.all(FromRelay.Delivered.class))
        .containsExactly(new FromRelay.Delivered(delivered.callId()));
  }

  @Test
  void anIdenticalInputIsNotSentWhileTheFirstRuns() {
    browser.hold(PageCommand.Click.class);
    CompletableFuture<ToolResult> first = click();
    FromRelay.Call running = browser.nextHeld();
    browser.release();

    assertThat(agent.tryCall("browser_click", "target", "e1", "page_id", page).error())
        .isEqualTo("outcome_unknown");
    CompletableFuture<ToolResult> another =
        agent.callAsync("browser_click", "page_id", page, "ref", "e2");

    browser.answer(running);
    Wait.of(first).succeeded();
    Wait.of(another).succeeded();
    assertThat(browser.commands(PageCommand.Click.class))
        .extracting(PageCommand.Click::ref)
        .containsExactly("e1", "e2");
  }

  @Test
  void aClientThatDisconnectsCancelsItsCallAndMustReadThePageBeforeRetrying() throws IOException {
    browser.hold(PageCommand.Click.class);
    Socket client =
        agent.sendRaw(Client.toolCall(1, "browser_click", "page_id", page, "ref", "e1"));
    FromRelay.Call call = browser.nextHeld();

    client.close();
    relay.advanceOneSecond();

    assertThat(browser.socket.first(FromRelay.Cancel.class).callId()).isEqualTo(call.callId());
    browser.answer(call);
    browser.sync();
    assertRefusedUntilTheAgentReadsThePage();
  }

  @Test
  void aDisconnectJustBeforeTheReplyAlsoBlocksARetry() throws IOException {
    browser.hold(PageCommand.Click.class);
    Socket client =
        agent.sendRaw(Client.toolCall(1, "browser_click", "page_id", page, "ref", "e1"));
    FromRelay.Call call = browser.nextHeld();

    client.close();
    browser.answer(call);
    browser.sync();

    assertRefusedUntilTheAgentReadsThePage();
  }

  @Test
  void onlyItsOwnAgentCanCancelACall() {
    browser.hold(PageCommand.Click.class);
    var answer =
        Client.sendAsync(
            agent.post(Client.toolCall(7, "browser_click", "page_id", page, "ref", "e1")));
    FromRelay.Call call = browser.nextHeld();
    JsonNode cancel =
        Json.object(
            "jsonrpc",
            "2.0",
            "method",
            "notifications/cancelled",
            "params",
            Map.of("requestId", 7));

    Client.send(relay.agent("bob").post(cancel));
    browser.sync();
    assertThat(browser.socket.all(FromRelay.Cancel.class)).isEmpty();

    assertThat(Client.send(agent.post(cancel)).statusCode()).isEqualTo(202);
    browser.socket.first(FromRelay.Cancel.class);
    browser.answer(call);
    Wait.of(answer);
    assertRefusedUntilTheAgentReadsThePage();
  }

  @Test
  void aDroppedSocketFailsAnInputAsUnknownAndAReadAsOffline() {
    String other = agent.open(SITE);
    browser.hold(PageCommand.class);
    CompletableFuture<ToolResult> input = click();
    CompletableFuture<ToolResult> read = agent.callAsync("browser_read", "page_id", other);
    browser.nextHeld();
    browser.nextHeld();

    browser.disconnect();

    assertThat(Wait.of(input).error()).isEqualTo("outcome_unknown");
    assertThat(Wait.of(read).error()).isEqualTo("browser_offline");
    browser.connect();
    assertRefusedUntilTheAgentReadsThePage();
  }

  @Test
  void aMissedDeadlineFailsAnInputAsUnknownAndAReadAsTimedOut() {
    String other = agent.open(SITE);
    browser.hold(PageCommand.class);
    CompletableFuture<ToolResult> input = click();
    CompletableFuture<ToolResult> read =
        agent.callAsync("browser_wait_for", "page_id", other, "text", "Saved", "timeout_s", 600);
    assertThat(
            Stream.of(browser.nextHeld(), browser.nextHeld())
                .map(call -> call.deadline() - call.sentAt()))
        .containsExactlyInAnyOrder(30_000L, 50_000L);

    relay.advanceTime(Duration.ofSeconds(52));

    assertThat(Wait.of(input).error()).isEqualTo("outcome_unknown");
    assertThat(Wait.of(read).error()).isEqualTo("timeout");
    assertRefusedUntilTheAgentReadsThePage();
  }

  @Test
  void aFailureThatSentNothingMayBeRetried() {
    browser.hold(PageCommand.Click.class);
    CompletableFuture<ToolResult> first = click();
    browser.fail(browser.nextHeld(), ErrorCode.STALE_REF);
    browser.release();

    assertThat(Wait.of(first).error()).isEqualTo("stale_ref");
    Wait.of(click()).succeeded();
  }

  @ParameterizedTest
  @CsvSource({
    "agent revoke ada, forbidden",
    "agent role ada view, forbidden",
    "identity disable mail, identity_inactive",
    "identity remove mail, page_closed"
  })
  void losingAccessStopsCallsInFlight(String command, String error) {
    String other = agent.open(SITE);
    browser.hold(PageCommand.class);
    CompletableFuture<ToolResult> input = click();
    CompletableFuture<ToolResult> read = agent.callAsync("browser_read", "page_id", other);
    browser.nextHeld();
    browser.nextHeld();

    relay.cli(command.split(" "));
    relay.advanceOneSecond();

    assertThat(Wait.of(input).error()).isEqualTo("outcome_unknown");
    assertThat(Wait.of(read).error()).isEqualTo(error);
    Wait.until(() -> browser.socket.all(FromRelay.Cancel.class).size() == 2);
  }

  @Test
  void anUnrelatedChangeOfRolesStopsNothing() {
    browser.hold(Command.Close.class);
    CompletableFuture<ToolResult> closing = agent.callAsync("browser_close", "page_id", page);
    FromRelay.Call call = browser.nextHeld();
    browser.socket.send(new FromExtension.PageGone(new PageId(page), null));
    browser.sync();

    relay.agent("bob");
    relay.access().changes().notifyPending();
    browser.answer(call);

    Wait.of(closing).succeeded();
  }

  @Test
  void aReadThatFindsADialogAllowsARepeatButOtherFailedReadsDoNot() {
    browser.hold(PageCommand.class);
    CompletableFuture<ToolResult> lost = click();
    browser.fail(browser.nextHeld(), ErrorCode.OUTCOME_UNKNOWN);
    Wait.of(lost);

    failSnapshotWith(ErrorCode.STALE_REF);
    assertThat(Wait.of(click()).error()).isEqualTo("outcome_unknown");
    failSnapshotWith(ErrorCode.DIALOG_OPEN);
    browser.release();

    Wait.of(click()).succeeded();
  }

  private void failSnapshotWith(ErrorCode code) {
    CompletableFuture<ToolResult> read = agent.callAsync("browser_snapshot", "page_id", page);
    browser.fail(browser.nextHeld(), code);
    assertThat(Wait.of(read).error()).isEqualToIgnoringCase(code.name());
  }
}
