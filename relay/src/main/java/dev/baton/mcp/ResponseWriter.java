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

/**
 * Writes the response to one POST without blocking: JSON, or an event stream if the headers are
 * sent early.
 */
final class ResponseWriter {
  private static final Duration DISCONNECT_CHECK_INTERVAL = Duration.ofMillis(200);
  private static final Duration PROGRESS_INTERVAL = Duration.ofSeconds(5);

  /** Completes if the client disconnects before the whole response is written. */
  final CompletableFuture<Void> disconnected = new CompletableFuture<>();

  /**
   * Completes once the response is written; after {@link #disconnected}, if the client had left.
   */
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
  private boolean responded;
  private boolean readPipelinedByte;

  ResponseWriter(Request request, Response response, Callback done, Scheduler scheduler) {
    this.request = request;
    this.response = response;
    this.done = done;
    this.scheduler = scheduler;
  }

  /**
   * Polls for a disconnect, and turns off the idle timeout, since the call has its own deadline.
   * The request body must already have been read.
   */
  synchronized void watchForDisconnect() {
    watching = true;
    request.addIdleTimeoutListener(timeout -> false);
    request.addFailureListener(
        failure -> request.getContext().execute(() -> disconnected.complete(null)));
    nextCheck = scheduler.runAfter(DISCONNECT_CHECK_INTERVAL, this::pollForDisconnect);
  }

  /** Completes {@link #disconnected} if the client has left. */
  void checkForDisconnect() {
    if (isDisconnected()) {
      disconnected.complete(null);
    }
  }

  private void pollForDisconnect() {
    checkForDisconnect();
    if (disconnected.isDone()) {
      return;
    }
    synchronized (this) {
      if (!responded) {
        nextCheck = scheduler.runAfter(DISCONNECT_CHECK_INTERVAL, this::pollForDisconnect);
      }
    }
  }

  /**
   * Jetty does not read while it handles a request, and the first write to a closed socket
   * succeeds, so this reads the socket to detect end of input. A byte read here belongs to a
   * pipelined request and corrupts it; the connection is then closed so that the client retries
   * that request.
   */
  private synchronized boolean isDisconnected() {
    if (!watching || responded) {
      return false;
    }
    try {
      int read = endPoint().fill(BufferUtil.allocate(1));
      readPipelinedByte |= read > 0;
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
    reportLater(token, work, PROGRESS_INTERVAL.toSeconds());
  }

  private void reportLater(JsonNode token, Future<?> work, long seconds) {
    nextProgress.put(
        token, scheduler.runAfter(PROGRESS_INTERVAL, () -> report(token, work, seconds)));
  }

  private synchronized void report(JsonNode token, Future<?> work, long seconds) {
    if (responded || work.isDone()) {
      return;
    }
    startStream();
    write(false, JsonRpc.progress(token, seconds));
    reportLater(token, work, seconds + PROGRESS_INTERVAL.toSeconds());
  }

  /** Sends the headers now, unless the response has begun. The result follows as an event. */
  synchronized void startStream() {
    if (!responded && !streaming) {
      streaming = true;
      setHeader("Content-Type", "text/event-stream");
      setHeader("X-Accel-Buffering", "no");
      write(false, null);
    }
  }

  void respond(int status, @Nullable Object body) {
    checkForDisconnect();
    CompletableFuture<Void> all;
    synchronized (this) {
      responded = true;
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
    if (readPipelinedByte) {
      endPoint().close();
    }
    done.succeeded();
  }
}
