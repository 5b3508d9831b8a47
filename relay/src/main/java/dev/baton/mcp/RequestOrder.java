package dev.baton.mcp;

import static java.util.concurrent.CompletableFuture.delayedExecutor;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import dev.baton.protocol.AgentId;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Restores the order of requests that a client sent together on separate connections, which the
 * server's threads may pick up in any order. Most clients use increasing request ids, so a page
 * call whose id skips a few numbers waits briefly for the missing requests. No other request waits.
 */
final class RequestOrder {
  private static final Pattern NUMBERED = Pattern.compile("(|.*\\D)(\\d{1,9})");
  private static final long GAP_TIMEOUT_MS = 250;
  private static final int MAX_GAP = 32;

  /** After this many timeouts in a row, the client is assumed to skip ids, and no request waits. */
  private static final int MAX_GAP_TIMEOUTS = 2;

  private static final int MAX_CLIENTS = 10_000;

  /** {@code series} is a hash of the session and the ids' prefix, which can both be long. */
  private record Client(AgentId agentId, int series) {}

  private final LoadingCache<Client, Series> clients =
      CacheBuilder.newBuilder().maximumSize(MAX_CLIENTS).build(CacheLoader.from(Series::new));

  <T> CompletableFuture<T> runInOrder(
      McpRequest post, JsonNode request, Supplier<CompletableFuture<T>> handler) {
    Matcher id = NUMBERED.matcher(request.path("id").asText());
    if (!id.matches()) {
      return handler.get();
    }
    Series series =
        clients.getUnchecked(
            new Client(post.agent().id(), (post.session() + id.group(1)).hashCode()));
    int number = Integer.parseInt(id.group(2));
    if (post.isOrderedByClient() || !request.at("/params/arguments").has("page_id")) {
      series.add(number, () -> {});
      return handler.get();
    }
    var start = new CompletableFuture<Void>();
    CompletableFuture<T> answered = start.thenCompose(now -> handler.get());
    series.add(number, () -> start.complete(null));
    return answered;
  }

  /** One client's requests. They start under the lock, and starting does not wait for a browser. */
  private static final class Series {
    private final NavigableMap<Integer, Runnable> waiting = new TreeMap<>();
    private int next = -1;
    private int gapTimeouts;

    synchronized void add(int number, Runnable start) {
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
      if (number == next && !waiting.isEmpty()) {
        gapTimeouts = 0;
      }
      start.run();
      continueAfter(number);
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
