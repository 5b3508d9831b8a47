package dev.baton.web.limits;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.fixture.Client;
import dev.baton.fixture.RawSocket;
import dev.baton.fixture.SimulatedBrowser;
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

/** Each test also shows that the others are still served. Memory is for the built jar's spec. */
class LimitsTest extends TestRelay {
  private static final Object PING = Client.message(1, "ping", Map.of());

  private static HttpResponse<String> firstRefusal(HttpRequest.Builder request) {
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
  void aFloodIsToldWhenToComeBackAndIsCountedInAFewEntries() {
    Client flooder = relay.agent("flooder");
    relay.restart("--rate-limit", "1", "--anonymous-rate-limit", "1");
    var guesser = new Client(relay, "bt_guess");

    for (Client client : List.of(flooder, guesser)) {
      HttpResponse<String> refusal = firstRefusal(client.post(PING));
      assertThat(refusal.body()).contains("\"jsonrpc\"", "rate_limited").hasSizeLessThan(200);
      assertThat(refusal.headers().firstValue("Retry-After")).hasValue("1");
      firstRefusal(client.post(PING));
    }
    assertThat(firstRefusal(flooder.request("/v1/ask")).body())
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
  void whoeverSendsALittleAtATimeIsCutOff() throws IOException {
    relay.restart("--request-timeout", "1s");
    byte[] letter = {'a'};
    var dribbles = new HashMap<Peer, byte[]>();
    dribbles.put(new Peer(relay, "GET /healthz HTTP/1.1\r\nX-Slow: "), letter);
    dribbles.put(Peer.posting(relay, "/v1/files", agent.token(), 100_000), letter);
    dribbles.put(Peer.webSocket(relay), Peer.frame(Peer.PING, letter));
    try (Peer body = Peer.posting(relay, "/mcp", agent.token(), 100_000);
        Peer form = Peer.posting(relay, "/signin", "", 60_000);
        Peer silent = Peer.webSocket(relay)) {

      Wait.until(
          () -> {
            for (Peer peer : List.copyOf(dribbles.keySet())) {
              if (!peer.send(dribbles.get(peer))) {
                dribbles.remove(peer);
                peer.close();
              }
            }
            for (Peer peer : List.of(body, form)) {
              if (!peer.hasAnswer()) {
                peer.send(letter);
              }
            }
            return dribbles.isEmpty() && body.hasAnswer() && form.hasAnswer();
          });

      assertThat(body.head()).contains(" 408 ");
      assertThat(form.head()).contains(" 408 ");
      assertThat(silent.closeCode()).isEqualTo(1008);
    }
    Wait.until(() -> relay.data.resolve("files").toFile().list().length == 0);
  }

  @Test
  void moreSlowSendersThanThereAreThreadsDelayNobody() throws IOException {
    Client slow = relay.agent("slow");
    var peers = new ArrayList<Peer>();
    try {
      for (int i = 0; i < 210; i++) {
        peers.add(Peer.posting(relay, "/v1/ask", slow.token(), 100));
        peers.add(Peer.posting(relay, "/oauth/token", "", 100));
      }
      for (int i = 0; i < 32; i++) {
        peers.add(Peer.posting(relay, "/v1/files", slow.token(), 100));
      }
      Wait.until(() -> relay.database().number("SELECT count(*) FROM file") == 32);

      assertThat(upload(slow, 1).statusCode()).isEqualTo(429);
      assertThat(upload(agent, 1).statusCode()).isEqualTo(200);
      assertOthersAreServed();
    } finally {
      for (Peer peer : peers) {
        peer.close();
      }
    }
  }

  @Test
  void atTheLimitIdleConnectionsMakeWayAndBusyOnesStay() throws IOException {
    relay.restart("--max-connections", "4");
    browser.connect();
    try (Peer busy = Peer.posting(relay, "/mcp", agent.token(), PING.toString().length());
        Peer refused = Peer.posting(relay, "/signin", "", 1 << 20)) {
      assertThat(refused.head()).contains(" 413 ");
      try (Peer silent = new Peer(relay, "")) {
        agent.open(SITE);

        assertThat(refused.rest()).contains("too_large");
        assertThat(silent.rest()).isEmpty();
        busy.send(PING.toString().getBytes(ISO_8859_1));
        assertThat(busy.head()).startsWith("HTTP/1.1 ");
      }
    }
  }

  private static HttpResponse<String> upload(Client client, int size) {
    return Client.send(
        client.request("/v1/files").POST(HttpRequest.BodyPublishers.ofByteArray(new byte[size])));
  }

  @Test
  void aLengthOverALimitIsRefusedBeforeAnyOfTheBody() throws IOException {
    try (Peer call = Peer.posting(relay, "/mcp", agent.token(), 16 * 1024 * 1024 + 1);
        Peer file = Peer.posting(relay, "/v1/files", agent.token(), 100 * 1024 * 1024 + 1);
        Peer form = Peer.posting(relay, "/signin", "", 64 * 1024 + 1);
        Peer stranger = Peer.posting(relay, "/mcp", "bt_guess", 1024 * 1024)) {
      assertThat(List.of(call.head(), file.head(), form.head()))
          .allMatch(head -> head.contains(" 413 "));
      assertThat(stranger.head()).contains(" 401 ");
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
      try (var peer = new Peer(relay, request)) {
        assertThat(peer.rest())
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
            new byte[] {(byte) Peer.TEXT, 1, 'a'},
            1002,
            Peer.frame(0x83, new byte[0]),
            1002,
            Peer.frame(Peer.BINARY, new byte[1]),
            1003,
            Peer.frame(Peer.TEXT, new byte[] {(byte) 0xff}),
            1007,
            Peer.frame("a".repeat(1024 * 1024 + 1)),
            1009,
            Peer.frame("not JSON"),
            1000,
            Peer.frame("{\"protocol\":1,\"x\":" + "[".repeat(100_000)),
            1000);

    for (var code : codes.entrySet()) {
      try (Peer peer = Peer.webSocket(relay)) {
        peer.send(code.getKey());
        assertThat(peer.closeCode()).isEqualTo(code.getValue());
      }
    }
    assertOthersAreServed();
  }

  @Test
  void aPairedBrowsersFrameOfEndlessSmallValuesIsNotBuiltInMemory() {
    RawSocket line = browser.socket;

    line.send("{\"type\":\"succeeded\",\"callId\":1,\"result\":[" + "[],".repeat(300_000) + "[]]}");

    Wait.of(line.closed);
  }

  @Test
  void aBrowserThatStopsReadingIsCutOff() throws IOException {
    relay.cli("workspace", "add", "other");
    var deaf = new SimulatedBrowser(relay, "--workspace", "other");
    deaf.disconnect();
    byte[] pings =
        new String(Peer.frame(Wire.encode(new FromExtension.Ping(1, null))), ISO_8859_1)
            .repeat(10_000)
            .getBytes(ISO_8859_1);

    try (Peer peer = Peer.webSocket(relay)) {
      peer.send(Peer.frame(Wire.encode(deaf.hello("second run"))));
      Wait.until(peer::hasAnswer);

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
