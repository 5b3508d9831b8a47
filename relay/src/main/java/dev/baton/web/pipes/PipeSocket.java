package dev.baton.web.pipes;

import com.google.common.base.Strings;
import dev.baton.time.Scheduler;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.eclipse.jetty.websocket.api.Callback;
import org.eclipse.jetty.websocket.api.Session;
import org.eclipse.jetty.websocket.api.StatusCode;
import org.jspecify.annotations.Nullable;

/**
 * One of a pipe's two WebSockets. It reads a fragment only when the last one has been written to
 * the other socket, so it holds one buffer at most, and a slow reader slows the writer. It is
 * public only because Jetty calls it by reflection.
 */
public final class PipeSocket implements Session.Listener {
  /** Jetty splits a larger frame into fragments of this size. */
  private static final int BUFFER_BYTES = 16 * 1024;

  /** Completes when the connection has ended. */
  final CompletableFuture<Boolean> ended = new CompletableFuture<>();

  private final Scheduler scheduler;
  private final long maxMessageBytes;
  private final Consumer<PipeSocket> onOpen;
  private final AtomicBoolean reading = new AtomicBoolean();
  private final AtomicBoolean closing = new AtomicBoolean();
  private volatile @Nullable PipeSocket peer;
  private volatile int endStatus = StatusCode.SHUTDOWN;
  private volatile String endReason = "";
  private volatile long lastReadAt;
  private volatile long forwardingSince = Long.MAX_VALUE;

  /** How much of the current message has been read. Jetty delivers one fragment at a time. */
  private long messageBytes;

  @SuppressWarnings("NullAway.Init") // Jetty opens a socket before it calls anything else.
  private volatile Session session;

  PipeSocket(Scheduler scheduler, long maxMessageBytes, Consumer<PipeSocket> onOpen) {
    this.scheduler = scheduler;
    this.maxMessageBytes = maxMessageBytes;
    this.onOpen = onOpen;
  }

  @Override
  public void onWebSocketOpen(Session opened) {
    session = opened;
    session.setInputBufferSize(BUFFER_BYTES);
    // Jetty counts writes as activity, so the pipe has a timeout of its own.
    session.setIdleTimeout(Duration.ZERO);
    onOpen.accept(this);
  }

  /** Starts reading. Until then, what the client sends waits in the system's socket buffer. */
  void forwardTo(PipeSocket other) {
    peer = other;
    lastReadAt = scheduler.now();
    startReading();
  }

  private void startReading() {
    if (!reading.getAndSet(true)) {
      session.demand();
    }
  }

  long lastReadAt() {
    return lastReadAt;
  }

  /** When the pending write to the other socket began. Without one, {@code Long.MAX_VALUE}. */
  long forwardingSince() {
    return forwardingSince;
  }

  @Override
  public void onWebSocketPartialBinary(ByteBuffer fragment, boolean last, Callback done) {
    lastReadAt = scheduler.now();
    messageBytes += fragment.remaining();
    if (messageBytes > maxMessageBytes) {
      close(StatusCode.MESSAGE_TOO_LARGE, "The message is too large", Pipe.CONNECT_TIMEOUT);
    }
    if (last) {
      messageBytes = 0;
    }
    Runnable readNext =
        () -> {
          forwardingSince = Long.MAX_VALUE;
          done.succeed();
          session.demand();
        };
    PipeSocket target = peer;
    if (target == null || closing.get()) {
      readNext.run();
    } else {
      forwardingSince = lastReadAt;
      // A write fails only if its socket is closing, which closes this one too.
      target.session.sendPartialBinary(
          fragment, last, Callback.from(readNext, failure -> readNext.run()));
    }
  }

  @Override
  public void onWebSocketPartialText(String fragment, boolean last) {
    close(StatusCode.BAD_DATA, "Messages are binary", Pipe.CONNECT_TIMEOUT);
    session.demand();
  }

  /**
   * Sends a close frame after all that was written, and disconnects if the client has not answered
   * within {@code timeout}. What the client sends meanwhile is read and dropped: unread input would
   * reset the connection, and the client could lose its last messages.
   */
  void close(int status, String reason, Duration timeout) {
    if (!closing.getAndSet(true) && !ended.isDone()) {
      Scheduler.Timer timer = scheduler.runAfter(timeout, session::disconnect);
      var unused = ended.thenRun(timer::cancel);
      session.close(status, reason, Callback.NOOP);
      startReading();
    }
  }

  /** Joins two sockets of which the other relay keeps the limits, and passes on how either ends. */
  void bridgeTo(PipeSocket other) {
    session.setIdleTimeout(Pipe.IDLE_TIMEOUT.multipliedBy(2));
    var unused = ended.thenRun(() -> other.close(endStatus, endReason, Pipe.IDLE_TIMEOUT));
    forwardTo(other);
  }

  void refuse(Refusal refusal) {
    close(Refusal.CLOSE_CODE, refusal.reason(), Pipe.CONNECT_TIMEOUT);
  }

  @Override
  public void onWebSocketError(Throwable cause) {
    ended.complete(true);
  }

  @Override
  public void onWebSocketClose(int status, String reason, Callback done) {
    if (status != StatusCode.NO_CODE && status != StatusCode.ABNORMAL) {
      endStatus = status;
      endReason = Strings.nullToEmpty(reason);
    }
    ended.complete(true);
    done.succeed();
  }
}
