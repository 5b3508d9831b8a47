package dev.baton.e2e.harness;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.WebSocket;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;

/** Chromium's debugging port, used one command at a time so that nothing stays attached. */
public record DevTools(String url) {
  /** A tab ({@code page}), frame or worker. */
  public record Target(String id, String type, String url, String title) {}

  public List<Target> targets() {
    return Json.parse(Http.get(url + "/json/list").body())
        .valueStream()
        .map(
            target ->
                new Target(
                    target.path("id").asText(),
                    target.path("type").asText(),
                    target.path("url").asText(),
                    target.path("title").asText()))
        .toList();
  }

  /** Opens an empty tab, and returns its id. */
  String openBlankTab() {
    var request = Http.to(url + "/json/new?about:blank").PUT(HttpRequest.BodyPublishers.noBody());
    return Json.parse(Http.send(request).body()).required("id").asText();
  }

  /** Closes a tab without a leave-page prompt, or stops a worker. */
  public void close(Target target) {
    Http.get(url + "/json/close/" + target.id());
  }

  /** Attaches, sends one command, and detaches. */
  public JsonNode send(Target target, String method, Map<String, ?> params) {
    var listener = new ResponseListener();
    var address = URI.create(url.replace("http:", "ws:") + "/devtools/page/" + target.id());
    var socket = Http.CLIENT.newWebSocketBuilder().buildAsync(address, listener).join();
    try {
      var command = Json.of(Map.of("id", 1, "method", method, "params", params));
      socket.sendText(command.toString(), true).join();
      var reply =
          Unchecked.get(() -> listener.message.get(Wait.TIMEOUT.toSeconds(), TimeUnit.SECONDS));
      if (reply.has("error")) {
        throw new IllegalStateException(method + " failed: " + reply.get("error"));
      }
      return reply.path("result");
    } finally {
      socket.abort();
    }
  }

  /** The value of a JavaScript expression, awaited if it is a promise. */
  public JsonNode evaluate(Target target, String expression) {
    var params = Map.of("expression", expression, "awaitPromise", true, "returnByValue", true);
    var result = send(target, "Runtime.evaluate", params);
    if (result.has("exceptionDetails")) {
      throw new IllegalStateException(expression + " threw " + result.get("exceptionDetails"));
    }
    return result.at("/result/value");
  }

  private static final class ResponseListener implements WebSocket.Listener {
    final CompletableFuture<JsonNode> message = new CompletableFuture<>();
    private final StringBuilder text = new StringBuilder();

    @Override
    public CompletionStage<?> onText(WebSocket socket, CharSequence part, boolean last) {
      text.append(part);
      if (last) {
        var frame = Json.parse(text.toString());
        text.setLength(0);
        if (frame.has("id")) {
          message.complete(frame);
        }
      }
      socket.request(1);
      return null;
    }
  }
}
