package dev.baton.tools;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.delayedExecutor;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import com.google.common.collect.EvictingQueue;
import dev.baton.cluster.Cluster;
import dev.baton.cluster.Member;
import dev.baton.cluster.Topic;
import dev.baton.protocol.AgentId;
import java.time.Duration;
import java.util.List;
import java.util.NavigableMap;
import java.util.Queue;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Restores the order of requests that a client sent together on separate connections, which threads
 * and relays may pick up in any order. Most clients use increasing request ids, so a page call
 * whose id skips a few numbers waits briefly for the missing requests, unless other relays have
 * them. No other request waits.
 */
final class CallOrder {
  private static final long GAP_TIMEOUT_MS = 250;

  /** A missing request may still be on its way to another relay when that one is first asked. */
  private static final long ASK_AGAIN_MS = 30;

  private static final int MAX_GAP = 32;

  /** After this many timeouts in a row, the client is assumed to skip ids, and no request waits. */
  private static final int MAX_GAP_TIMEOUTS = 2;

  /** After this many requests in a row without a gap, requests wait again. */
  private static final int TRUSTED_RUN = 20;

  /** Calls that waited for their browser all arrive within this time once it has connected. */
  private static final long GATHER_MS = 100;

  private static final int MAX_CLIENTS = 10_000;

  private record Client(AgentId agentId, int series) {}

  private record Numbers(List<Integer> latest) {}

  private static final Topic<Client, Numbers> RECEIVED =
      new Topic<>("call.numbers", Client.class, Numbers.class, Duration.ofMillis(GAP_TIMEOUT_MS));

  private final Cluster cluster;
  private final LoadingCache<Client, Series> clients =
      CacheBuilder.newBuilder().maximumSize(MAX_CLIENTS).build(CacheLoader.from(Series::new));

  CallOrder(Cluster cluster) {
    this.cluster = cluster;
    cluster
        .peers()
        .serve(
            RECEIVED,
            (client, exchange) -> completedFuture(clients.getUnchecked(client).listReceived()));
  }

  /** Records a request that is no tool call. */
  void pass(AgentId agentId, CallNumber call) {
    var client = new Client(agentId, call.series());
    Series series = clients.getUnchecked(client);
    var reached = new CompletableFuture<Void>();
    series.add(call.number(), () -> reached.complete(null));
    skipThoseElsewhere(client, series, reached);
  }

  <T> CompletableFuture<T> runInOrder(
      AgentId agentId, @Nullable CallNumber call, Supplier<CompletableFuture<T>> handler) {
    if (call == null) {
      return handler.get();
    }
    if (!call.mayWait()) {
      pass(agentId, call);
      return handler.get();
    }
    var client = new Client(agentId, call.series());
    Series series = clients.getUnchecked(client);
    var start = new CompletableFuture<Void>();
    CompletableFuture<T> answered = start.thenCompose(now -> handler.get());
    if (call.hasWaited()) {
      series.gather(call.number());
    }
    series.add(call.number(), () -> start.complete(null));
    skipThoseElsewhere(client, series, start);
    return answered;
  }

  private void skipThoseElsewhere(Client client, Series series, Future<?> start) {
    if (!start.isDone() && !cluster.members().isAlone()) {
      for (Member relay : cluster.members().others()) {
        var unused = cluster.peers().ask(relay, RECEIVED, client).thenAccept(series::skip);
      }
      delayedExecutor(ASK_AGAIN_MS, MILLISECONDS)
          .execute(() -> skipThoseElsewhere(client, series, start));
    }
  }

  /** One client's requests. They start under the lock, and starting does not wait for a browser. */
  private static final class Series {
    private final NavigableMap<Integer, Runnable> waiting = new TreeMap<>();
    private final Queue<Integer> received = EvictingQueue.create(MAX_GAP);
    private int next = -1;
    private int gapTimeouts;
    private int inSequence;
    private boolean gathering;

    /** A relay that a browser has just moved to does not know which number comes first. */
    synchronized void gather(int number) {
      if (!gathering && number != next) {
        gathering = true;
        delayedExecutor(GATHER_MS, MILLISECONDS).execute(this::endGathering);
      }
    }

    private synchronized void endGathering() {
      gathering = false;
      while (!waiting.isEmpty()) {
        next = waiting.firstKey() + 1;
        waiting.pollFirstEntry().getValue().run();
      }
    }

    synchronized void add(int number, Runnable start) {
      received.add(number);
      if (gathering && waiting.putIfAbsent(number, start) == null) {
        return;
      }
      inSequence = number == next ? inSequence + 1 : 0;
      boolean skips =
          next >= 0
              && number > next
              && number - next <= MAX_GAP
              && gapTimeouts < MAX_GAP_TIMEOUTS
              && !waiting.containsKey(number);
      if (skips) {
        waiting.put(number, start);
        delayedExecutor(GAP_TIMEOUT_MS, MILLISECONDS).execute(() -> giveUpBefore(number));
        return;
      }
      if ((number == next && !waiting.isEmpty()) || inSequence >= TRUSTED_RUN) {
        gapTimeouts = 0;
      }
      start.run();
      continueAfter(number);
    }

    synchronized Numbers listReceived() {
      return new Numbers(List.copyOf(received));
    }

    synchronized void skip(Numbers elsewhere) {
      if (!waiting.isEmpty() && !gathering) {
        int last = waiting.lastKey();
        elsewhere.latest.stream()
            .filter(number -> number >= next && number < last)
            .forEach(number -> waiting.putIfAbsent(number, () -> {}));
        if (waiting.containsKey(next)) {
          gapTimeouts = 0;
        }
        continueAfter(next - 1);
      }
    }

    private synchronized void giveUpBefore(int number) {
      if (waiting.containsKey(number)) {
        gapTimeouts++;
        while (!waiting.isEmpty() && waiting.firstKey() <= number) {
          waiting.pollFirstEntry().getValue().run();
        }
        continueAfter(number);
      }
    }

    private void continueAfter(int number) {
      for (next = number + 1; waiting.containsKey(next); next++) {
        waiting.remove(next).run();
      }
    }
  }
}
