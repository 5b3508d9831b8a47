package dev.baton.handoff;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.fixture.Client;
import dev.baton.fixture.Json;
import dev.baton.fixture.SimulatedBrowser;
import dev.baton.fixture.ToolResult;
import dev.baton.fixture.Wait;
import dev.baton.protocol.Command;
import dev.baton.protocol.ErrorCode;
import dev.baton.protocol.Event;
import dev.baton.protocol.FromRelay;
import dev.baton.protocol.HandoffId;
import dev.baton.protocol.HandoffMove;
import dev.baton.protocol.HandoffOffer;
import dev.baton.protocol.HandoffState;
import dev.baton.protocol.PageId;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class HandoffTest extends HandoffFixture {
  @Test
  void theAgentAsksThePersonFinishesAndTheWaitReturnsThePage() {
    String page = agent.open(SITE);
    ToolResult asked = handoff("page_id", page, "reason", "Enter the code");
    String id = asked.get("handoff_id");

    assertThat(asked.get("state")).isEqualTo("waiting");
    assertThat(asked.get("link")).startsWith(relay.url() + "/h/");
    assertThat(asked.get("expires_at"))
        .isEqualTo(relay.clock.instant().plusSeconds(1800).toString());
    assertThat(asked.text())
        .contains(
            "notified: desktop",
            "browser_online: true",
            "page_id: " + page,
            "Give the person the link");

    CompletableFuture<ToolResult> wait = agent.callAsync("browser_handoff_wait", "handoff_id", id);
    browser.move(id, page, HandoffMove.OPEN, HandoffMove.DONE);

    assertThat(Wait.of(wait).text())
        .contains("state: done", "page_id: " + page, "url: " + SITE + "/inbox", "[ref=e1]");
    assertThat(agent.call("browser_pages").fields().get("handoffs")).isEmpty();
  }

  @Test
  void aWaitThatTimesOutIsNotAnError() {
    ToolResult answer =
        relay
            .advanceUntilDone(
                agent.callAsync("browser_handoff_wait", "handoff_id", newHandoff(), "timeout_s", 2))
            .succeeded();

    assertThat(answer.text()).contains("state: waiting", "call again");
  }

  @Test
  void doneWithoutPermissionToReadGivesOnlyTheOrigin() {
    String page = agent.open(SITE);
    String id = newHandoff("page_id", page);
    browser.move(id, page, HandoffMove.OPEN, HandoffMove.DONE);
    String advice =
        "The page could not be read just now, so url is only its site. Call browser_snapshot.";
    JsonNode bare = Json.object("state", "done", "page_id", page, "url", SITE, "advice", advice);

    browser.hold(Command.Resume.class);
    CompletableFuture<ToolResult> refused =
        agent.callAsync("browser_handoff_wait", "handoff_id", id);
    browser.fail(browser.nextHeld(), ErrorCode.PAUSED);
    assertThat(Wait.of(refused).fields()).isEqualTo(bare);

    relay.cli("agent", "role", "ada", "view");
    assertThat(poll(id).fields()).isEqualTo(bare);
    assertThat(browser.commands(Command.Resume.class)).hasSize(1);
  }

  @ParameterizedTest
  @EnumSource(names = {"DONE", "DECLINE"})
  void eitherAnswerCarriesTheNote(HandoffMove answer) {
    String id = newHandoff();
    browser.move(id, null, HandoffMove.OPEN);
    browser.report(
        browser.event(
            new Event.HandoffMoved(new HandoffId(id), answer, null, 0, "No phone here", null)));

    assertThat(poll(id).text()).contains("note: No phone here");
  }

  @Test
  void eachPageGetsItsOwnHandoffAndACallWithoutAPageMatchesByUrlOrTheLatest() {
    String one = agent.open(SITE);
    String two = agent.open(SITE);
    String first = newHandoff("page_id", one, "url", SITE + "/one");
    String second = newHandoff("page_id", two, "prepare", true);

    assertThat(second).isNotEqualTo(first);
    assertThat(newHandoff("page_id", one)).isEqualTo(first);
    assertThat(newHandoff("url", SITE + "/one")).isEqualTo(first);
    assertThat(newHandoff()).isEqualTo(second);
    assertThat(newHandoff("url", SITE + "/three")).isNotIn(first, second);
  }

  @Test
  void aPageIsAttachedToAHandoffThatNeverHadOneButNotAfterAPageWasLost() {
    String id = newHandoff();
    assertThat(newHandoff("page_id", agent.open(SITE))).isEqualTo(id);

    browser.move(id, null, HandoffMove.LOSE);

    assertThat(newHandoff("page_id", agent.open(SITE))).isNotEqualTo(id);
  }

  @Test
  void onlyADifferentTtlRestartsTheCountdown() {
    String page = agent.open(SITE);
    Instant start = relay.clock.instant();
    handoff("page_id", page, "prepare", true, "ttl_s", 28_800);
    relay.advanceTime(Duration.ofSeconds(10));

    assertThat(handoff("ttl_s", 28_800).get("expires_at"))
        .isEqualTo(start.plusSeconds(28_800).toString());
    assertThat(handoff("ttl_s", 60).get("expires_at")).isEqualTo(start.plusSeconds(70).toString());
    assertThat(offers()).extracting(HandoffOffer::ttlMs).startsWith(28_800_000L).endsWith(60_000L);
  }

  @Test
  void aPreparedPageWithACaptchaGetsOneInstruction() {
    browser.hold(Command.Prepare.class);
    PageId page = new PageId(agent.open(SITE));
    CompletableFuture<ToolResult> call =
        agent.callAsync("browser_handoff", "identity", "mail", "prepare", true);

    browser.succeed(
        browser.nextHeld(),
        Json.object("pageId", page.value(), "url", SITE, "needsPerson", "captcha"));

    assertThat(Wait.of(call).get("needs_person/kind")).isEqualTo("captcha");
    assertThat(Wait.of(call).get("advice"))
        .contains("browser_handoff_wait")
        .doesNotContain("browser_handoff ");
  }

  @Test
  void aBrowserCannotReportATakeOverOfAnotherBrowsersPage() {
    var other = new SimulatedBrowser(relay);
    relay.cli("identity", "add", "shop", "shop.test", "--browser", "laptop");
    var page = new PageId(agent.open("https://shop.test"));
    var takeOver =
        new Event.HandoffMoved(new HandoffId("h_takeover1"), HandoffMove.OPEN, page, 0, null, true);

    other.report(other.event(takeOver));
    assertThat(agent.call("browser_pages").fields().get("handoffs")).isEmpty();
    browser.report(browser.event(takeOver));
    assertThat(stateOf("h_takeover1")).isEqualTo("opened");
  }

  @Test
  void callsMadeAtOnceShareOneHandoffAndOneWindow() {
    var calls =
        Stream.generate(
                () ->
                    agent.callAsync(
                        "browser_handoff",
                        "identity",
                        "mail",
                        "url",
                        SITE + "/form",
                        "prepare",
                        true))
            .limit(5)
            .toList();

    assertThat(calls.stream().map(call -> Wait.of(call).succeeded().get("link")).distinct())
        .hasSize(1);
    assertThat(browser.pages).hasSize(1);
    assertThat(browser.commands(Command.Prepare.class))
        .filteredOn(prepare -> prepare.url() != null)
        .hasSize(1);
  }

  @Test
  void aPreparedHandoffBecomesWaitingOnceTheAgentWaits() {
    ToolResult prepared = handoff("prepare", true);
    assertThat(prepared.text()).contains("state: prepared", "notified: none", "[ref=e1]");

    assertThat(stateOf(prepared.get("handoff_id"))).isEqualTo("waiting");
    poll(prepared.get("handoff_id"));

    assertThat(offers())
        .extracting(HandoffOffer::state)
        .containsExactly(HandoffState.PREPARED, HandoffState.WAITING);
  }

  @Test
  void aPlainCallAlsoMovesAPreparedHandoffToWaiting() {
    ToolResult prepared = handoff("prepare", true);

    assertThat(handoff().text())
        .contains(prepared.get("link"), prepared.get("page_id"), "state: waiting", "desktop");
  }

  @Test
  void aChangedUrlIsStoredOnlyIfTheBrowserAcceptedIt() {
    String id = newHandoff("url", SITE + "/one");
    handoff("url", SITE + "/two");
    browser.hold(Command.Offer.class);
    CompletableFuture<ToolResult> third =
        agent.callAsync("browser_handoff", "identity", "mail", "url", SITE + "/three");
    browser.fail(browser.nextHeld(), ErrorCode.PERSON_HAS_PAGE);
    assertThat(Wait.of(third).error()).isEqualTo("person_has_page");

    browser.move(id, null, HandoffMove.OPEN);
    browser.quit();
    assertThat(attempt("url", SITE + "/four").error()).isEqualTo("person_has_page");
    assertThat(handoff("url", SITE + "/two").get("handoff_id")).isEqualTo(id);

    assertThat(browser.connect().handoffs())
        .extracting(HandoffOffer::url)
        .containsExactly(SITE + "/two");
  }

  @Test
  void badArgumentsEachGetTheirErrorAndChangeNothing() {
    relay.cli("identity", "add", "shop", "shop.test");
    String shopPage = agent.open("https://shop.test");

    assertThat(attempt("prepare", true, "close", true).error()).isEqualTo("invalid_argument");
    assertThat(attempt("ttl_s", 86_401).error()).isEqualTo("invalid_argument");
    assertThat(attempt("page_id", shopPage).error()).isEqualTo("invalid_argument");
    assertThat(attempt("url", "https://example.com.other.test").error())
        .isEqualTo("outside_identity");
    assertThat(attempt("url", "javascript:void(0)").error()).isEqualTo("url_not_allowed");
    assertThat(attempt("reason", "a".repeat(501)).error()).isEqualTo("too_large");
    relay.cli("identity", "add", "itself", relay.url());
    assertThat(attempt("identity", "itself").error()).isEqualTo("url_not_allowed");
    assertThat(attempt("in_workspace", 2).error()).isEqualTo("forbidden");
    relay.cli("identity", "disable", "mail");
    assertThat(attempt().error()).isEqualTo("identity_inactive");

    assertThat(offers()).isEmpty();
    assertThat(agent.call("browser_pages").fields().get("handoffs")).isEmpty();
  }

  @Test
  void aRefusalByTheBrowserLeavesNoHandoff() {
    browser.hold(Command.class);
    for (boolean prepare : List.of(true, false)) {
      CompletableFuture<ToolResult> call =
          agent.callAsync("browser_handoff", "identity", "mail", "prepare", prepare);
      browser.fail(browser.nextHeld(), ErrorCode.PAUSED);

      assertThat(Wait.of(call).error()).isEqualTo("paused");
      assertThat(agent.call("browser_pages").fields().get("handoffs")).isEmpty();
    }
  }

  @Test
  void aBrowserIsLimitedToThirtyNewHandoffsAMinute() {
    for (int i = 0; i < 30; i++) {
      agent.call("browser_handoff_cancel", "handoff_id", newHandoff());
    }
    assertThat(attempt().error()).isEqualTo("rate_limited");
    assertThat(attempt("prepare", true).error()).isEqualTo("rate_limited");
    assertThat(browser.pages).isEmpty();

    relay.advanceTime(Duration.ofMinutes(1));
    handoff();
  }

  @Test
  void anyAgentClosesAPreparedWindowThatNobodyOpened() {
    Client bob = relay.agent("bob");
    String plain = newHandoff();
    assertThat(handoff("close", true).get("closed")).isEqualTo("false");
    agent.call("browser_handoff_cancel", "handoff_id", plain);

    String unopened = newHandoff("prepare", true);
    assertThat(bob.call("browser_handoff", "identity", "mail", "close", true).get("closed"))
        .isEqualTo("true");
    assertThat(stateOf(unopened)).isEqualTo("closed");

    ToolResult opened = handoff("prepare", true);
    browser.move(opened.get("handoff_id"), opened.get("page_id"), HandoffMove.OPEN);
    assertThat(handoff("close", true).get("closed")).isEqualTo("false");
  }

  @Test
  void aWindowIsReportedClosedOnlyIfItsBrowserConfirms() {
    String id = newHandoff("prepare", true);
    browser.hold(Command.Withdraw.class);
    CompletableFuture<ToolResult> close =
        agent.callAsync("browser_handoff", "identity", "mail", "close", true);
    browser.nextHeld();

    browser.quit();

    assertThat(Wait.of(close).error()).isEqualTo("browser_offline");
    assertThat(stateOf(id)).isNotEqualTo("closed");
  }

  @Test
  void anOpenedPageIsStillThePersonsWhileItsBrowserIsOffline() {
    ToolResult prepared = handoff("prepare", true);
    browser.move(prepared.get("handoff_id"), prepared.get("page_id"), HandoffMove.OPEN);

    browser.quit();

    assertThat(agent.call("browser_pages").fields().at("/pages/0/holder").asText())
        .isEqualTo("person");
  }

  @Test
  void aDoneThatCameFirstBeatsACancel() {
    String id = newHandoff();
    browser.hold(Command.Withdraw.class);
    CompletableFuture<ToolResult> cancel =
        agent.callAsync("browser_handoff_cancel", "handoff_id", id);
    FromRelay.Call withdrawal = browser.nextHeld();

    browser.move(id, null, HandoffMove.OPEN, HandoffMove.DONE);
    browser.answer(withdrawal);

    assertThat(Wait.of(cancel).get("state")).isEqualTo("done");
  }

  @Test
  void anUnansweredCancelIsMadeByTheRelayAndIsFinal() {
    String id = newHandoff();
    browser.hold(Command.Withdraw.class);

    CompletableFuture<ToolResult> cancel =
        agent.callAsync("browser_handoff_cancel", "handoff_id", id);
    browser.nextHeld();

    relay.advanceTime(Duration.ofSeconds(8));

    assertThat(Wait.of(cancel).get("state")).isEqualTo("cancelled");

    assertThat(browser.socket.first(FromRelay.HandoffEnded.class).handoffId().value())
        .isEqualTo(id);
    browser.move(id, null, HandoffMove.OPEN, HandoffMove.DONE);
    assertThat(stateOf(id)).isEqualTo("cancelled");
  }

  @ParameterizedTest
  @ValueSource(strings = {"agent revoke ada", "identity disable mail", "identity remove mail"})
  void losingAccessCancelsHandoffs(String command) {
    String link = handoff().get("link");

    relay.cli(command.split(" "));
    relay.advanceOneSecond();

    browser.socket.first(FromRelay.HandoffEnded.class);
    assertThat(Client.get(link).body()).contains("Cancelled");
  }

  @Test
  void aBrowserCannotChangeAnotherBrowsersHandoff() {
    String id = newHandoff();

    new SimulatedBrowser(relay).move(id, null, HandoffMove.OPEN, HandoffMove.DONE);

    assertThat(stateOf(id)).isEqualTo("waiting");
  }

  @Test
  void aPageIsHandedOverInItsOwnWorkspace() {
    int work = relay.cli("workspace", "add", "work").get("id").asInt();
    relay.cli("agent", "role", "ada", "edit", "--workspace", "work");
    relay.cli("identity", "add", "mail", SITE, "--workspace", "work");
    var office = new SimulatedBrowser(relay, "--workspace", "work");
    String page = agent.call("browser_open", "url", SITE, "in_workspace", work).get("page_id");

    assertThat(attempt("page_id", page, "in_workspace", 1).get("error/message"))
        .contains("another workspace");
    assertThat(handoff("page_id", page).get("page_id")).isEqualTo(page);
    assertThat(office.commands(Command.Offer.class)).hasSize(1);
    assertThat(offers()).isEmpty();
  }

  @Test
  void aDeviceThatStaysAwayLeavesThePageWaitingAndLetsTheNextHandoffHaveItsTurn() {
    String page = agent.open(SITE);
    String id = handoff("page_id", page).get("handoff_id");
    String queued = handoff("page_id", agent.open(SITE)).get("handoff_id");
    browser.move(id, page, HandoffMove.OPEN);
    assertThat(poll(queued).get("advice")).contains("waits its turn");
    relay.advanceTime(Duration.ofSeconds(5));

    browser.move(id, page, HandoffMove.LEAVE);

    ToolResult left = poll(id);
    assertThat(left.get("state")).isEqualTo("waiting");
    assertThat(left.get("page_id")).isEqualTo(page);
    assertThat(left.get("advice")).contains("began and left").doesNotContain("lost");
    assertThat(Instant.parse(left.get("expires_at")).getEpochSecond())
        .isEqualTo(relay.clock.instant().getEpochSecond() + 60);
    assertThat(poll(queued).get("advice")).doesNotContain("waits its turn");
    assertThat(relay.audit("--action", "handoff.waiting").findValuesAsText("actor"))
        .containsExactly("ada", "ada", "laptop");

    browser.move(id, page, HandoffMove.DONE);
    assertThat(poll(id).get("state")).isEqualTo("waiting");
    browser.move(id, page, HandoffMove.OPEN, HandoffMove.DONE);
    assertThat(poll(id).get("state")).isEqualTo("done");
  }
}
