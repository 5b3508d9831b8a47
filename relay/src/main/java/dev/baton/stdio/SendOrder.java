package dev.baton.stdio;

import static java.util.concurrent.CompletableFuture.completedFuture;

import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Keeps the client's order for each page. Every line travels on a connection of its own, so a
 * page's next call is sent only once the relay has queued the one before it.
 */
final class SendOrder {
  private final Map<String, CompletableFuture<?>> last = new ConcurrentHashMap<>();

  /**
   * Completes when {@code line} may be sent. Called in the client's order.
   *
   * @param queued completes once the relay has the line, or never will
   */
  CompletableFuture<?> enqueue(JsonRpcLine line, CompletableFuture<?> queued) {
    CompletableFuture<?> turn =
        CompletableFuture.allOf(
            line.pageIds().stream()
                .map(page -> last.getOrDefault(page, completedFuture(null)))
                .toArray(CompletableFuture[]::new));
    CompletableFuture<?> passed = CompletableFuture.allOf(turn, queued);
    for (String page : line.pageIds()) {
      last.put(page, passed);
      var unused = passed.thenRun(() -> last.remove(page, passed));
    }
    return turn;
  }
}
