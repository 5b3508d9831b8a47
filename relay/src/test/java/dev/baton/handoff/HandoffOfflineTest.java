package dev.baton.handoff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.access.Identity;
import dev.baton.fixture.Client;
import dev.baton.fixture.SimulatedBrowser;
import dev.baton.fixture.Sql;
import dev.baton.fixture.ToolResult;
import dev.baton.protocol.Event;
import dev.baton.protocol.FromRelay;
import dev.baton.protocol.HandoffMove;
import dev.baton.protocol.HandoffOffer;
import dev.baton.url.Site;
import dev.baton.url.WebUrl;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Handoffs while the browser is offline or the relay is stopped. */
class HandoffOfflineTest extends HandoffFixture {
  @Test
  void aHandoffMadeOfflineIsInTheNextWelcome() {
    browser.quit();

    ToolResult asked = handoff();

    assertThat(asked.text()).contains("browser_online: false", "notified: none");
    assertThat(attempt("prepare", true).error()).isEqualTo("browser_offline");
    assertThat(browser.connect().handoffs())
        .extracting(HandoffOffer::link)
        .containsExactly(asked.get("link"));
  }

  @Test
  void doneWhileTheRelayWasDownArrivesEvenAfterTheTimeRanOut() {
    String id = newHandoff();
    Event[] events = {
      browser.handoffMovedEvent(id, HandoffMove.OPEN, null),
      browser.handoffMovedEvent(id, HandoffMove.DONE, null)
    };
    relay.close();
    relay.clock.advance(Duration.ofHours(1));
    relay.restart();
    relay.advanceTime(Duration.ofSeconds(31));

    FromRelay.Welcome welcome = browser.connect(events);

    assertThat(welcome.handoffs()).isEmpty();
    assertThat(welcome.acknowledged()).isEqualTo(events[1].number());
    assertThat(stateOf(id)).isEqualTo("done");
  }

  @Test
  void aHandoffOutlastsTheRestartForAsLongAsOtherBrowsersKeepReturning() {
    String id = newHandoff("ttl_s", 10);
    relay.cli("workspace", "add", "others");
    var others =
        Stream.generate(() -> new SimulatedBrowser(relay, "--workspace", "others"))
            .limit(2)
            .toList();
    relay.restart();

    for (SimulatedBrowser other : others) {
      relay.advanceTime(Duration.ofSeconds(40));
      other.connect();
    }
    relay.advanceTime(Duration.ofSeconds(40));
    assertThat(stateOf(id)).isEqualTo("waiting");

    relay.advanceTime(Duration.ofSeconds(6));
    assertThat(stateOf(id)).isEqualTo("expired");
  }

  @Test
  void aLostPageIsReportedAndARepeatedEventChangesNothing() {
    String page = agent.open(SITE);
    String id = newHandoff("page_id", page);
    Event opened = browser.handoffMovedEvent(id, HandoffMove.OPEN, page);
    browser.report(opened);
    browser.move(id, null, HandoffMove.LOSE);

    browser.report(opened);
    assertThat(poll(id).text()).contains("state: waiting", "page_lost: true").doesNotContain(page);

    browser.move(id, page, HandoffMove.OPEN);
    assertThat(poll(id).text())
        .contains("state: opened", page, "was lost")
        .doesNotContain("page_lost");
    browser.move(id, page, HandoffMove.DONE);
    assertThat(poll(id).text()).contains("state: done", "was lost");
  }

  @Test
  void theRelayExpiresAHandoffOnlyWhileItsBrowserIsOffline() {
    String id = newHandoff("ttl_s", 60);

    relay.advanceTime(Duration.ofMinutes(2));
    assertThat(stateOf(id)).isEqualTo("waiting");

    browser.quit();
    assertThat(poll(id).text()).contains("state: expired", "start over");
  }

  @Test
  void sweepsReachAHandoffBehindManyThatCannotExpireYet() {
    String id = newHandoff("ttl_s", 60);
    for (int i = 0; i < HandoffExpiry.RECHECK_LIMIT + 10; i++) {
      String name = "site" + i;
      List<Site> sites = List.of(Site.of(WebUrl.parseOrigin(name + ".example.org")));
      Identity identity =
          relay.access().identities().add(name, sites, 1, browser.pairing.browserId());
      Sql.update(
          relay.database(),
          """
              INSERT INTO handoff (id, link_secret, workspace_id, browser_id, agent_id, identity_id,
                state, page_id, prepared, ttl_ms, created_at, expires_at)
              SELECT ?, ?, workspace_id, browser_id, agent_id, ?, 'OPENED', 'p', FALSE, 1, 0, 1
              FROM handoff WHERE id = ?
              """,
          name,
          name,
          identity.id(),
          id);
    }
    relay.advanceTime(Duration.ofMinutes(2));

    browser.quit();
    relay.advanceTime(Duration.ofSeconds(1));

    assertThat(stateOf(id)).isEqualTo("expired");
  }

  @Test
  void aWaitingHandoffWithAPageExpiresOnTimeWhileItsBrowserIsOffline() {
    ToolResult asked = handoff("page_id", agent.open(SITE), "ttl_s", 60);
    browser.quit();

    relay.advanceTime(Duration.ofMinutes(1));

    assertThat(stateOf(asked.get("handoff_id"))).isEqualTo("expired");
    assertThat(Client.get(asked.get("link")).body()).contains("has expired");
    assertThat(browser.connect().handoffs()).isEmpty();
  }

  @Test
  void afterAStartTheLinkOfAnOverdueHandoffDoesNotAskForTheBrowser() {
    String link = handoff("ttl_s", 60).get("link");
    relay.close();
    relay.clock.advance(Duration.ofHours(1));
    relay.restart();

    assertThat(Client.get(relay.url() + URI.create(link).getPath()).body())
        .contains("ran out")
        .doesNotContain("Start it");
  }

  @Test
  void anOpenedHandoffIsWaitingWhileItsBrowserIsOfflineAndExpiresOnlyAfterADay() {
    String page = agent.open(SITE);
    String id = newHandoff("page_id", page);
    browser.move(id, page, HandoffMove.OPEN);
    browser.quit();

    relay.advanceTime(Duration.ofHours(23));
    assertThat(poll(id).text()).contains("state: waiting", "browser is offline");
    assertThat(Instant.parse(poll(id).get("expires_at"))).isAfter(relay.clock.instant());
    relay.advanceTime(Duration.ofHours(1));
    assertThat(stateOf(id)).isEqualTo("expired");
  }

  @Test
  void expiryIsPausedWhileAnotherOfTheIdentityIsOpened() {
    Client bob = relay.agent("bob");
    String other = bob.call("browser_handoff", "identity", "mail").get("handoff_id");
    browser.move(other, null, HandoffMove.OPEN);
    browser.report(browser.handoffMovedEvent(other, HandoffMove.AMEND, bob.open(SITE)));
    String id = newHandoff();
    browser.quit();

    relay.advanceTime(Duration.ofHours(2));
    bob.call("browser_handoff_cancel", "handoff_id", other);
    relay.advanceTime(Duration.ofMinutes(29));
    assertThat(stateOf(id)).isEqualTo("waiting");

    relay.advanceTime(Duration.ofMinutes(2));
    assertThat(stateOf(id)).isEqualTo("expired");
  }

  @Test
  void aRevocationWhileTheRelayIsDownCancelsHandoffsOnRestart() {
    newHandoff();
    relay.close();
    relay.cli("agent", "revoke", "ada");

    relay.restart();

    assertThat(browser.connect().handoffs()).isEmpty();
  }

  @Test
  void theFlagsSetHowLongAHandoffWaitsAndIsKept() {
    relay.restart("--handoff-ttl", "20s", "--handoff-retention", "1m");
    String id = newHandoff();

    relay.advanceTime(Duration.ofSeconds(20));
    assertThat(stateOf(id)).isEqualTo("expired");
    relay.advanceTime(Duration.ofSeconds(61));
    assertThat(agent.tryCall("browser_handoff_wait", "handoff_id", id).error())
        .isEqualTo("handoff_not_found");
  }
}
