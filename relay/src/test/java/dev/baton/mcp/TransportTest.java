package dev.baton.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.fixture.Client;
import dev.baton.fixture.Json;
import dev.baton.fixture.TestRelay;
import dev.baton.fixture.ToolResult;
import dev.baton.fixture.Wait;
import dev.baton.protocol.FromRelay;
import dev.baton.protocol.PageCommand;
import dev.baton.tools.Tools;
import java.io.IOException;
import java.net.Socket;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TransportTest extends TestRelay {
  private static final JsonNode PING = Client.message(1, "ping", Map.of());

  @Test
  void eachHandshakeRevisionIsSupportedWithoutASession() {
    for (String revision : List.of("2025-03-26", "2025-06-18", "2025-11-25")) {
      HttpResponse<String> response =
          Client.send(
              agent.post(
                  Client.message(
                      "a",
                      "initialize",
                      Json.object(
                          "protocolVersion",
                          revision,
                          "capabilities",
                          Map.of(),
                          "clientInfo",
                          Map.of("name", "test", "version", "1")))));

      assertThat(Json.parse(response.body()).at("/result/protocolVersion").asText())
          .isEqualTo(revision);
      assertThat(response.headers().firstValue("Mcp-Session-Id")).isPresent();
    }
    assertThat(Client.send(agent.post(PING).header("Mcp-Session-Id", "before-a-restart")).body())
        .contains("result");
    assertThat(
            Client.send(agent.post(PING).header("MCP-Protocol-Version", "1999-01-01")).statusCode())
        .isEqualTo(400);
    assertThat(Client.send(agent.request("/mcp")).statusCode()).isEqualTo(405);
  }

  @Test
  void initializeNegotiatesWhateverItsHeaderSays() {
    var hello =
        Client.message(
            1,
            "initialize",
            Map.of(
                "protocolVersion",
                "2024-11-05",
                "capabilities",
                Map.of(),
                "clientInfo",
                Map.of("name", "old", "version", "1")));

    var answer =
        Client.send(agent.post(hello.toString()).header("MCP-Protocol-Version", "2024-11-05"));

    assertThat(Json.parse(answer.body()).at("/result/protocolVersion").asText())
        .isEqualTo("2025-11-25");
  }

  @Test
  void aWrongOrRevokedTokenIsRefused() {
    relay.cli("agent", "revoke", "ada");
    relay.agent("ada");

    for (Client client : List.of(new Client(relay, "bt_wrong"), agent)) {
      HttpResponse<String> response = Client.send(client.post(PING));
      assertThat(response.statusCode()).isEqualTo(401);
      assertThat(response.headers().firstValue("WWW-Authenticate"))
          .get()
          .asString()
          .startsWith("Bearer");
      assertThat(response.body()).contains("baton agent add");
    }
  }

  @Test
  void malformedMessagesGetAShortRefusal() {
    Map<String, Integer> codes =
        Map.of(
            "{",
            -32700,
            "[".repeat(5000),
            -32700,
            PING + "x",
            -32700,
            "",
            -32600,
            "[]",
            -32600,
            "{\"id\":1,\"method\":\"ping\"}",
            -32600,
            Client.message(Map.of(), "ping", Map.of()).toString(),
            -32600,
            Client.message(1, "unheard/of", Map.of()).toString(),
            -32601,
            Client.toolCall(1, "browser_evaluate").toString(),
            -32602,
            Client.message(1, "tools/call", Map.of("name", "browser_pages", "arguments", "hunter2"))
                .toString(),
            -32602);

    codes.forEach(
        (body, code) -> {
          String answer = Client.send(agent.post(body)).body();
          assertThat(Json.parse(answer).at("/error/code").asInt()).as(answer).isEqualTo(code);
          assertThat(answer).hasSizeLessThan(200).doesNotContain("Exception", "hunter2");
        });
  }

  @Test
  void aRefusalStaysShortWhateverItQuotes() {
    String endless = "x".repeat(100_000);

    for (JsonNode message :
        List.of(
            Client.message(endless, "ping", Map.of()),
            Client.message(1, endless, Map.of()),
            Client.toolCall(1, endless))) {
      assertThat(Client.send(agent.post(message)).body()).contains("error").hasSizeLessThan(400);
    }
  }

  @Test
  void anyKnownLogLevelCanBeSet() {
    assertThat(agent.rpc("logging/setLevel", Map.of("level", "debug")).get("result")).isEmpty();
    assertThat(agent.rpc("logging/setLevel", Map.of("level", "loud")).at("/error/code").asInt())
        .isEqualTo(-32602);
  }

  @Test
  void eachMemberOfABatchIsAnsweredOrRefusedByItself() {
    JsonNode notification = Json.object("jsonrpc", "2.0", "method", "notifications/initialized");
    List<Object> batch =
        List.of(
            PING,
            notification,
            7,
            Client.message(3, "initialize", Map.of()),
            Client.toolCall("four", "browser_pages"));

    assertThat(Json.parse(Client.send(agent.post(batch)).body()))
        .extracting(each -> each.get("id") + " " + each.at("/error/code").asText("ok"))
        .containsExactly("1 ok", "null -32600", "3 -32600", "\"four\" ok");
    assertThat(Client.send(agent.post(List.of(notification))).statusCode()).isEqualTo(202);
    assertThat(Client.send(agent.post(Collections.nCopies(21, PING))).body()).contains("1 to 20");
    assertThat(
            Client.send(agent.post(List.of(PING)).header("MCP-Protocol-Version", "2025-06-18"))
                .statusCode())
        .isEqualTo(400);
  }

  @Test
  void aClientCancelsOnlyItsOwnRequestThoughAnotherSharesItsTokenAndId() {
    browser.hold(PageCommand.WaitFor.class);
    JsonNode wait =
        Client.toolCall(1, "browser_wait_for", "page_id", agent.open(SITE), "text", "Saved");
    JsonNode cancel =
        Json.object(
            "jsonrpc",
            "2.0",
            "method",
            "notifications/cancelled",
            "params",
            Map.of("requestId", 1));
    var responses = new ArrayList<CompletableFuture<HttpResponse<String>>>();
    var calls = new ArrayList<FromRelay.Call>();
    for (String session : List.of("first", "second", "", "")) {
      responses.add(Client.sendAsync(agent.post(wait).header("Mcp-Session-Id", session)));
      calls.add(browser.nextHeld());
    }

    Client.send(agent.post(cancel));
    Client.send(agent.post(cancel).header("Mcp-Session-Id", "second"));
    browser.sync();

    assertThat(browser.socket.all(FromRelay.Cancel.class))
        .containsExactly(new FromRelay.Cancel(calls.get(1).callId()));
    calls.forEach(browser::answer);
    responses.forEach(Wait::of);
  }

  @Test
  void aBodyOverTheLimitIsRefusedWhetherOrNotItsLengthIsDeclared() throws IOException {
    String head =
        "POST /mcp HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\nAuthorization: Bearer "
            + agent.token()
            + "\r\n";
    int size = Tools.MAX_REQUEST_BYTES + 1;

    for (String rest :
        List.of(
            "Content-Length: " + size + "\r\n\r\n",
            "Content-Length: " + size + "\r\n\r\n" + " ".repeat(size),
            "Transfer-Encoding: chunked\r\n\r\n%x\r\n".formatted(size) + " ".repeat(size))) {
      try (Socket socket = relay.socket()) {
        socket.getOutputStream().write((head + rest).getBytes(UTF_8));
        assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
            .contains(" 413 ", "too_large");
      }
    }
  }

  @Test
  void aWaitSendsProgressAndThenItsAnswer() {
    browser.hold(PageCommand.WaitFor.class);
    ObjectNode call =
        Client.toolCall(1, "browser_wait_for", "page_id", agent.open(SITE), "text", "Saved");
    call.withObject("/params/_meta").put("progressToken", "mine");
    var response = Client.sendAsync(agent.post(call));
    FromRelay.Call waiting = browser.nextHeld();

    relay.advanceTime(Duration.ofSeconds(5));
    browser.answer(waiting);

    assertThat(Wait.of(response).headers().firstValue("Content-Type"))
        .contains("text/event-stream");
    List<JsonNode> events =
        Wait.of(response)
            .body()
            .lines()
            .filter(line -> line.startsWith("data: "))
            .map(line -> Json.parse(line.substring(6)))
            .toList();
    assertThat(events).hasSize(2);
    assertThat(events.get(0).at("/params/progressToken").asText()).isEqualTo("mine");
    new ToolResult(events.get(1).required("result")).succeeded();
  }

  @Test
  void moreCallsCanWaitThanTheServerHasThreads() {
    browser.hold(PageCommand.WaitFor.class);
    String page = agent.open(SITE);
    var waits =
        Stream.generate(() -> agent.callAsync("browser_wait_for", "page_id", page, "text", "Saved"))
            .limit(400)
            .toList();
    List<FromRelay.Call> calls = Stream.generate(browser::nextHeld).limit(400).toList();

    agent.call("browser_identities");
    calls.forEach(browser::answer);

    waits.forEach(wait -> Wait.of(wait).succeeded());
  }
}
