package dev.baton.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.HashMultimap;
import com.google.common.collect.Multimaps;
import com.google.common.collect.SetMultimap;
import dev.baton.protocol.AgentId;
import dev.baton.tools.CallerContext;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/**
 * Tracks requests in flight, so that {@code notifications/cancelled} can cancel them. Clients that
 * share a token may use the same request ids, so the key includes the session id.
 */
final class Cancellations {
  private record Key(AgentId agentId, String session, boolean standalone, JsonNode id) {
    Key(McpRequest post, JsonNode id) {
      this(post.agent().id(), post.session(), post.isStandalone(), id);
    }
  }

  private final SetMultimap<Key, CompletableFuture<Void>> inFlight =
      Multimaps.synchronizedSetMultimap(HashMultimap.create());

  <T> CompletableFuture<T> track(
      McpRequest post, JsonNode request, Function<CallerContext, CompletableFuture<T>> handler) {
    var key = new Key(post, request.path("id"));
    var cancelled = new CompletableFuture<Void>();
    var unused = post.writer().disconnected.thenAccept(cancelled::complete);
    var delivered = new CompletableFuture<Void>();
    var unusedToo =
        post.writer()
            .sent
            .thenRun(
                () -> {
                  if (!cancelled.isDone()) {
                    delivered.complete(null);
                  }
                });
    inFlight.put(key, cancelled);
    return handler
        .apply(new CallerContext(post.agent(), post.sendTime(), cancelled, delivered))
        .whenComplete((response, error) -> inFlight.remove(key, cancelled));
  }

  /**
   * Without a session id, a cancellation can match several clients' requests. It then cancels none,
   * as MCP allows; the client can still cancel by disconnecting.
   */
  void cancel(McpRequest post, JsonNode cancellation) {
    List<CompletableFuture<Void>> matches;
    synchronized (inFlight) {
      matches =
          List.copyOf(inFlight.get(new Key(post, cancellation.path("params").path("requestId"))));
    }
    if (matches.size() == 1) {
      matches.get(0).complete(null);
    }
  }
}
