package dev.baton.compatibility;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.cli.RunningRelay;
import dev.baton.fixture.Json;
import dev.baton.fixture.Wait;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentLinkedQueue;

/** The extension's WebSocket, with frames as plain JSON so that no protocol class is involved. */
final class JsonSocket implements AutoCloseable {
  private static final String ORIGIN = "chrome-extension://fmmfphjphhbkilbhipdkagmhfcoggpod";

  private final Queue<JsonNode> received = new ConcurrentLinkedQueue<>();
  private final WebSocket socket;

  JsonSocket(RunningRelay relay) {
    var listener =
        new WebSocket.Listener() {
          private final StringBuilder text = new StringBuilder();

          @Override
          public CompletionStage<?> onText(WebSocket from, CharSequence part, boolean last) {
            text.append(part);
            if (last) {
              received.add(Json.parse(text.toString()));
              text.setLength(0);
            }
            from.request(1);
            return CompletableFuture.completedFuture(from);
          }
        };
    socket =
        Wait.of(
            HttpClient.newHttpClient()
                .newWebSocketBuilder()
                .header("Origin", ORIGIN)
                .buildAsync(
                    URI.create(relay.url().replace("http", "ws") + "/extension"), listener));
  }

  void send(JsonNode frame) {
    Wait.of(socket.sendText(frame.toString(), true));
  }

  /** Waits for the next frame of that type, and drops the frames before it. */
  JsonNode next(String type) {
    Wait.until(() -> skipTo(type));
    return received.remove();
  }

  /** Drops frames of other types, and returns whether a frame of this type has arrived. */
  boolean skipTo(String type) {
    for (JsonNode frame = received.peek(); frame != null; frame = received.peek()) {
      if (frame.path("type").asText().equals(type)) {
        return true;
      }
      received.remove();
    }
    return false;
  }

  @Override
  public void close() {
    socket.abort();
  }
}
