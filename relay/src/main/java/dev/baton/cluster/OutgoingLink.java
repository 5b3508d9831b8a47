package dev.baton.cluster;

import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.baton.cluster.PeerFrame.Kind;
import dev.baton.failure.FailureException;
import dev.baton.protocol.Failure;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.eclipse.jetty.websocket.api.Callback;
import org.eclipse.jetty.websocket.api.Session;
import org.eclipse.jetty.websocket.api.StatusCode;
import org.jspecify.annotations.Nullable;

/**
 * The WebSocket on which this relay sends its requests to one other. It is public only because
 * Jetty calls it by reflection.
 */
public final class OutgoingLink implements Session.Listener.AutoDemanding {
  private static final int MAX_UNANSWERED_PINGS = 6;

  private record Pending(CompletableFuture<PeerFrame> answer, Exchange exchange) {}

  /** Completes once requests can be sent, or with false if the socket did not open. */
  final CompletableFuture<Boolean> opened = new CompletableFuture<>();

  private final Executor threads;
  private final AtomicLong ids = new AtomicLong();
  private final Map<Long, Pending> pending = new ConcurrentHashMap<>();
  private final AtomicInteger unansweredPings = new AtomicInteger();
  private final Set<Runnable> endListeners = ConcurrentHashMap.newKeySet();
  private final long createdAtNanos = System.nanoTime();

  /** Frames are sent in the order of the calls, also those that wait for the socket to open. */
  private CompletableFuture<?> lastSend = opened;

  private volatile @Nullable Session session;
  private volatile boolean closed;

  OutgoingLink(Executor threads) {
    this.threads = threads;
  }

  /** A link that failed is kept for a moment, so that not every request tries to connect. */
  boolean needsReplacing() {
    return closed && System.nanoTime() - createdAtNanos > Duration.ofMillis(250).toNanos();
  }

  boolean isClosed() {
    return closed;
  }

  <Q, A> CompletableFuture<A> ask(Topic<Q, A> topic, Q request, Exchange exchange) {
    long id = ids.incrementAndGet();
    var answer = new CompletableFuture<PeerFrame>();
    synchronized (this) {
      if (closed) {
        return failedFuture(PeerException.notRun());
      }
      pending.put(id, new Pending(answer, exchange));
      send(
          new PeerFrame(
              Kind.REQUEST,
              id,
              topic.name(),
              PeerFrame.JSON.valueToTree(request),
              exchange.queued() != null,
              exchange.delivered() != null));
    }
    var unusedCancel = exchange.cancelled().thenRun(() -> send(PeerFrame.of(Kind.CANCEL, id)));
    return answer
        .orTimeout(topic.timeout().toMillis(), TimeUnit.MILLISECONDS)
        .whenComplete((frame, error) -> pending.remove(id))
        .handleAsync(
            (frame, error) -> {
              if (error == null) {
                confirmDelivery(id, exchange);
                return read(frame, topic.answer());
              }
              send(PeerFrame.of(Kind.CANCEL, id));
              throw PeerException.isNotRun(error) ? PeerException.notRun() : PeerException.lost();
            },
            threads);
  }

  private void confirmDelivery(long id, Exchange exchange) {
    if (exchange.delivered() != null) {
      var unused = exchange.delivered().thenRun(() -> send(PeerFrame.of(Kind.DELIVERED, id)));
    }
  }

  private static <A> A read(PeerFrame frame, Class<A> type) {
    return switch (frame.kind()) {
      case ANSWER -> frame.bodyAs(type);
      case FAILED -> throw new FailureException(frame.bodyAs(Failure.class));
      default -> throw PeerException.notRun();
    };
  }

  private synchronized void send(PeerFrame frame) {
    lastSend =
        lastSend.handle(
            (sent, error) -> {
              Session open = session;
              if (open != null && !closed) {
                frame.sendOn(open);
              }
              return true;
            });
  }

  @Override
  public void onWebSocketOpen(Session open) {
    PeerFrame.configure(open);
    synchronized (this) {
      session = open;
    }
    if (closed) {
      open.disconnect();
    }
    opened.complete(!closed);
  }

  @Override
  public void onWebSocketText(String text) {
    unansweredPings.set(0);
    PeerFrame frame = PeerFrame.parse(text);
    Pending request = pending.get(frame.id());
    if (request != null && frame.kind() != Kind.QUEUED) {
      request.answer.complete(frame);
    } else if (request != null && request.exchange.queued() != null) {
      request.exchange.queued().complete(null);
    }
  }

  /** A normal close says that the other relay has answered every request that it began. */
  @Override
  public void onWebSocketClose(int status, String reason, Callback done) {
    end(status == StatusCode.NORMAL);
    done.succeed();
  }

  @Override
  public void onWebSocketError(Throwable cause) {
    end(false);
  }

  /**
   * Call it once a second. Closes a link whose packets are dropped, which TCP takes long to see.
   */
  void ping() {
    Session open = session;
    if (open != null && !closed) {
      if (unansweredPings.incrementAndGet() > MAX_UNANSWERED_PINGS) {
        close();
      } else {
        open.sendPing(ByteBuffer.allocate(0), Callback.NOOP);
      }
    }
  }

  @Override
  public void onWebSocketPong(ByteBuffer payload) {
    unansweredPings.set(0);
  }

  /** Returns a function that removes the listener. */
  Runnable onEnd(Runnable listener) {
    endListeners.add(listener);
    if (closed) {
      listener.run();
    }
    return () -> endListeners.remove(listener);
  }

  void close() {
    end(false);
    Optional.ofNullable(session).ifPresent(Session::disconnect);
  }

  private void end(boolean restNotRun) {
    boolean notRun;
    synchronized (this) {
      closed = true;
      notRun = restNotRun || session == null;
    }
    opened.complete(false);
    endListeners.forEach(Runnable::run);
    pending
        .values()
        .forEach(
            request ->
                request.answer.completeExceptionally(
                    notRun ? PeerException.notRun() : PeerException.lost()));
  }
}
