package dev.baton.connection;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.failedFuture;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.access.Browser;
import dev.baton.cluster.PeerException;
import dev.baton.failure.FailureException;
import dev.baton.protocol.Command;
import dev.baton.protocol.CommandKind;
import dev.baton.protocol.FromExtension;
import dev.baton.protocol.FromRelay;
import dev.baton.protocol.Protocol;
import dev.baton.protocol.Wire;
import dev.baton.time.Scheduler;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One WebSocket connection to a browser, with its pending calls. No future is completed under this
 * object's lock.
 */
final class Connection {
  /** The extension answers by the deadline; this allows for the response's travel time. */
  private static final Duration RESPONSE_MARGIN = Duration.ofMillis(1500);

  private static final Duration IDLE_TIMEOUT = Duration.ofMillis(Protocol.HEARTBEAT_MS * 3L / 2);
  private static final Duration PROBE_TIMEOUT = Duration.ofSeconds(10);

  private record Pending<R>(Command<R> command, CompletableFuture<R> answer) {
    void succeed(JsonNode result) {
      try {
        answer.complete(Wire.decodeResult(command, result));
      } catch (JsonProcessingException e) {
        answer.completeExceptionally(NoAnswerFailures.unreadable(command));
      }
    }
  }

  final Browser browser;
  final String runId;

  /** This relay's number when the browser connected. Only that relay's writes for it count. */
  final long relay;

  final boolean supportsDevices;
  private final BrowserSocket socket;
  private final Scheduler scheduler;
  private final Consumer<Connection> onClose;
  private final AtomicLong callIds = new AtomicLong();
  private final Map<Long, Pending<?>> pending = new ConcurrentHashMap<>();
  private final AtomicReference<CompletableFuture<Boolean>> nextPing =
      new AtomicReference<>(new CompletableFuture<>());
  private final AtomicBoolean closed = new AtomicBoolean();
  private final AtomicInteger unconfirmed = new AtomicInteger();
  private long callIdWhenIdle = -1;
  private boolean retired;
  private volatile long lastPingAt;
  private volatile boolean paused;
  private @Nullable List<FromRelay> queuedUntilWelcome = new ArrayList<>();

  Connection(
      Browser browser,
      FromExtension.Hello hello,
      long relay,
      BrowserSocket socket,
      Scheduler scheduler,
      Consumer<Connection> onClose) {
    this.browser = browser;
    this.runId = hello.runId();
    this.relay = relay;
    this.supportsDevices = hello.devices() != null;
    this.socket = socket;
    this.scheduler = scheduler;
    this.onClose = onClose;
    this.lastPingAt = scheduler.now();
  }

  /** Sends the welcome, then the frames that were queued while it was being built. */
  synchronized void sendWelcome(FromRelay.Welcome welcome) {
    List<FromRelay> queued = requireNonNull(queuedUntilWelcome);
    queuedUntilWelcome = null;
    socket.markAuthenticated();
    send(welcome);
    queued.forEach(this::send);
    scheduler.runAfter(IDLE_TIMEOUT, this::checkHeartbeat);
  }

  synchronized void send(FromRelay frame) {
    if (queuedUntilWelcome == null) {
      socket.send(Wire.encode(frame));
    } else {
      queuedUntilWelcome.add(frame);
    }
  }

  <R> CompletableFuture<R> call(Caller caller, Command<R> command) {
    long now = scheduler.now();
    if (caller.cancelled().isDone() || now >= caller.deadline()) {
      return failedFuture(NoAnswerFailures.notSent());
    }
    long id;
    var answer = new CompletableFuture<R>();
    synchronized (this) {
      if (retired) {
        return failedFuture(PeerException.notRun());
      }
      id = callIds.incrementAndGet();
      pending.put(id, new Pending<>(command, answer));
    }
    if (closed.get()) {
      pending.remove(id);
      return failedFuture(NoAnswerFailures.offline(browser.name()));
    }

    Scheduler.Timer timer =
        scheduler.runAt(
            caller.deadline() + RESPONSE_MARGIN.toMillis(),
            () -> {
              closeUnlessAlive();
              answer.completeExceptionally(NoAnswerFailures.timedOut(command));
            });
    send(new FromRelay.Call(id, caller.agentId(), now, caller.deadline(), command));
    var unused =
        caller
            .cancelled()
            .thenRun(
                () -> {
                  if (!answer.isDone()) {
                    send(new FromRelay.Cancel(id));
                  }
                });

    return answer.whenComplete(
        (result, error) -> {
          timer.cancel();
          if (CommandKind.of(command.getClass()).needsDeliveryConfirmation()) {
            confirmDelivery(id, caller, error);
          }
          pending.remove(id);
        });
  }

  /**
   * Tells the extension once the agent has the reply. Until then the extension treats the input as
   * unconfirmed, even across a relay restart.
   */
  private void confirmDelivery(long callId, Caller caller, @Nullable Throwable error) {
    if (!NoAnswerFailures.isOutcomeUnknown(error) && !closed.get()) {
      unconfirmed.incrementAndGet();
      var confirmed = caller.delivered().thenRun(() -> send(new FromRelay.Delivered(callId)));
      var unused =
          CompletableFuture.anyOf(confirmed, caller.cancelled())
              .thenRun(unconfirmed::decrementAndGet);
    }
  }

  /**
   * Closes the socket if it has been idle since the previous call of this method, so that no tool
   * call loses its browser between two commands.
   */
  void closeIfStillIdle() {
    synchronized (this) {
      boolean isIdle = pending.isEmpty() && unconfirmed.get() == 0;
      retired = isIdle && callIdWhenIdle == callIds.get();
      callIdWhenIdle = isIdle ? callIds.get() : -1;
      if (!retired) {
        return;
      }
    }
    close();
  }

  synchronized boolean isWelcomed() {
    return queuedUntilWelcome == null;
  }

  void onSucceeded(FromExtension.Succeeded frame) {
    Pending<?> call = pending.get(frame.callId());
    if (call != null) {
      call.succeed(frame.result());
    }
  }

  void onFailed(FromExtension.Failed frame) {
    Pending<?> call = pending.get(frame.callId());
    if (call != null) {
      call.answer.completeExceptionally(new FailureException(frame.failure()));
    }
  }

  void onPing(FromExtension.Ping ping) {
    lastPingAt = scheduler.now();
    paused = Boolean.TRUE.equals(ping.paused());
    nextPing.getAndSet(new CompletableFuture<>()).complete(true);
    send(new FromRelay.Pong(ping.sentAt(), lastPingAt));
  }

  boolean isPaused() {
    return paused;
  }

  /** Asks the browser for a ping, and completes with whether one arrives within {@code timeout}. */
  CompletableFuture<Boolean> probe(Duration timeout) {
    CompletableFuture<Boolean> alive = requireNonNull(nextPing.get()).copy();
    if (closed.get()) {
      alive.complete(false);
    }
    CompletableFuture<Boolean> bounded =
        scheduler.completeOnDeadline(scheduler.now() + timeout.toMillis(), alive, false);
    send(new FromRelay.Probe());
    return bounded;
  }

  private void checkHeartbeat() {
    if (!closed.get()) {
      scheduler.runAfter(IDLE_TIMEOUT, this::checkHeartbeat);
      if (scheduler.now() - lastPingAt >= IDLE_TIMEOUT.toMillis()) {
        closeUnlessAlive();
      }
    }
  }

  /** Probes before closing, since the relay's own machine may have been asleep. */
  private void closeUnlessAlive() {
    var unused =
        probe(PROBE_TIMEOUT)
            .thenAccept(
                alive -> {
                  if (!alive) {
                    close();
                  }
                });
  }

  boolean isClosed() {
    return closed.get();
  }

  void close() {
    close(NoAnswerFailures::disconnected);
  }

  void close(Function<Command<?>, FailureException> failureFor) {
    if (closed.compareAndSet(false, true)) {
      socket.close();
      try {
        onClose.accept(this);
      } finally {
        pending
            .values()
            .forEach(call -> call.answer.completeExceptionally(failureFor.apply(call.command)));
        requireNonNull(nextPing.get()).complete(false);
      }
    }
  }
}
