package dev.baton.e2e.harness;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URI;
import java.net.http.WebSocket;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** A debugger that is attached to one tab or worker until it is closed. */
public final class CdpSession implements WebSocket.Listener, AutoCloseable {
  private final BlockingQueue<JsonNode> answers = new LinkedBlockingQueue<>();
  private final StringBuilder text = new StringBuilder();
  private final WebSocket socket;
  private int sent;
  private volatile int awaited;
  private volatile Consumer<JsonNode> onEvent = event -> {};

  CdpSession(String address) {
    socket = Http.CLIENT.newWebSocketBuilder().buildAsync(URI.create(address), this).join();
  }

  /** The listener runs on the socket's thread, so it may {@link #post} but not {@link #send}. */
  public void onEvent(Consumer<JsonNode> listener) {
    onEvent = listener;
  }

  /** Sends a command, and ignores its result. */
  public synchronized void post(String method, Map<String, ?> params) {
    var command = Json.of(Map.of("id", ++sent, "method", method, "params", params));
    socket.sendText(command.toString(), true).join();
  }

  /** The command's result, which is a missing node if it failed. */
  public JsonNode send(String method, Map<String, ?> params) {
    return answerTo(method, params).path("result");
  }

  /** The command's result. Throws if it failed. */
  JsonNode sendOrThrow(String method, Map<String, ?> params) {
    var answer = answerTo(method, params);
    if (answer.has("error")) {
      throw new IllegalStateException(method + " failed: " + answer.get("error"));
    }
    return answer.path("result");
  }

  private JsonNode answerTo(String method, Map<String, ?> params) {
    synchronized (this) {
      awaited = sent + 1;
      post(method, params);
    }
    var answer = Unchecked.get(() -> answers.poll(Wait.TIMEOUT.toSeconds(), TimeUnit.SECONDS));
    if (answer == null) {
      throw new IllegalStateException("The target did not answer " + method);
    }
    return answer;
  }

  /** The value of an expression, or a missing node if the document was unloaded meanwhile. */
  public JsonNode evaluate(String expression) {
    var params = Map.of("expression", expression, "awaitPromise", true, "returnByValue", true);
    var result = send("Runtime.evaluate", params);
    if (result.has("exceptionDetails")) {
      throw new IllegalStateException(expression + " threw " + result.get("exceptionDetails"));
    }
    return result.at("/result/value");
  }

  @Override
  public CompletionStage<?> onText(WebSocket from, CharSequence part, boolean last) {
    text.append(part);
    if (last) {
      var frame = Json.parse(text.toString());
      text.setLength(0);
      if (!frame.has("id")) {
        onEvent.accept(frame);
      } else if (frame.get("id").asInt() == awaited) {
        answers.add(frame);
      }
    }
    from.request(1);
    return null;
  }

  @Override
  public void close() {
    socket.abort();
  }
}
