package dev.baton.stdio;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.fixture.Client;
import dev.baton.fixture.Json;
import dev.baton.fixture.LoopbackSite;
import dev.baton.fixture.TestRelay;
import dev.baton.fixture.Wait;
import dev.baton.protocol.FromRelay;
import dev.baton.protocol.PageCommand;
import dev.baton.url.WebUrl;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BridgeTest extends TestRelay {
  private static final JsonNode PING = Client.message(1, "ping", Map.of());

  /** A bridge, seen from the client's end of its streams. */
  private static final class Streams {
    final List<String> warnings = new CopyOnWriteArrayList<>();
    private final Pipe in = Pipe.open();
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final CompletableFuture<Boolean> ended;
    private int read;

    Streams(String url, String token) throws IOException {
      var bridge =
          new Bridge(
              new RelayClient(new RelayEndpoint(WebUrl.parse(url), token)),
              "1",
              out,
              warnings::add);
      ended =
          CompletableFuture.supplyAsync(
              () -> {
                try {
                  return bridge.run(Channels.newInputStream(in.source()));
                } catch (IOException e) {
                  throw new UncheckedIOException(e);
                }
              },
              task -> new Thread(task).start());
    }

    void send(Object message) throws IOException {
      in.sink().write(ByteBuffer.wrap((message + "\n").getBytes(UTF_8)));
    }

    List<JsonNode> unread() {
      return out.toString(UTF_8).lines().skip(read).map(Json::parse).toList();
    }

    JsonNode next() {
      Wait.until(() -> out.toString(UTF_8).endsWith("\n") && !unread().isEmpty());
      JsonNode message = unread().get(0);
      read++;
      return message;
    }

    JsonNode sendAndReceive(Object message) throws IOException {
      send(message);
      return next();
    }

    boolean end() throws IOException {
      in.sink().close();
      return Wait.of(ended);
    }
  }

  private Streams bridge() throws IOException {
    return new Streams(relay.url(), agent.token());
  }

  private ObjectNode waitFor(int id, String text) {
    browser.hold(PageCommand.WaitFor.class);
    return Client.toolCall(id, "browser_wait_for", "page_id", agent.open(SITE), "text", text);
  }

  static ObjectNode standalone(ObjectNode message) {
    message
        .withObject("/params/_meta")
        .put("io.modelcontextprotocol/protocolVersion", "2026-07-28")
        .putObject("io.modelcontextprotocol/clientCapabilities");
    return message;
  }

  @Test
  void callsRunConcurrentlyAndProgressIsForwardedAtOnce() throws IOException {
    Streams client = bridge();
    ObjectNode wait = standalone(waitFor(2, "Größe 世界 🎉"));
    wait.withObject("/params/_meta").put("progressToken", "mine");
    client.send(wait);
    FromRelay.Call call = browser.nextHeld();

    assertThat(client.sendAndReceive(PING).has("result")).isTrue();
    relay.advanceTime(Duration.ofSeconds(5));
    assertThat(client.next().at("/params/progressToken").asText()).isEqualTo("mine");
    browser.answer(call);

    assertThat(client.next().at("/result/resultType").asText()).isEqualTo("complete");
    assertThat(((PageCommand.WaitFor) call.command()).text()).isEqualTo("Größe 世界 🎉");
    assertThat(client.end()).isTrue();
    assertThat(client.warnings).isEmpty();
  }

  @Test
  void aCancelledCallStopsInTheBrowserAndGetsNoAnswer() throws IOException {
    Streams client = bridge();
    client.send(standalone(waitFor(2, "Saved")));
    FromRelay.Call call = browser.nextHeld();

    client.send(
        Json.object(
            "jsonrpc",
            "2.0",
            "method",
            "notifications/cancelled",
            "params",
            Map.of("requestId", 2)));

    assertThat(browser.socket.first(FromRelay.Cancel.class).callId()).isEqualTo(call.callId());
    browser.answer(call);
    client.end();
    assertThat(client.unread()).isEmpty();
  }

  @Test
  void callsOnAPageKeepTheClientsOrderAndAreNotBlockedByAWait() throws IOException {
    Streams client = bridge();
    ObjectNode wait = waitFor(100, "Saved");
    String page = wait.at("/params/arguments/page_id").asText();
    List<String> refs = IntStream.range(0, 40).mapToObj(i -> "e" + i).toList();

    client.send(wait);
    for (int i = 0; i < refs.size(); i++) {
      ObjectNode click =
          Client.toolCall(50 - i, "browser_click", "page_id", page, "ref", refs.get(i));
      client.send(i % 2 == 0 ? click : standalone(click));
    }

    refs.forEach(ref -> assertThat(client.next().at("/result/isError").asBoolean(true)).isFalse());
    assertThat(browser.commands(PageCommand.Click.class))
        .map(PageCommand.Click::ref)
        .isEqualTo(refs);
    browser.answer(browser.nextHeld());
    assertThat(client.end()).isTrue();
  }

  @Test
  void aClickSentTogetherWithAnInvalidFillIsRefused() throws IOException {
    Streams client = bridge();
    String page = agent.open(SITE);

    client.send(
        Client.toolCall(1, "browser_fill", "page_id", page, "ref", "e1")
            + "\n"
            + Client.toolCall(2, "browser_click", "page_id", page, "ref", "e2"));

    assertThat(List.of(client.next(), client.next()))
        .map(answer -> answer.at("/result/structuredContent/error/code").asText())
        .containsExactlyInAnyOrder("invalid_argument", "not_actionable");
    assertThat(browser.commands(PageCommand.class)).isEmpty();
    client.sendAndReceive(Client.toolCall(3, "browser_click", "page_id", page, "ref", "e2"));
    assertThat(browser.commands(PageCommand.Click.class)).hasSize(1);
    client.end();
  }

  @Test
  void theEndOfInputCancelsAWait() throws IOException {
    Streams client = bridge();
    client.send(waitFor(2, "Saved"));
    FromRelay.Call call = browser.nextHeld();

    assertThat(client.end()).isFalse();

    assertThat(client.warnings).singleElement().asString().contains("cancelled");
    assertThat(browser.advanceUntilCancelled()).isEqualTo(call.callId());
    browser.answer(call);
  }

  @Test
  void whileTheRelayIsDownOnlyCallsFailAndTheyWorkOnceItIsBack() throws IOException {
    String port = String.valueOf(relay.port());
    relay.close();
    Streams client = bridge();

    JsonNode call = Client.toolCall(1, "browser_pages");

    JsonNode initialized = client.sendAndReceive(OfflineResultsTest.initialize("2025-03-26"));
    JsonNode batch =
        client.sendAndReceive(List.of(Client.message(2, "tools/list", Map.of()), call));
    JsonNode refusal = client.sendAndReceive(call);
    Wait.until(() -> !client.warnings.isEmpty());
    relay.restart("--port", port);

    assertThat(initialized.at("/result/protocolVersion").asText()).isEqualTo("2025-03-26");
    assertThat(batch.at("/0/result/tools").findValuesAsText("name")).contains("browser_open");
    assertThat(batch.get(1)).isEqualTo(refusal);
    assertThat(refusal.get("id").asInt()).isEqualTo(1);
    assertThat(refusal.at("/error/message").asText())
        .contains(relay.url(), "baton serve")
        .isEqualTo(client.warnings.get(0));
    assertThat(client.sendAndReceive(call).at("/result/isError").asBoolean(true)).isFalse();
    assertThat(client.end()).isTrue();
  }

  @Test
  void aBadTokenOrWrongServerIsReportedToClientAndPerson() throws IOException {
    try (var site = new LoopbackSite().page("/mcp", "<h1>Hello</h1>\n{}")) {
      for (var fault :
          Map.of(
                  new Streams(relay.url(), ""), "BATON_TOKEN is not set",
                  new Streams(relay.url(), "bt_hunter2\nx"), "BATON_TOKEN is not a token",
                  new Streams(relay.url(), "bt_hunter2"), "wrong or revoked",
                  new Streams(site.url("/"), "bt_hunter2"), "gave no MCP answer")
              .entrySet()) {
        Streams client = fault.getKey();
        String message = client.sendAndReceive(List.of(PING)).at("/0/error/message").asText();

        assertThat(message).contains(fault.getValue()).doesNotContain("hunter2");
        assertThat(client.end()).isFalse();
        assertThat(client.warnings).containsExactly(message);
      }
    }
  }

  @Test
  void aCallWhoseAnswerIsLostIsNotSentAgain() throws IOException {
    try (var site = new LoopbackSite().on("/mcp", exchange -> exchange.close())) {
      var client = new Streams(site.url("/"), "bt_any");

      assertThat(
              client
                  .sendAndReceive(Client.toolCall(1, "browser_click"))
                  .at("/error/message")
                  .asText())
          .startsWith("outcome_unknown");
      assertThat(
              client
                  .sendAndReceive(Client.message(2, "prompts/list", Map.of()))
                  .at("/error/message")
                  .asText())
          .startsWith("Cannot reach");
      client.end();
      assertThat(site.requests).as("the bridge's own ping, the call and the list").hasSize(3);
    }
  }

  @Test
  void badLinesAreRefusedAndWhatCameBeforeTheEndOfInputIsAnswered() throws IOException {
    Streams client = bridge();
    Object deep = Json.parse("[".repeat(100) + "]".repeat(100));

    assertThat(client.sendAndReceive("not json").at("/error/code").asInt()).isEqualTo(-32700);
    assertThat(client.sendAndReceive("7").at("/error/code").asInt()).isEqualTo(-32600);
    assertThat(client.sendAndReceive(Client.message(5, "ping", deep)).get("id").asInt())
        .isEqualTo(5);
    client.send("");
    client.send(PING);

    assertThat(client.end()).isTrue();
    assertThat(client.unread()).singleElement().matches(answer -> answer.has("result"));
  }
}
