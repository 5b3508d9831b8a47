package dev.baton.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.fixture.Client;
import dev.baton.fixture.SimulatedBrowser;
import dev.baton.fixture.TestRelay;
import dev.baton.fixture.ToolResult;
import dev.baton.protocol.FromRelay;
import dev.baton.protocol.HandoffMove;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.net.URLConnection;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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
        .contains("/assets/phone.js", "/assets/phone.css")
        // The extension's build makes those two, and the browser specs load them.
        .filteredOn(asset -> !asset.startsWith("/assets/phone."))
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

  private Document handoffPage() {
    String link = agent.call("browser_handoff", "identity", "mail").get("link");
    return page(URI.create(link).getPath());
  }

  private Document page(String path) {
    return Jsoup.parse(Client.get(relay.url() + path).body());
  }

  private static List<String> actionsOf(Document page) {
    return page.select("button").eachAttr("data-action");
  }

  @Test
  void continueHereComesFirstEvenWhilePausedOrWithoutADevice() {
    relay.restart("--public-url", "https://baton.example.com");
    browser.connectWithDevices();
    browser.paused = true;
    browser.sync();

    Document page = handoffPage();
    assertThat(actionsOf(page)).containsExactly("continue", "bring-up");
    assertThat(page.select("button.secondary").text()).isEqualTo("Bring it up in “laptop”");
    assertThat(page.text()).contains("“Add a phone”");

    browser.reportDevices(SimulatedBrowser.device(1, "Pixel"));
    assertThat(handoffPage().text()).doesNotContain("Add a phone", "Pixel");
  }

  @Test
  void withoutContinueHereThePageSaysWhatIsMissing() {
    relay.restart("--public-url", "https://baton.example.com");
    browser.connect();
    Document old = handoffPage();
    assertThat(actionsOf(old)).containsExactly("bring-up");
    assertThat(old.select("button.secondary")).isEmpty();
    assertThat(old.text())
        .contains("needs an update")
        .doesNotContain("--public-url", "Add a phone");

    browser.quit();
    assertThat(actionsOf(handoffPage())).isEmpty();
    assertThat(handoffPage().text()).contains("is offline").doesNotContain("update");

    relay.restart();
    browser.connectWithDevices();
    assertThat(actionsOf(handoffPage())).containsExactly("bring-up");
    assertThat(handoffPage().text())
        .contains("https host name", "--public-url")
        .doesNotContain("update");
  }

  @ParameterizedTest
  @CsvSource({
    "https://baton.example.com:8443, true, wss://baton.example.com:8443",
    "http://localhost:7331, true, ws://localhost:7331",
    "http://baton.example.com, false, ws://baton.example.com",
    "https://192.0.2.7, false, wss://192.0.2.7"
  })
  void thePublicUrlDecidesOnPasskeysAndOnTheSocketsOrigin(
      String publicUrl, boolean supportsPasskeys, String socketOrigin) throws IOException {
    relay.restart("--public-url", publicUrl);

    try (Socket socket = relay.socket()) {
      socket
          .getOutputStream()
          .write(
              "GET /allow/abc-b_unknown HTTP/1.1\r\nHost: %s\r\nConnection: close\r\n\r\n"
                  .formatted(URI.create(publicUrl).getAuthority())
                  .getBytes(UTF_8));
      String response = new String(socket.getInputStream().readAllBytes(), UTF_8);

      assertThat(response)
          .contains("connect-src 'self' " + socketOrigin + ";", "img-src 'self' blob:;");
      assertThat(response.contains("data-action=\"continue\"")).isEqualTo(supportsPasskeys);
      assertThat(response.contains("--public-url")).isEqualTo(!supportsPasskeys);
    }
  }

  @Test
  void theConsentPageNamesNoBrowserAndAsksAnOldExtensionForAnUpdate() {
    relay.restart("--public-url", "https://baton.example.com");

    assertThat(page("/allow/abc-" + browser.pairing.browserId()).html())
        .isEqualTo(page("/allow/abc-b_unknown").html());
    for (String id : List.of("abc", UUID.randomUUID().toString())) {
      assertThat(actionsOf(page("/allow/" + id))).isEmpty();
      assertThat(page("/allow/" + id).text()).contains("needs an update");
    }
  }

  @Test
  void everyPageForDevicesLoadsTheirScript() {
    ToolResult handoff = agent.call("browser_handoff", "identity", "mail");
    browser.move(handoff.get("handoff_id"), null, HandoffMove.OPEN, HandoffMove.DONE);

    for (String path :
        List.of("/device", "/allow/abc", URI.create(handoff.get("link")).getPath())) {
      Document page = page(path);
      assertThat(page.select("script[type=module]").eachAttr("src")).contains("/assets/phone.js");
      assertThat(page.select("[rel=stylesheet]").eachAttr("href")).contains("/assets/phone.css");
      assertThat(page.expectFirst("[name=viewport]").attr("content"))
          .contains("viewport-fit=cover");
    }
    assertThat(page("/device").title()).startsWith("Add this phone");
  }

  @Test
  void anAssetIsCompressedForAClientThatAcceptsIt() throws IOException {
    var url = URI.create(relay.url() + "/assets/card.css").toURL();
    URLConnection request = url.openConnection();
    request.setRequestProperty("Accept-Encoding", "gzip, deflate, br");

    try (var body = new GZIPInputStream(request.getInputStream())) {
      assertThat(request.getContentEncoding()).isEqualTo("gzip");
      assertThat(new String(body.readAllBytes(), UTF_8))
          .isEqualTo(Client.get(url.toString()).body());
    }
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
