package dev.baton.stdio;

import static java.util.concurrent.CompletableFuture.completedFuture;

import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Keeps the client's order of calls for each page. Each line is sent on its own connection, so a
 * page's next call is sent only once the relay has queued the previous one.
 */
final class SendOrder {
  private final Map<String, CompletableFuture<?>> lastByPage = new ConcurrentHashMap<>();

  /**
   * Completes when {@code line} may be sent. Called in the client's order.
   *
   * @param queued completes once the relay has the line, or never will
   */
  CompletableFuture<?> enqueue(JsonRpcLine line, CompletableFuture<?> queued) {
    CompletableFuture<?> ready =
        CompletableFuture.allOf(
            line.pageIds().stream()
                .map(page -> lastByPage.getOrDefault(page, completedFuture(null)))
                .toArray(CompletableFuture[]::new));
    CompletableFuture<?> released = CompletableFuture.allOf(ready, queued);
    for (String page : line.pageIds()) {
      lastByPage.put(page, released);
      var unused = released.thenRun(() -> lastByPage.remove(page, released));
    }
    return ready;
  }
}
