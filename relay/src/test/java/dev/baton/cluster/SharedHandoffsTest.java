package dev.baton.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.baton.cli.RunningRelay;
import dev.baton.fixture.Client;
import dev.baton.fixture.Postgres;
import dev.baton.fixture.ToolResult;
import dev.baton.fixture.Wait;
import dev.baton.protocol.Command;
import dev.baton.protocol.Event;
import dev.baton.protocol.FromExtension;
import dev.baton.protocol.FromRelay;
import dev.baton.protocol.HandoffMove;
import dev.baton.protocol.PageCommand;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class SharedHandoffsTest extends ThreeRelays {
  private CompletableFuture<ToolResult> startWait(RunningRelay relay, String handoff) {
    var wait = agentOn(relay).callAsync("browser_handoff_wait", "handoff_id", handoff);
    Wait.until(() -> relay.runningCalls() == 1);
    return wait;
  }

  @Test
  void doneWakesAWaitOnEveryRelayWithThePageAndIsAuditedOnce() {
    String page = agent.open(SITE);
    String handoff = newHandoff("page_id", page);
    var waits = all().stream().map(relay -> startWait(relay, handoff)).toList();

    browser.move(handoff, page, HandoffMove.OPEN, HandoffMove.DONE);

    for (var wait : waits) {
      assertThat(Wait.of(wait).get("state")).isEqualTo("done");
      assertThat(Wait.of(wait).get("snapshot")).contains("Go");
    }
    assertThat(audited("handoff"))
        .containsExactly("handoff.waiting", "handoff.opened", "handoff.done");
  }

  @Test
  void aRevocationEndsAWaitOnEveryRelayAndReachesTheBrowser() {
    String handoff = newHandoff();
    var waits = all().stream().map(relay -> startWait(relay, handoff)).toList();

    third.cli("agent", "revoke", "ada");

    waits.forEach(wait -> assertThat(Wait.of(wait).error()).isEqualTo("forbidden"));
    assertThat(browser.socket.first(FromRelay.HandoffEnded.class).handoffId().value())
        .isEqualTo(handoff);
    assertThat(browser.socket.first(FromRelay.RosterChanged.class).roster().agents()).isEmpty();
    assertThat(audited("handoff.cancelled")).hasSize(1);
  }

  @Test
  void requestsOnEveryRelayForAnOfflineBrowserMakeOneHandoff() {
    browser.quit();

    var calls =
        all().stream()
            .map(relay -> agentOn(relay).callAsync("browser_handoff", "identity", "mail"))
            .toList();

    assertThat(calls.stream().map(call -> Wait.of(call).succeeded().get("handoff_id")).distinct())
        .hasSize(1);
  }

  @Test
  void onlyAnOfflineBrowsersHandoffIsExpiredByARelay() {
    String handoff = newHandoff("ttl_s", 60);
    advanceTime(Duration.ofSeconds(61));
    browser.sync();
    assertThat(stateOf(handoff)).isEqualTo("waiting");

    browser.disconnect();
    advanceTime(Duration.ofSeconds(1));

    assertThat(stateOf(handoff)).isEqualTo("expired");
    assertThat(audited("handoff.expired")).hasSize(1);
  }

  @Test
  void whileTheDatabaseIsAwayCallsFailClearlyAndADoneIsKept() {
    String page = agent.open(SITE);
    String handoff = newHandoff("page_id", page, "ttl_s", 10);
    Event opened = browser.handoffMovedEvent(handoff, HandoffMove.OPEN, page);
    Event done = browser.handoffMovedEvent(handoff, HandoffMove.DONE, page);

    Postgres.cutAccess(databaseUrl);
    Wait.until(() -> all().stream().allMatch(relay -> relay.database().fault().isPresent()));
    browser.socket.send(new FromExtension.Happened(opened));
    Wait.of(browser.socket.closed);
    advanceTime(Duration.ofMinutes(5));

    assertThat(Client.send(agent.post(Client.toolCall(1, "browser_pages"))).body())
        .contains("cannot reach its database");
    assertThat(Client.get(third.url() + "/healthz").statusCode()).isEqualTo(503);

    Postgres.restoreAccess(databaseUrl);
    Wait.until(() -> all().stream().allMatch(relay -> relay.database().fault().isEmpty()));
    advanceTime(Duration.ofSeconds(5));
    advanceTime(Duration.ofSeconds(5));
    assertThat(first.cli("browser", "list").findValuesAsText("online")).containsExactly("false");
    browser.connectTo(third, opened, done);

    assertThat(stateOf(handoff)).isEqualTo("done");
  }

  @Test
  void aRelayThatStopsFinishesItsCallAndTheNextOneWaitsForTheBrowser() {
    String page = agent.open(SITE);
    browser.hold(PageCommand.Click.class);
    var running = agent.callAsync("browser_click", "page_id", page, "ref", "e1");
    FromRelay.Call sent = browser.nextHeld();
    var stopped = CompletableFuture.runAsync(second::close, task -> new Thread(task).start());
    Wait.until(() -> Client.get(second.url() + "/healthz").statusCode() == 503);
    var next = agent.callAsync("browser_open", "url", SITE);
    Wait.until(() -> first.waitingCalls() == 1);

    browser.release();
    browser.answer(sent);
    Wait.of(running).succeeded();
    Wait.of(stopped);
    assertThat(browser.socket.all(FromRelay.Delivered.class)).hasSize(1);
    assertThat(next).isNotDone();
    browser.connectTo(third);

    Wait.of(next).succeeded();
    assertThat(browser.commands(Command.Open.class)).hasSize(2);
    second.start(flags());
  }

  @Test
  void aRelayThatWasRemovedLosesItsLeasesAndItsBrowsersAndJoinsAgain() {
    Member before = second.cluster().members().self();
    Leases leases = second.cluster().leases();
    assertThat(leases.tryAcquire("work")).isTrue();
    assertThat(first.cluster().leases().tryAcquire("work")).isFalse();

    new MemberStore(first.database()).remove(List.of(before), clock.millis());
    Wait.of(browser.socket.closed);
    Wait.until(() -> second.cluster().members().self().number() > before.number());

    assertThat(first.cluster().leases().tryAcquire("work")).isTrue();
    assertThatThrownBy(() -> leases.whileHeld("work", () -> true))
        .hasMessageContaining("taken over");
    browser.connect();
    agent.open(SITE);
  }
}
