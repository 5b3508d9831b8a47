package dev.baton.e2e.harness;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.http.HttpRequest;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** Chromium's debugging port. Only {@link #attach} leaves anything attached. */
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
    var stopped = new CompletableFuture<JsonNode>();
    try (var session = attach(worker)) {
      session.onEvent(
          event -> {
            if (event.path("method").asText().equals("Inspector.targetCrashed")) {
              stopped.complete(event);
            }
          });
      session.sendOrThrow("Inspector.enable", Map.of());
      close(worker);
      Wait.until("the worker to end", stopped::isDone);
    }
  }

  public CdpSession attach(Target target) {
    return new CdpSession(addressOf(target));
  }

  public String addressOf(Target target) {
    return url.replace("http:", "ws:") + "/devtools/page/" + target.id();
  }

  /** Attaches, sends one command, and detaches. */
  public JsonNode send(Target target, String method, Map<String, ?> params) {
    try (var session = attach(target)) {
      return session.sendOrThrow(method, params);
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
}
