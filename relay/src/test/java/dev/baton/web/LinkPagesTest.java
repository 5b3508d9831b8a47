package dev.baton.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.fixture.Client;
import dev.baton.fixture.TestRelay;
import dev.baton.fixture.ToolResult;
import dev.baton.protocol.FromRelay;
import dev.baton.protocol.HandoffMove;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class LinkPagesTest extends TestRelay {
  private static int press(String link) {
    return Client.send(
            HttpRequest.newBuilder(URI.create(link)).POST(HttpRequest.BodyPublishers.noBody()))
        .statusCode();
  }

  @Test
  void aHandoffPageNamesTheBrowserAndShowsTheReasonAsPlainText() {
    String link =
        agent
            .call(
                "browser_handoff",
                "identity",
                "mail",
                "reason",
                "<img src=x> & more",
                "url",
                SITE + "/private")
            .get("link");

    HttpResponse<String> page = Client.get(link);

    assertThat(page.body())
        .contains(
            "ada needs you on example.com",
            "laptop",
            "Waiting for you",
            "&lt;img src=x&gt; &amp; more")
        .doesNotContain("/private");
    assertThat(page.headers().map().toString())
        .contains("default-src 'none'", "frame-ancestors 'none'", "no-referrer", "no-store");
    List<String> assets =
        Pattern.compile("/assets/[\\w.]+")
            .matcher(page.body())
            .results()
            .map(found -> found.group())
            .toList();
    assertThat(assets)
        .isNotEmpty()
        .allMatch(asset -> Client.get(relay.url() + asset).statusCode() == 200);
  }

  @Test
  void aGetChangesNothingAndTheButtonOnlyAsksTheBrowser() {
    ToolResult handoff = agent.call("browser_handoff", "identity", "mail");

    Client.get(handoff.get("link"));
    browser.sync();
    assertThat(browser.socket.all(FromRelay.BringUp.class)).isEmpty();

    assertThat(press(handoff.get("link"))).isEqualTo(202);
    assertThat(browser.socket.first(FromRelay.BringUp.class).handoffId().value())
        .isEqualTo(handoff.get("handoff_id"));
    assertThat(agent.call("browser_pages").get("handoffs/0/state")).isEqualTo("waiting");
  }

  @Test
  void whileAgentsArePausedTheButtonIsRefusedAndThePageSaysWhy() {
    String link = agent.call("browser_handoff", "identity", "mail").get("link");
    browser.paused = true;
    browser.sync();

    assertThat(press(link)).isEqualTo(409);
    assertThat(Client.get(link).body()).contains("Agents are paused");
  }

  @Test
  void anExpiredOrUnknownLinkSaysToStartOver() {
    ToolResult handoff = agent.call("browser_handoff", "identity", "mail");
    browser.move(handoff.get("handoff_id"), null, HandoffMove.EXPIRE);

    assertThat(Client.get(handoff.get("link")).body())
        .contains("start over")
        .doesNotContain("<button");
    assertThat(press(handoff.get("link"))).isEqualTo(409);
    assertThat(Client.get(relay.url() + "/h/" + handoff.get("handoff_id")).statusCode())
        .isEqualTo(404);
  }

  @Test
  void viewingAPairingLinkDoesNotUseItUp() {
    String link = relay.cli("pair").get("link").asText();

    Client.get(link);
    assertThat(Client.get(link).body()).contains("Pair your browser");
    relay.advanceTime(Duration.ofMinutes(10));
    assertThat(Client.get(link).body()).contains("has expired", "baton pair");
  }
}
