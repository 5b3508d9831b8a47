package dev.baton.cluster;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedFuture;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.Iterables;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Makes {@link SharedMap}s, and copies their entries between the relays. */
public final class SharedMaps {
  private record Change(String map, String key, JsonNode value) {}

  private record Snapshot(List<Change> entries) {}

  private static final Topic<Change, Boolean> CHANGE =
      new Topic<>("map.change", Change.class, Boolean.class, Duration.ofMillis(500));
  private static final Topic<Boolean, Snapshot> SNAPSHOT =
      new Topic<>("map.snapshot", Boolean.class, Snapshot.class, Duration.ofSeconds(5));

  private final Members members;
  private final Peers peers;
  private final Map<String, SharedMap<?>> maps = new ConcurrentHashMap<>();

  /** By map and key, the latest change that is on its way. The next one waits for it. */
  private final Map<List<String>, CompletableFuture<?>> copying = new ConcurrentHashMap<>();

  SharedMaps(Members members, Peers peers) {
    this.members = members;
    this.peers = peers;
    peers.serve(CHANGE, (change, exchange) -> completedFuture(apply(change, true)));
    peers.serve(SNAPSHOT, (all, exchange) -> completedFuture(snapshot()));
    members.onRejoined(() -> peers.threads().execute(() -> copyFromPeer(true)));
  }

  /** An entry expires {@code ttl} after its last use on a relay. */
  public <V> SharedMap<V> create(String name, Class<V> type, int maxSize, Duration ttl) {
    var map =
        new SharedMap<V>(
            type,
            CacheBuilder.newBuilder()
                .maximumSize(maxSize)
                .expireAfterAccess(ttl)
                .<String, V>build()
                .asMap(),
            (key, value) -> send(name, key, value));
    maps.put(name, map);
    return map;
  }

  private void send(String map, String key, @Nullable Object value) {
    if (members.isAlone()) {
      return;
    }
    var copied = new CompletableFuture<Boolean>();
    List<String> entry = List.of(map, key);
    CompletableFuture<?> previous =
        requireNonNullElse(copying.put(entry, copied), completedFuture(true));
    var unused =
        previous
            .thenCompose(before -> peers.askAll(CHANGE, changeOf(map, key, value)))
            .whenComplete(
                (answers, error) -> {
                  copying.remove(entry, copied);
                  copied.complete(true);
                });
  }

  private static Change changeOf(String map, String key, @Nullable Object value) {
    return new Change(map, key, PeerFrame.JSON.valueToTree(value));
  }

  /** Completes once every relay that answers has the changes made so far. Never fails. */
  public CompletableFuture<Void> whenCopied() {
    return CompletableFuture.allOf(copying.values().toArray(CompletableFuture<?>[]::new));
  }

  private boolean apply(Change change, boolean replace) {
    SharedMap<?> map = maps.get(change.map);
    if (map != null) {
      map.apply(change.key, change.value, replace);
    }
    return map != null;
  }

  private Snapshot snapshot() {
    var all = new ArrayList<Change>();
    maps.forEach(
        (name, map) -> map.entries().forEach((key, value) -> all.add(changeOf(name, key, value))));
    return new Snapshot(all);
  }

  /**
   * Fills the maps from the oldest relay that answers. Entries that are here stay, unless {@code
   * replace}.
   */
  void copyFromPeer(boolean replace) {
    for (Member relay : Iterables.filter(members.others(), Member::serving)) {
      Snapshot snapshot = peers.ask(relay, SNAPSHOT, true).exceptionally(error -> null).join();
      if (snapshot != null) {
        snapshot.entries.forEach(entry -> apply(entry, replace));
        return;
      }
    }
  }
}
