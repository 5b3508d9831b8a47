package dev.baton.mcp;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.HashMultimap;
import com.google.common.collect.Maps;
import com.google.common.collect.Multimaps;
import com.google.common.collect.SetMultimap;
import dev.baton.cluster.Member;
import dev.baton.cluster.Peers;
import dev.baton.cluster.Topic;
import dev.baton.protocol.AgentId;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;

/**
 * Tracks requests in flight, so that {@code notifications/cancelled} can cancel them. Clients that
 * share a token may use the same request ids, so the key includes the session id.
 */
final class Cancellations {
  private record Key(AgentId agentId, String session, boolean standalone, String id) {
    static Key of(McpRequest post, JsonNode id) {
      return new Key(post.agent().id(), post.session(), post.isStandalone(), id.toString());
    }
  }

  private static final Topic<Key, Integer> COUNT =
      new Topic<>("request.count", Key.class, Integer.class, Duration.ofSeconds(1));
  private static final Topic<Key, Boolean> CANCEL =
      new Topic<>("request.cancel", Key.class, Boolean.class, Duration.ofSeconds(1));

  private final Peers peers;
  private final SetMultimap<Key, CompletableFuture<Void>> inFlight =
      Multimaps.synchronizedSetMultimap(HashMultimap.create());

  Cancellations(Peers peers) {
    this.peers = peers;
    peers.serve(COUNT, (key, exchange) -> completedFuture(matchesOf(key).size()));
    peers.serve(CANCEL, (key, exchange) -> completedFuture(cancelIfOnlyMatch(key)));
  }

  /** {@code handler} gets two futures: for a cancellation, and for the response's delivery. */
  <T> CompletableFuture<T> track(
      McpRequest post,
      JsonNode request,
      BiFunction<CompletableFuture<Void>, CompletableFuture<Void>, CompletableFuture<T>> handler) {
    var key = Key.of(post, request.path("id"));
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
        .apply(cancelled, delivered)
        .whenComplete((response, error) -> inFlight.remove(key, cancelled));
  }

  /**
   * Without a session id, a cancellation can match several clients' requests. It then cancels none,
   * as MCP allows; the client can still cancel by disconnecting.
   */
  void cancel(McpRequest post, JsonNode cancellation) {
    var key = Key.of(post, cancellation.path("params").path("requestId"));
    if (!key.session.isEmpty() && cancelIfOnlyMatch(key)) {
      return;
    }
    var unused =
        peers
            .askAll(COUNT, key)
            .thenAccept(
                counts -> {
                  Set<Member> others = Maps.filterValues(counts, count -> count > 0).keySet();
                  if (others.isEmpty()) {
                    cancelIfOnlyMatch(key);
                  } else if (others.size() == 1 && matchesOf(key).isEmpty()) {
                    var unusedAnswer = peers.ask(others.iterator().next(), CANCEL, key);
                  }
                });
  }

  private List<CompletableFuture<Void>> matchesOf(Key key) {
    synchronized (inFlight) {
      return List.copyOf(inFlight.get(key));
    }
  }

  private boolean cancelIfOnlyMatch(Key key) {
    List<CompletableFuture<Void>> matches = matchesOf(key);
    return matches.size() == 1 && matches.get(0).complete(null);
  }
}
