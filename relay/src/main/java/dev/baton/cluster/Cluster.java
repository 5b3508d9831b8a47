package dev.baton.cluster;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.baton.store.Database;
import dev.baton.store.Signal;
import dev.baton.store.Signals;
import java.time.Clock;
import java.time.Duration;

/** This relay's part in the relays that share its database. */
public record Cluster(Members members, Leases leases, Peers peers, SharedMaps maps, Signals signals)
    implements AutoCloseable {
  /** Tells a relay that its lease has lapsed, since it may be cut off from the database. */
  private static final Topic<Boolean, Boolean> LAPSED =
      new Topic<>("lapsed", Boolean.class, Boolean.class, Duration.ofMillis(500));

  /**
   * Registers this relay. Call {@link #start} once every listener is set, and {@link
   * Members#markServing} once it answers requests.
   *
   * @param url where the other relays reach this one
   * @param folderId the id of its data folder
   */
  public static Cluster join(Database database, String url, String folderId, Clock clock) {
    var members = new Members(database, url, folderId, clock);
    var peers = new Peers(members);
    peers.serve(
        LAPSED,
        (lapsed, exchange) -> {
          members.giveUpWork();
          return completedFuture(true);
        });
    return new Cluster(
        members,
        new Leases(database, members),
        peers,
        new SharedMaps(members, peers),
        new Signals());
  }

  public void start(Database database) {
    if (database.isShared()) {
      members.startRenewing(
          lapsed -> peers.ask(lapsed, LAPSED, true).exceptionally(unanswered -> false).join());
      signals.listen(Signal.RELAYS_CHANGED, none -> members.refresh());
      signals.onReconnect(members::refresh);
      database.watch(signals);
      maps.copyFromPeer(false);
    }
  }

  @Override
  public void close() {
    try {
      peers.close();
    } finally {
      members.leave();
    }
  }
}
