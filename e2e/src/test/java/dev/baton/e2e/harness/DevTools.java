package dev.baton.e2e.harness;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.WebSocket;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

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

  /** Closes a tab without a leave-page prompt. */
  public void close(Target target) {
    Http.get(url + "/json/close/" + target.id());
  }

  /**
   * Stops a worker, and waits for Chromium to report that. The list of targets cannot tell, because
   * a worker that an event starts again at once keeps its id.
   */
  void stopWorker(Target worker) {
    try (var attachment = new Attachment(worker)) {
      attachment.send("Inspector.enable", Map.of());
      close(worker);
      attachment.await(frame -> frame.path("method").asText().equals("Inspector.targetCrashed"));
    }
  }

  /** Attaches, sends one command, and detaches. */
  public JsonNode send(Target target, String method, Map<String, ?> params) {
    try (var attachment = new Attachment(target)) {
      return attachment.send(method, params);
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

  private final class Attachment implements WebSocket.Listener, AutoCloseable {
    private final BlockingQueue<JsonNode> frames = new LinkedBlockingQueue<>();
    private final StringBuilder text = new StringBuilder();
    private final WebSocket socket;

    Attachment(Target target) {
      var address = URI.create(url.replace("http:", "ws:") + "/devtools/page/" + target.id());
      socket = Http.CLIENT.newWebSocketBuilder().buildAsync(address, this).join();
    }

    JsonNode send(String method, Map<String, ?> params) {
      var command = Json.of(Map.of("id", 1, "method", method, "params", params));
      socket.sendText(command.toString(), true).join();
      var reply = await(frame -> frame.has("id"));
      if (reply.has("error")) {
        throw new IllegalStateException(method + " failed: " + reply.get("error"));
      }
      return reply.path("result");
    }

    /** The next frame that matches. Earlier ones are dropped. */
    JsonNode await(Predicate<JsonNode> wanted) {
      var deadline = System.nanoTime() + Wait.TIMEOUT.toNanos();
      while (true) {
        var frame =
            Unchecked.get(() -> frames.poll(deadline - System.nanoTime(), TimeUnit.NANOSECONDS));
        if (frame == null) {
          throw new IllegalStateException("DevTools did not answer within " + Wait.TIMEOUT);
        }
        if (wanted.test(frame)) {
          return frame;
        }
      }
    }

    @Override
    public CompletionStage<?> onText(WebSocket from, CharSequence part, boolean last) {
      text.append(part);
      if (last) {
        frames.add(Json.parse(text.toString()));
        text.setLength(0);
      }
      from.request(1);
      return null;
    }

    @Override
    public void close() {
      socket.abort();
    }
  }
}
