package dev.baton.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.time.Scheduler;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.io.EofException;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.BufferUtil;
import org.eclipse.jetty.util.Callback;
import org.jspecify.annotations.Nullable;

/** The answer to one POST: JSON, or an event stream if its head goes first. Nothing blocks. */
final class ResponseWriter {
  private static final Duration HANG_UP_CHECK = Duration.ofMillis(200);
  private static final Duration PROGRESS = Duration.ofSeconds(5);

  /** Completes if the client is gone before it has the whole answer. */
  final CompletableFuture<Void> disconnected = new CompletableFuture<>();

  /** Completes once the whole answer is written. If the client was gone, it has hung up by then. */
  final CompletableFuture<Void> sent = new CompletableFuture<>();

  private final Request request;
  private final Response response;
  private final Callback done;
  private final Scheduler scheduler;
  private final Map<JsonNode, Scheduler.Timer> nextProgress = new HashMap<>();
  private CompletableFuture<Void> written = completedFuture(null);
  private Scheduler.Timer nextCheck = () -> {};
  private boolean watching;
  private boolean streaming;
  private boolean answered;
  private boolean readAhead;

  ResponseWriter(Request request, Response response, Callback done, Scheduler scheduler) {
    this.request = request;
    this.response = response;
    this.done = done;
    this.scheduler = scheduler;
  }

  /** For a request whose body has been read. Its own deadline takes over from the idle timeout. */
  synchronized void watchForDisconnect() {
    watching = true;
    request.addIdleTimeoutListener(timeout -> false);
    request.addFailureListener(
        failure -> request.getContext().execute(() -> disconnected.complete(null)));
    nextCheck = scheduler.runAfter(HANG_UP_CHECK, this::checkAgain);
  }

  private void checkAgain() {
    if (isGone()) {
      disconnected.complete(null);
      return;
    }
    synchronized (this) {
      if (!answered) {
        nextCheck = scheduler.runAfter(HANG_UP_CHECK, this::checkAgain);
      }
    }
  }

  /**
   * Jetty does not read while a request is in hand, and a first write to a closed socket succeeds,
   * so the end of input has to be looked for. A byte found instead belongs to a pipelined request,
   * which is now spoilt; its client repeats it when the connection closes.
   */
  private synchronized boolean isGone() {
    if (!watching || answered) {
      return false;
    }
    try {
      int read = endPoint().fill(BufferUtil.allocate(1));
      readAhead |= read > 0;
      return read < 0;
    } catch (IOException e) {
      return true;
    }
  }

  private EndPoint endPoint() {
    return request.getConnectionMetaData().getConnection().getEndPoint();
  }

  long beganAtNanos() {
    return request.getBeginNanoTime();
  }

  void setHeader(String name, String value) {
    response.getHeaders().put(name, value);
  }

  /** Sends a notification every few seconds while {@code work} lasts. */
  synchronized void reportProgress(JsonNode token, Future<?> work) {
    reportLater(token, work, PROGRESS.toSeconds());
  }

  private void reportLater(JsonNode token, Future<?> work, long seconds) {
    nextProgress.put(token, scheduler.runAfter(PROGRESS, () -> report(token, work, seconds)));
  }

  private synchronized void report(JsonNode token, Future<?> work, long seconds) {
    if (answered || work.isDone()) {
      return;
    }
    startStream();
    write(false, JsonRpc.progress(token, seconds));
    reportLater(token, work, seconds + PROGRESS.toSeconds());
  }

  /** Sends the head now, unless the answer has begun. The answer follows as an event. */
  synchronized void startStream() {
    if (!answered && !streaming) {
      streaming = true;
      setHeader("Content-Type", "text/event-stream");
      setHeader("X-Accel-Buffering", "no");
      write(false, null);
    }
  }

  void respond(int status, @Nullable Object body) {
    if (isGone()) {
      disconnected.complete(null);
    }
    CompletableFuture<Void> all;
    synchronized (this) {
      answered = true;
      nextCheck.cancel();
      nextProgress.values().forEach(Scheduler.Timer::cancel);
      if (!streaming) {
        response.setStatus(status);
        response
            .getHeaders()
            .put(HttpHeader.CONTENT_TYPE, body == null ? null : "application/json");
      }
      write(true, body);
      all = written;
    }
    var unused = all.whenComplete((nothing, failure) -> finish(failure));
  }

  private void write(boolean last, @Nullable Object message) {
    written =
        written.thenCompose(
            before ->
                Callback.Completable.with(
                    callback -> response.write(last, bytesOf(message), callback)));
  }

  private ByteBuffer bytesOf(@Nullable Object message) {
    if (message == null) {
      return ByteBuffer.allocate(0);
    }
    try {
      String json = JsonRpc.JSON.writeValueAsString(message);
      return ByteBuffer.wrap(
          (streaming ? "event: message\ndata: " + json + "\n\n" : json).getBytes(UTF_8));
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void finish(@Nullable Throwable failure) {
    if (failure != null) {
      disconnected.complete(null);
      done.failed(new EofException(failure));
      return;
    }
    sent.complete(null);
    if (readAhead) {
      endPoint().close();
    }
    done.succeeded();
  }
}
