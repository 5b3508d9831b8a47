package dev.baton.web.pipes;

import static java.util.Objects.requireNonNull;

import dev.baton.protocol.BrowserId;
import dev.baton.time.Scheduler;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.eclipse.jetty.websocket.api.StatusCode;
import org.jspecify.annotations.Nullable;

/** A device's socket and, once it has connected, the extension's. When one ends, both do. */
final class Pipe {
  /** How long the extension has to connect, and a refused client to answer the close frame. */
  static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);

  /** Each end sends something every 15 s, but a phone may pause while it asks for a passkey. */
  static final Duration IDLE_TIMEOUT = Duration.ofSeconds(60);

  final BrowserId browserId;
  final String address;

  /** Completes when the pipe starts to close. A client may take much longer to leave. */
  final CompletableFuture<Boolean> closing = new CompletableFuture<>();

  /** Completes when neither socket is left. */
  final CompletableFuture<Boolean> ended = new CompletableFuture<>();

  private final PipeSocket device;
  private final Scheduler scheduler;

  /** Set by the extension's socket or by the end of the wait for it, whichever comes first. */
  private final AtomicBoolean waitIsOver = new AtomicBoolean();

  private final AtomicReference<@Nullable Consumer<PipeSocket>> closer = new AtomicReference<>();
  private volatile @Nullable PipeSocket extension;
  private volatile Scheduler.Timer timer = () -> {};

  Pipe(BrowserId browserId, String address, PipeSocket device, Scheduler scheduler) {
    this.browserId = browserId;
    this.address = address;
    this.device = device;
    this.scheduler = scheduler;
  }

  void awaitExtension(Refusal onTimeout) {
    timer = scheduler.runAfter(CONNECT_TIMEOUT, () -> stopWaiting(onTimeout));
    var unused = device.ended.thenRun(() -> stopWaiting(Refusal.OFFLINE));
  }

  /** Refuses the device, unless the extension has connected. */
  void stopWaiting(Refusal refusal) {
    if (!waitIsOver.getAndSet(true)) {
      closing.complete(true);
      device.refuse(refusal);
      endAfter(device.ended);
    }
  }

  void join(PipeSocket socket) {
    if (waitIsOver.getAndSet(true)) {
      socket.refuse(Refusal.UNKNOWN);
      return;
    }
    extension = socket;
    timer.cancel();
    timer = scheduler.runAfter(IDLE_TIMEOUT, () -> closeIfIdle(socket));
    device.forwardTo(socket);
    socket.forwardTo(device);
    var unused =
        CompletableFuture.anyOf(device.ended, socket.ended)
            .thenRun(() -> close(StatusCode.NORMAL, ""));
    endAfter(CompletableFuture.allOf(device.ended, socket.ended));
  }

  private void endAfter(CompletableFuture<?> socketsEnded) {
    var unused =
        socketsEnded.thenRun(
            () -> {
              timer.cancel();
              ended.complete(true);
            });
  }

  /** A pipe is idle if neither end sends, or if one end does not read, whatever it sends. */
  private void closeIfIdle(PipeSocket socket) {
    long silentSince = Math.max(device.lastReadAt(), socket.lastReadAt());
    long stalledSince = Math.min(device.forwardingSince(), socket.forwardingSince());
    long idleAt = Math.min(silentSince, stalledSince) + IDLE_TIMEOUT.toMillis();
    if (scheduler.now() >= idleAt) {
      close(StatusCode.NORMAL, "idle");
    } else {
      timer = scheduler.runAt(idleAt, () -> closeIfIdle(socket));
    }
  }

  /**
   * Both ends get the first call's status. A slow one has the idle timeout to read what is left.
   */
  void close(int status, String reason) {
    closer.compareAndSet(null, socket -> socket.close(status, reason, IDLE_TIMEOUT));
    closing.complete(true);
    Consumer<PipeSocket> close = requireNonNull(closer.get());
    close.accept(device);
    Optional.ofNullable(extension).ifPresent(close);
  }
}
