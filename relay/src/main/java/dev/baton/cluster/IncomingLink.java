package dev.baton.cluster;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.baton.cluster.PeerFrame.Kind;
import dev.baton.failure.FailureException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.eclipse.jetty.websocket.api.Callback;
import org.eclipse.jetty.websocket.api.Session;
import org.eclipse.jetty.websocket.api.StatusCode;

/**
 * The WebSocket on which another relay sends its requests. It is public only because Jetty calls it
 * by reflection.
 */
public final class IncomingLink implements Session.Listener.AutoDemanding {
  /** An answer that is not confirmed in this time counts as not delivered. */
  private static final Duration CONFIRM_TIMEOUT = Duration.ofMinutes(1);

  final long sender;
  final CompletableFuture<Boolean> ended = new CompletableFuture<>();

  private final BiFunction<PeerFrame, Exchange, CompletableFuture<?>> handler;
  private final Executor threads;
  private final Map<Long, Exchange> exchanges = new ConcurrentHashMap<>();
  private int unanswered;
  private boolean closing;

  @SuppressWarnings("NullAway.Init") // Jetty opens a socket before it calls anything else.
  private volatile Session session;

  private final Consumer<IncomingLink> onOpen;

  IncomingLink(
      long sender,
      BiFunction<PeerFrame, Exchange, CompletableFuture<?>> handler,
      Executor threads,
      Consumer<IncomingLink> onOpen) {
    this.sender = sender;
    this.handler = handler;
    this.threads = threads;
    this.onOpen = onOpen;
  }

  @Override
  public void onWebSocketOpen(Session opened) {
    PeerFrame.configure(opened);
    session = opened;
    onOpen.accept(this);
  }

  @Override
  public void onWebSocketText(String text) {
    PeerFrame frame = PeerFrame.parse(text);
    Exchange exchange = exchanges.get(frame.id());
    if (frame.kind() == Kind.REQUEST) {
      begin(frame);
    } else if (exchange != null && frame.kind() == Kind.CANCEL) {
      threads.execute(() -> exchange.cancelled().complete(null));
    } else if (exchange != null && exchange.delivered() != null) {
      exchange.delivered().complete(null);
    }
  }

  private synchronized void begin(PeerFrame request) {
    if (closing) {
      return;
    }
    unanswered++;
    long id = request.id();
    var queued = new CompletableFuture<Void>();
    if (request.wantsQueued()) {
      var unused = queued.thenRun(() -> PeerFrame.of(Kind.QUEUED, id).sendOn(session));
    }
    var exchange =
        new Exchange(
            new CompletableFuture<>(),
            request.confirms() ? new CompletableFuture<>() : null,
            queued);
    exchanges.put(id, exchange);
    var unused =
        completedFuture(request)
            .thenComposeAsync(same -> handler.apply(request, exchange), threads)
            .thenApply(answer -> PeerFrame.of(Kind.ANSWER, id, answer))
            .exceptionally(
                error ->
                    PeerException.isNotRun(error)
                        ? PeerFrame.of(Kind.NOT_RUN, id)
                        : PeerFrame.of(Kind.FAILED, id, FailureException.failureOf(error)))
            .thenAccept(answer -> finish(answer, exchange));
  }

  private void finish(PeerFrame answer, Exchange exchange) {
    answer.sendOn(session);
    synchronized (this) {
      unanswered--;
    }
    if (exchange.delivered() == null) {
      exchanges.remove(answer.id());
      return;
    }
    var unused =
        CompletableFuture.anyOf(exchange.delivered(), exchange.cancelled())
            .orTimeout(CONFIRM_TIMEOUT.toMillis(), TimeUnit.MILLISECONDS)
            .whenComplete(
                (either, timeout) -> {
                  exchanges.remove(answer.id());
                  if (timeout != null) {
                    exchange.cancelled().complete(null);
                  }
                });
  }

  /** Closes normally if every request that was begun has its answer. None is begun after that. */
  boolean closeIfIdle() {
    synchronized (this) {
      if (closing || unanswered > 0) {
        return closing;
      }
      closing = true;
    }
    session.close(StatusCode.NORMAL, "", Callback.NOOP);
    return true;
  }

  void disconnect() {
    end();
    session.disconnect();
  }

  @Override
  public void onWebSocketClose(int status, String reason, Callback done) {
    end();
    done.succeed();
  }

  @Override
  public void onWebSocketError(Throwable cause) {
    end();
  }

  private void end() {
    synchronized (this) {
      closing = true;
    }
    if (ended.complete(true)) {
      threads.execute(
          () -> exchanges.values().forEach(exchange -> exchange.cancelled().complete(null)));
    }
  }
}
