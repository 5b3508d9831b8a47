package dev.baton.notify;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import dev.baton.fixture.LoopbackSite;
import dev.baton.protocol.Wire;
import java.io.IOException;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * A fake chat service on loopback. It refuses or drops the same messages that the real service is
 * documented to.
 */
final class FakeChatService implements AutoCloseable {
  static final String SECRET = "k7s3cr3tq9x2w5hook";

  record Reply(int status, String body, String retryAfter) {
    Reply(int status, String body) {
      this(status, body, "");
    }
  }

  final LoopbackSite site = new LoopbackSite();

  /** The body of each request. */
  final List<String> received = new CopyOnWriteArrayList<>();

  /** The text of each message that a person would see. */
  final List<String> shown = new CopyOnWriteArrayList<>();

  /** Given in place of the service's own answers, one for each request. */
  final Queue<Reply> faults = new ConcurrentLinkedQueue<>();

  private final Format service;

  FakeChatService(Format service) {
    this.service = service;
    site.on("*", this::handle);
  }

  String url() {
    return site.url(
        service == Format.TELEGRAM
            ? "/bot12345:" + SECRET + "/sendMessage?chat_id=-100777"
            : "/hooks/" + SECRET);
  }

  void fail(int times, Reply reply) {
    for (int i = 0; i < times; i++) {
      faults.add(reply);
    }
  }

  private void handle(HttpExchange exchange) throws IOException {
    String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
    received.add(body);
    Reply reply = faults.isEmpty() ? replyTo(exchange.getRequestHeaders(), body) : faults.remove();
    if (!reply.retryAfter.isEmpty()) {
      exchange.getResponseHeaders().add("Retry-After", reply.retryAfter);
    }
    byte[] bytes = reply.body.getBytes(UTF_8);
    exchange.sendResponseHeaders(reply.status, bytes.length == 0 ? -1 : bytes.length);
    exchange.getResponseBody().write(bytes);
  }

  private Reply replyTo(Headers headers, String body) {
    JsonNode json =
        headers.getFirst("Content-Type").startsWith("application/json")
            ? parse(body)
            : MissingNode.getInstance();
    String text = json.path("text").asText();
    return switch (service) {
      case SLACK -> fits(text, 40_000) ? show(text, 200, "ok") : new Reply(400, "no_text");
      case MATTERMOST ->
          fits(text, 16_383)
              ? show(text, 200, "ok")
              : new Reply(400, "{\"message\": \"Failed to handle the webhook " + SECRET + ".\"}");
      case DISCORD ->
          fits(json.path("content").asText(), 2000)
              ? show(json.path("content").asText(), 200, "{\"id\": \"1\"}")
              : new Reply(400, "{\"message\": \"Cannot send an empty message\", \"code\": 50006}");
      case GOOGLE_CHAT ->
          fits(text, 4096)
                  && json.propertyStream()
                      .allMatch(
                          field -> Set.of("text", "cardsV2", "thread").contains(field.getKey()))
              ? show(text, 200, "{}")
              : new Reply(400, "{\"error\": {\"code\": 400, \"message\": \"Unknown name\"}}");
      case TEAMS -> teams(json);
      case TELEGRAM ->
          fits(text, 4096) && json.path("chat_id").asText().equals("-100777")
              ? show(text, 200, "{\"ok\": true}")
              : new Reply(400, "{\"ok\": false, \"description\": \"Bad Request: chat not found\"}");
      // A longer body becomes an attachment.
      case NTFY ->
          body.getBytes(UTF_8).length <= 4096 ? show(body, 200, "{}") : new Reply(200, "{}");
      case JSON -> show(text, 204, "");
    };
  }

  /** The workflow runs after the answer, and drops whatever is not a card. */
  private Reply teams(JsonNode json) {
    JsonNode card = json.at("/attachments/0/content");
    return json.path("type").asText().equals("message")
            && json.at("/attachments/0/contentType")
                .asText()
                .equals("application/vnd.microsoft.card.adaptive")
            && card.path("type").asText().equals("AdaptiveCard")
            && card.has("version")
        ? show(
            card.at("/body/0/text").asText() + "\n" + card.at("/actions/0/url").asText(), 202, "")
        : new Reply(202, "");
  }

  private static boolean fits(String text, int limit) {
    return !text.isBlank() && text.length() <= limit;
  }

  private Reply show(String text, int status, String body) {
    shown.add(text);
    return new Reply(status, body);
  }

  private static JsonNode parse(String body) {
    try {
      return Wire.decode(body, JsonNode.class);
    } catch (JsonProcessingException notJson) {
      return MissingNode.getInstance();
    }
  }

  @Override
  public void close() {
    site.close();
  }
}
