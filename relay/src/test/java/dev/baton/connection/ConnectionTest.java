package dev.baton.connection;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.fixture.RawSocket;
import dev.baton.fixture.Sql;
import dev.baton.fixture.TestRelay;
import dev.baton.fixture.ToolResult;
import dev.baton.fixture.Wait;
import dev.baton.protocol.FromExtension;
import dev.baton.protocol.FromRelay;
import dev.baton.protocol.PageCommand;
import dev.baton.protocol.Protocol;
import dev.baton.protocol.Result;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConnectionTest extends TestRelay {
  private FromRelay.Refusal refusalOf(Object firstFrame) {
    var socket = new RawSocket(relay);
    var refused = (FromRelay.Refused) socket.sendAndReceive(firstFrame);
    Wait.of(socket.closed);
    return refused.reason();
  }

  private static FromExtension.Pair pair(String code) {
    return new FromExtension.Pair(Protocol.VERSION, "test", code);
  }

  private boolean isOnline() {
    return agent.call("browser_identities").fields().at("/identities/0/online").asBoolean();
  }

  @Test
  void aPairingLinkIsValidOnceAndForTenMinutes() {
    String code = relay.pairingCode("--name", "laptop");
    String late = relay.pairingCode();

    assertThat(((FromRelay.Paired) new RawSocket(relay).sendAndReceive(pair(code))).browserName())
        .isEqualTo("laptop-2");
    assertThat(refusalOf(pair(code))).isEqualTo(FromRelay.Refusal.LINK_USED);
    assertThat(refusalOf(pair("bp_other"))).isEqualTo(FromRelay.Refusal.LINK_UNKNOWN);
    relay.advanceTime(Duration.ofMinutes(10));
    assertThat(refusalOf(pair(late))).isEqualTo(FromRelay.Refusal.LINK_EXPIRED);
  }

  @Test
  void noCredentialOrTypedValueReachesTheDisk() throws IOException {
    String code = relay.pairingCode();
    agent.call(
        "browser_fill",
        "page_id",
        agent.open(SITE + "/?q=marzipan"),
        "ref",
        "e1",
        "value",
        "hunter2");

    assertThat(relay.dataFolderText())
        .contains("laptop")
        .doesNotContain(code, agent.token(), browser.pairing.secret(), "hunter2", "marzipan");
  }

  @Test
  void aWrongSecretIsRefusedAndTheExistingConnectionStays() {
    assertThat(
            refusalOf(
                new FromExtension.Hello(
                    Protocol.VERSION,
                    "test",
                    browser.pairing.browserId(),
                    "wrong",
                    "first run",
                    List.of(),
                    List.of(),
                    null)))
        .isEqualTo(FromRelay.Refusal.NOT_PAIRED);
    assertThat(isOnline()).isTrue();
  }

  @Test
  void aVersionMismatchSaysWhichEndToUpdateWhateverElseTheFrameHolds() {
    assertThat(refusalOf("{\"type\":\"greetings\",\"protocol\":99,\"pages\":7}"))
        .isEqualTo(FromRelay.Refusal.UPDATE_RELAY);
    assertThat(refusalOf("{\"protocol\":0}")).isEqualTo(FromRelay.Refusal.UPDATE_EXTENSION);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "not json",
        "null",
        "{\"type\":\"ping\",\"sentAt\":1}",
        "{\"type\":\"hello\",\"protocol\":1}"
      })
  void anInvalidFirstFrameClosesOnlyItsOwnSocket(String frame) {
    var socket = new RawSocket(relay);
    socket.send(frame);

    Wait.of(socket.closed);
    assertThat(socket.frames).isEmpty();
    assertThat(isOnline()).isTrue();
  }

  @Test
  void onlyListedExtensionsMayConnect() {
    Predicate<Map<String, String>> accepted =
        headers -> new RawSocket(relay, headers, frame -> {}).wasAccepted();
    var other = Map.of("Origin", "chrome-extension://other");
    assertThat(
            List.of(
                Map.<String, String>of(),
                other,
                Map.of("Origin", SITE),
                Map.of("Origin", relay.url())))
        .noneMatch(accepted);

    relay.restart("--extension-id", "other");

    assertThat(List.of(other, Map.of("Origin", RawSocket.ORIGIN))).allMatch(accepted);
  }

  @Test
  void aCopyOfTheProfileIsRefusedWhileTheFirstRunAnswers() {
    assertThat(refusalOf(browser.hello("a copy"))).isEqualTo(FromRelay.Refusal.ALREADY_CONNECTED);
    agent.open(SITE);
  }

  @Test
  void aNewRunReplacesOneThatDoesNotAnswerAProbe() {
    browser.answersProbes = false;
    var restarted = new RawSocket(relay);
    restarted.send(browser.hello("second run"));
    browser.socket.first(FromRelay.Probe.class);

    relay.advanceTime(Duration.ofSeconds(2));

    Wait.of(browser.socket.closed);
    restarted.first(FromRelay.Welcome.class);
    assertThat(isOnline()).isTrue();
  }

  @Test
  void theSameRunReconnectsWithoutAProbeAndStaysOnlineWhenTheOldSocketCloses() {
    RawSocket old = browser.socket;

    browser.connect();
    Wait.of(old.closed);

    assertThat(old.all(FromRelay.Probe.class)).isEmpty();
    agent.open(SITE);
    assertThat(relay.cli("browser", "list").at("/0/online").asBoolean()).isTrue();
  }

  @Test
  void aBrowserThatStopsAnsweringGoesOffline() {
    browser.answersProbes = false;

    relay.advanceUntilDone(browser.socket.closed);

    assertThat(isOnline()).isFalse();
  }

  @Test
  void aCallWaitsForABrowserThatIsJustReconnecting() {
    String page = agent.open(SITE);
    relay.restart();

    CompletableFuture<ToolResult> snapshot = agent.callAsync("browser_snapshot", "page_id", page);
    assertThat(isOnline()).isFalse();
    browser.connect();

    Wait.of(snapshot).succeeded();
  }

  @Test
  void aCallWaitsForItsBrowserNoLongerThanItsDeadline() {
    String page = agent.open(SITE);
    browser.disconnect();
    // The browser is expected back for some seconds after this time, which the test never reaches.
    long tomorrow = relay.clock.millis() + Duration.ofDays(1).toMillis();
    Sql.update(relay.database(), "UPDATE browser SET away_since = ?", tomorrow);

    CompletableFuture<ToolResult> wait =
        agent.callAsync("browser_wait_for", "page_id", page, "text", "Saved", "timeout_s", 1);

    assertThat(relay.advanceUntilDone(wait).error()).isEqualTo("browser_offline");
  }

  @Test
  void aCallFailsAsOfflineIfTheBrowserDoesNotReconnect() {
    browser.disconnect();

    ToolResult answer = relay.advanceUntilDone(agent.callAsync("browser_open", "url", SITE));

    assertThat(answer.error()).isEqualTo("browser_offline");
    assertThat(answer.text()).contains("laptop");
    assertThat(relay.cli("browser", "list").at("/0/online").asBoolean()).isFalse();
  }

  @Test
  void revokingABrowserClosesItsSocketAndRefusesReconnects() {
    String page = agent.open(SITE);

    relay.cli("browser", "revoke", "laptop");
    relay.advanceOneSecond();

    Wait.of(browser.socket.closed);
    assertThat(browser.socket.first(FromRelay.Refused.class).reason())
        .isEqualTo(FromRelay.Refusal.NOT_PAIRED);
    assertThat(refusalOf(browser.hello("first run"))).isEqualTo(FromRelay.Refusal.NOT_PAIRED);
    assertThat(agent.tryCall("browser_snapshot", "page_id", page).error()).isEqualTo("page_closed");
  }

  @Test
  void theRosterArrivesBeforeANewAgentsFirstCall() {
    relay.agent("bob").open(SITE);
    browser.sync();

    assertThat(
            browser.socket.frames.stream().takeWhile(frame -> !(frame instanceof FromRelay.Call)))
        .anyMatch(
            frame ->
                frame instanceof FromRelay.RosterChanged changed
                    && changed.roster().agents().size() == 2);
  }

  @Test
  void anEightMegabyteScreenshotFitsInOneFrame() {
    browser.hold(PageCommand.Screenshot.class);
    CompletableFuture<ToolResult> shot =
        agent.callAsync("browser_take_screenshot", "page_id", agent.open(SITE));

    browser.succeed(
        browser.nextHeld(), new Result.Image("image/png", "A".repeat(8_000_000), null, null));

    JsonNode result = Wait.of(shot).result();
    assertThat(result.at("/content/0/data").asText().length()).isEqualTo(8_000_000);
    assertThat(result.has("structuredContent")).isFalse();
  }
}
