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
 * The requests in flight, for {@code notifications/cancelled} to find. Clients that share a token
 * number their requests alike, so the session id tells them apart.
 */
final class Cancellations {
  private record Key(AgentId agentId, String session, boolean modern, JsonNode id) {
    Key(McpRequest post, JsonNode id) {
      this(post.agent().id(), post.session(), post.isStandalone(), id);
    }
  }

  private final SetMultimap<Key, CompletableFuture<Void>> inFlight =
      Multimaps.synchronizedSetMultimap(HashMultimap.create());

  <T> CompletableFuture<T> track(
      McpRequest post, JsonNode request, Function<CallerContext, CompletableFuture<T>> answer) {
    var key = new Key(post, request.path("id"));
    var cutOff = new CompletableFuture<Void>();
    var unused = post.writer().disconnected.thenAccept(cutOff::complete);
    var delivered = new CompletableFuture<Void>();
    var unusedToo =
        post.writer()
            .sent
            .thenRun(
                () -> {
                  if (!cutOff.isDone()) {
                    delivered.complete(null);
                  }
                });
    inFlight.put(key, cutOff);
    return answer
        .apply(new CallerContext(post.agent(), post.sendTime(), cutOff, delivered))
        .whenComplete((response, error) -> inFlight.remove(key, cutOff));
  }

  /**
   * Without a session id it can fit several clients' requests. It then stops none, as MCP allows;
   * the client that meant it can still hang up.
   */
  void cancel(McpRequest post, JsonNode cancellation) {
    List<CompletableFuture<Void>> meant;
    synchronized (inFlight) {
      meant =
          List.copyOf(inFlight.get(new Key(post, cancellation.path("params").path("requestId"))));
    }
    if (meant.size() == 1) {
      meant.get(0).complete(null);
    }
  }
}
