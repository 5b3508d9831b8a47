package dev.baton.e2e.specs.faults;

import static dev.baton.e2e.harness.Wait.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.Handoff;
import dev.baton.e2e.harness.OwnEnvironment;
import dev.baton.e2e.harness.RunsInParallel;
import dev.baton.e2e.harness.Spec;
import dev.baton.e2e.harness.Wait;
import java.net.InetAddress;
import java.net.Socket;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Promise 7 of docs/security.md: handoffs while the relay, the browser or the MCP client is down.
 */
@OwnEnvironment
@RunsInParallel
class OutageSpec extends Spec {
  private String url;

  @BeforeEach
  void serveAPage() {
    url = site.page("/", "<h1>Home</h1>");
    addIdentity(site);
    awaitOnline();
  }

  @Test
  void theLinkAndDoneWorkWhileTheRelayIsDownAndThePopupShowsOffline() {
    var handoff = agent.handOff(site.host(), "url", url, "prepare", true);
    var popup = person.popup();
    popup.getByText("Connected").waitFor();

    relay.kill();
    popup.getByText("Offline").first().waitFor();
    person.banner(person.complete(handoff)).button("Take over");
    relay.start();

    var outcome = handoff.outcome();
    assertThat(outcome.string("state")).isEqualTo("done");
    assertThat(outcome.snapshot()).contains("Home");
    popup.getByText("Connected").waitFor();
  }

  @Test
  void anUndeliveredDoneSurvivesABrowserRestart() {
    var handoff = agent.handOff(site.host());
    var banner = person.banner(person.follow(handoff));

    relay.kill();
    banner.press("Done");
    banner.button("Take over");
    person.disconnect();
    chromium.program().kill();
    relay.start();
    chromium.start();

    assertThat(handoff.outcome().string("state")).isEqualTo("done");
  }

  @Test
  void doneRestartsAStoppedWorker() {
    var handoff = agent.handOff(site.host());
    person.follow(handoff);
    person.disconnect();

    chromium.stopWorker();
    person.banner(person.heldTab()).press("Done");

    assertThat(handoff.outcome().snapshot()).contains("Home");
  }

  @Test
  void pageCallsFailWhileTheBrowserIsOfflineButAHandoffIsQueued() {
    var page = agent.open(url);
    var watch = page.begin("browser_wait_for", "text", "Never", "timeout_s", 40);
    page.snapshot();

    chromium.program().kill();

    assertThat(watch.join().errorCode()).isEqualTo("browser_offline");
    assertThat(agent.attempt("browser_open", "url", url).errorCode()).isEqualTo("browser_offline");
    assertThat(agent.call("browser_identities").each("identities", "online")).containsOnly("false");
    var handoff = agent.handOff(site.host(), "url", url);
    assertThat(handoff.reply().field("browser_online").asBoolean()).isFalse();

    chromium.start();
    person.complete(handoff);
    assertThat(handoff.outcome().snapshot()).contains("Home");
    assertThat(page.attempt("browser_snapshot").errorCode()).isEqualTo("page_closed");
  }

  @Test
  void aLinkThatLoadedBeforeTheWorkerListenedOpensItsHandoff() {
    var handoff = agent.handOff(site.host(), "url", url);
    // The worker hears nothing of this, just as of a link that starts the browser.
    person
        .visit(relay.url() + "/device")
        .evaluate("link => history.replaceState(null, '', link)", handoff.link());
    Wait.until("the link", () -> !chromium.tabsAt(handoff.link()).isEmpty());
    assertThat(handoff.state()).isEqualTo("waiting");
    person.disconnect();

    chromium.restartWorker();

    handoff.awaitState("opened");
    person.banner(person.heldTab()).press("Done");
    assertThat(handoff.outcome().snapshot()).contains("Home");
  }

  @Test
  void aHandoffMadeWhileTheBrowserStallsReachesItOnTheSameSocket() {
    chromium.program().signal("STOP");
    var handoff = agent.handOff(site.host());
    chromium.program().signal("CONT");

    person.complete(handoff);

    assertThat(handoff.reply().field("notified")).isEmpty();
    assertThat(handoff.outcome().string("state")).isEqualTo("done");
  }

  @Test
  void aHandoffCancelledWhileTheBrowserSleepsLosesItsBanner() {
    var handoff = agent.handOff(site.host());
    var banner = person.banner(person.follow(handoff));
    handoff.awaitState("opened");

    chromium.program().signal("STOP");
    relay.restartWith();
    var cancelled = handoff.cancel();
    chromium.program().signal("CONT");

    assertThat(cancelled.string("state")).isEqualTo("cancelled");
    Wait.until("the banner to go", () -> !banner.offers("Done"));
    assertThat(chromium.tabsAt(url)).hasSize(1);
    assertThat(agent.call("browser_pages").field("pages")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(ints = {-6, 6})
  void callsAndHandoffsKeepTheRelaysTimeWhenTheBrowsersClockIsOffByHours(int hours) {
    var handoff = agent.handOff(site.host(), "url", site.page("/form", "<input>"), "prepare", true);

    chromium.skewClock(Duration.ofHours(hours));

    assertThat(handoff.page().fill("input", "in time").snapshot()).contains("in time");
    var shortLived = agent.handOff(addIdentity(sites.fresh("example.org")), "ttl_s", 1);
    assertThat(shortLived.outcome().string("state")).isEqualTo("expired");
    assertThat(handoff.state()).isEqualTo("prepared");

    chromium.skewClock(Duration.ZERO);
    assertThat(handoff.page().fill("input", "set right").snapshot()).contains("set right");
  }

  @Test
  void aClientThatDisconnectsDuringAWaitGetsDoneAfterReconnecting() throws Exception {
    var handoff = agent.handOff(site.host(), "prepare", true);
    var wait =
        """
        {"jsonrpc": "2.0", "id": 1, "method": "tools/call",
         "params": {"name": "browser_handoff_wait", "arguments": {"handoff_id": "%s"}}}"""
            .formatted(handoff.id());
    var head =
        String.join(
            "\r\n",
            "POST /mcp HTTP/1.1",
            "Host: 127.0.0.1:" + relay.port(),
            "Authorization: Bearer " + agent.token(),
            "Accept: application/json, text/event-stream",
            "Content-Type: application/json",
            "Content-Length: " + wait.length());

    try (var client = new Socket(InetAddress.getLoopbackAddress(), relay.port())) {
      client.getOutputStream().write((head + "\r\n\r\n" + wait).getBytes(UTF_8));
      handoff.awaitState("waiting");
      client.setSoLinger(true, 0);
    }
    person.complete(handoff);

    assertThat(new Handoff(reconnect(agent), handoff.reply()).outcome().snapshot())
        .contains("Home");
  }

  /** Other specs here kill their browser, and Chromium saves no session in the run after that. */
  @Test
  @OwnEnvironment
  void aTabRestoredAfterARestartIsNotAnAgentsPage() {
    var handoff = agent.handOff(site.host());
    person.follow(handoff);
    handoff.awaitState("opened");
    person.disconnect();

    chromium.quit();
    awaitOffline();
    assertThat(handoff.poll().text()).contains("state: waiting", "browser is offline");
    chromium.start("--restore-last-session");
    awaitOnline();

    eventually(() -> assertThat(chromium.tabsAt(url)).hasSize(1));
    assertThat(handoff.poll().string("state")).isEqualTo("waiting");
    assertThat(agent.call("browser_pages").field("pages")).isEmpty();
  }
}
