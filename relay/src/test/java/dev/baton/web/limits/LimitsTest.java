package dev.baton.web.limits;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.fixture.Client;
import dev.baton.fixture.RawSocket;
import dev.baton.fixture.SimulatedBrowser;
import dev.baton.fixture.Sql;
import dev.baton.fixture.TestRelay;
import dev.baton.fixture.Wait;
import dev.baton.protocol.FromExtension;
import dev.baton.protocol.Wire;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Tests the limits on clients, and that other clients are still served. A browser spec tests heap
 * use on the built jar.
 */
class LimitsTest extends TestRelay {
  private static final Object PING = Client.message(1, "ping", Map.of());

  private static HttpResponse<String> sendUntilRateLimited(HttpRequest.Builder request) {
    return Stream.generate(() -> Client.send(request))
        .limit(1000)
        .filter(answer -> answer.statusCode() == 429)
        .findFirst()
        .orElseThrow();
  }

  private void assertOthersAreServed() {
    agent.open(SITE);
    assertThat(Client.get(relay.url() + "/healthz").statusCode()).isEqualTo(200);
  }

  @Test
  void aFloodGetsRetryAfterAndOnlyAFewAuditEntries() {
    Client flooder = relay.agent("flooder");
    relay.restart("--rate-limit", "1", "--anonymous-rate-limit", "1");
    var guesser = new Client(relay, "bt_guess");

    for (Client client : List.of(flooder, guesser)) {
      HttpResponse<String> refusal = sendUntilRateLimited(client.post(PING));
      assertThat(refusal.body()).contains("\"jsonrpc\"", "rate_limited").hasSizeLessThan(200);
      assertThat(refusal.headers().firstValue("Retry-After")).hasValue("1");
      sendUntilRateLimited(client.post(PING));
    }
    assertThat(sendUntilRateLimited(flooder.request("/v1/ask")).body())
        .contains("\"code\":\"rate_limited\"", "\"retry_after\":1");

    browser.connect();
    assertOthersAreServed();
    assertThat(Client.send(guesser.post(PING).header("X-Forwarded-For", "192.0.2.1")).statusCode())
        .isEqualTo(401);
    Wait.until(() -> relay.audit("--action", "auth.token").size() == 2);
    assertThat(relay.audit("--outcome", "rate_limited").findValuesAsText("actor"))
        .containsExactly("flooder", "127.0.0.1");
    assertThat(relay.audit().toString()).doesNotContain("bt_guess");
  }

  @Test
  void clientsThatSendTooSlowlyAreDisconnected() throws IOException {
    relay.restart("--request-timeout", "1s");
    byte[] letter = {'a'};
    var slowClients = new HashMap<RawClient, byte[]>();
    slowClients.put(new RawClient(relay, "GET /healthz HTTP/1.1\r\nX-Slow: "), letter);
    slowClients.put(RawClient.startPost(relay, "/v1/files", agent.token(), 100_000), letter);
    slowClients.put(RawClient.webSocket(relay), RawClient.frame(RawClient.PING, letter));
    try (RawClient body = RawClient.startPost(relay, "/mcp", agent.token(), 100_000);
        RawClient form = RawClient.startPost(relay, "/signin", "", 60_000);
        RawClient silent = RawClient.webSocket(relay)) {

      Wait.until(
          () -> {
            for (RawClient peer : List.copyOf(slowClients.keySet())) {
              if (!peer.send(slowClients.get(peer))) {
                slowClients.remove(peer);
                peer.close();
              }
            }
            for (RawClient peer : List.of(body, form)) {
              if (!peer.hasResponse()) {
                peer.send(letter);
              }
            }
            return slowClients.isEmpty() && body.hasResponse() && form.hasResponse();
          });

      assertThat(body.readHeaders()).contains(" 408 ");
      assertThat(form.readHeaders()).contains(" 408 ");
      assertThat(silent.readCloseCode()).isEqualTo(1008);
    }
    Wait.until(() -> relay.data.resolve("files").toFile().list().length == 0);
  }

  @Test
  void moreSlowSendersThanThereAreThreadsDelayNobody() throws IOException {
    Client slow = relay.agent("slow");
    var peers = new ArrayList<RawClient>();
    try {
      for (int i = 0; i < 210; i++) {
        peers.add(RawClient.startPost(relay, "/v1/ask", slow.token(), 100));
        peers.add(RawClient.startPost(relay, "/oauth/token", "", 100));
      }
      for (int i = 0; i < 32; i++) {
        peers.add(RawClient.startPost(relay, "/v1/files", slow.token(), 100));
      }
      Wait.until(() -> Sql.number(relay.database(), "SELECT count(*) FROM file") == 32);

      assertThat(upload(slow, 1).statusCode()).isEqualTo(429);
      assertThat(upload(agent, 1).statusCode()).isEqualTo(200);
      assertOthersAreServed();
    } finally {
      for (RawClient peer : peers) {
        peer.close();
      }
    }
  }

  @Test
  void atTheConnectionLimitIdleConnectionsCloseAndBusyOnesStay() throws IOException {
    relay.restart("--max-connections", "4");
    browser.connect();
    try (RawClient busy =
            RawClient.startPost(relay, "/mcp", agent.token(), PING.toString().length());
        RawClient refused = RawClient.startPost(relay, "/signin", "", 1 << 20)) {
      assertThat(refused.readHeaders()).contains(" 413 ");
      try (RawClient silent = new RawClient(relay, "")) {
        agent.open(SITE);

        assertThat(refused.readToEnd()).contains("too_large");
        assertThat(silent.readToEnd()).isEmpty();
        busy.send(PING.toString().getBytes(ISO_8859_1));
        assertThat(busy.readHeaders()).startsWith("HTTP/1.1 ");
      }
    }
  }

  private static HttpResponse<String> upload(Client client, int size) {
    return Client.send(
        client.request("/v1/files").POST(HttpRequest.BodyPublishers.ofByteArray(new byte[size])));
  }

  @Test
  void anOversizedContentLengthIsRejectedBeforeTheBodyIsRead() throws IOException {
    try (RawClient call = RawClient.startPost(relay, "/mcp", agent.token(), 16 * 1024 * 1024 + 1);
        RawClient file =
            RawClient.startPost(relay, "/v1/files", agent.token(), 100 * 1024 * 1024 + 1);
        RawClient form = RawClient.startPost(relay, "/signin", "", 64 * 1024 + 1);
        RawClient anonymous = RawClient.startPost(relay, "/mcp", "bt_guess", 1024 * 1024)) {
      assertThat(List.of(call.readHeaders(), file.readHeaders(), form.readHeaders()))
          .allMatch(headers -> headers.contains(" 413 "));
      assertThat(anonymous.readHeaders()).contains(" 401 ");
    }
  }

  @Test
  void aMalformedOrUnknownRequestGetsAShortAnswerThatQuotesNothing() throws IOException {
    HttpResponse<String> unknown = Client.get(relay.url() + "/hunter2");
    assertThat(unknown.statusCode() + " " + unknown.body()).isEqualTo("404 Not Found\n");
    HttpResponse<String> misused = Client.get(relay.url() + "/v1/ask");
    assertThat(misused.body()).isEqualTo("Method Not Allowed\n");
    assertThat(misused.headers().firstValue("Allow")).hasValue("POST");

    for (String request :
        List.of(
            "GET /h/hunter2/%zz HTTP/1.1\r\nHost: localhost\r\n\r\n",
            "GET /h/hunter2" + "a".repeat(9000) + " HTTP/1.1\r\n\r\n", "hunter2\0\r\n\r\n")) {
      try (var peer = new RawClient(relay, request)) {
        assertThat(peer.readToEnd())
            .startsWith("HTTP/1.1 4")
            .doesNotContain("hunter2")
            .hasSizeLessThan(400);
      }
    }
  }

  @Test
  void aMalformedFrameClosesOnlyItsOwnSocket() throws IOException {
    Map<byte[], Integer> codes =
        Map.of(
            new byte[] {(byte) RawClient.TEXT, 1, 'a'},
            1002,
            RawClient.frame(0x83, new byte[0]),
            1002,
            RawClient.frame(RawClient.BINARY, new byte[1]),
            1003,
            RawClient.frame(RawClient.TEXT, new byte[] {(byte) 0xff}),
            1007,
            RawClient.frame("a".repeat(1024 * 1024 + 1)),
            1009,
            RawClient.frame("not JSON"),
            1000,
            RawClient.frame("{\"protocol\":1,\"x\":" + "[".repeat(100_000)),
            1000);

    for (var code : codes.entrySet()) {
      try (RawClient peer = RawClient.webSocket(relay)) {
        peer.send(code.getKey());
        assertThat(peer.readCloseCode()).isEqualTo(code.getValue());
      }
    }
    assertOthersAreServed();
  }

  @Test
  void aFrameWithTooManyJsonTokensClosesTheSocket() {
    RawSocket socket = browser.socket;

    socket.send(
        "{\"type\":\"succeeded\",\"callId\":1,\"result\":[" + "[],".repeat(300_000) + "[]]}");

    Wait.of(socket.closed);
  }

  @Test
  void aBrowserThatStopsReadingIsDisconnected() throws IOException {
    relay.cli("workspace", "add", "other");
    var nonReader = new SimulatedBrowser(relay, "--workspace", "other");
    nonReader.disconnect();
    byte[] pings =
        new String(RawClient.frame(Wire.encode(new FromExtension.Ping(1, null))), ISO_8859_1)
            .repeat(10_000)
            .getBytes(ISO_8859_1);

    try (RawClient peer = RawClient.webSocket(relay)) {
      peer.send(RawClient.frame(Wire.encode(nonReader.hello("second run"))));
      Wait.until(peer::hasResponse);

      Wait.until(() -> !peer.send(pings));
    }
    assertOthersAreServed();
  }

  @Test
  void anAgentsFilesFillOnlyItsOwnQuotaUntilTheyExpire() {
    relay.restart("--file-quota", "10k", "--file-retention", "1m");
    browser.connect();
    String page = agent.open(SITE);
    assertThat(upload(agent, 6000).statusCode()).isEqualTo(200);

    HttpResponse<String> declared = upload(agent, 6000);
    HttpResponse<String> undeclared =
        Client.send(
            agent
                .request("/v1/files")
                .POST(
                    HttpRequest.BodyPublishers.ofInputStream(
                        () -> new ByteArrayInputStream(new byte[6000]))));

    assertThat(List.of(declared, undeclared))
        .allSatisfy(
            answer -> {
              assertThat(answer.statusCode()).isEqualTo(429);
              assertThat(answer.headers().firstValue("Retry-After")).isPresent();
              assertThat(answer.body()).contains("rate_limited", "--file-quota");
            });
    assertThat(
            agent
                .tryCall(
                    "browser_upload",
                    "page_id",
                    page,
                    "ref",
                    "e1",
                    "name",
                    "a",
                    "content_base64",
                    "A".repeat(8000))
                .error())
        .isEqualTo("rate_limited");
    assertThat(relay.data.resolve("files").toFile().list()).hasSize(1);
    assertThat(upload(relay.agent("bob"), 6000).statusCode()).isEqualTo(200);
    assertThat(relay.audit("--action", "file.add", "--agent", "ada").findValuesAsText("outcome"))
        .containsExactly("ok", "rate_limited", "rate_limited");
    relay.advanceTime(Duration.ofMinutes(1));
    assertThat(upload(agent, 6000).statusCode()).isEqualTo(200);
  }
}
