package dev.baton.server;

import dev.baton.access.AccessStores;
import dev.baton.cluster.Cluster;
import dev.baton.cluster.Members;
import dev.baton.monitoring.Health;
import dev.baton.store.Signal;
import dev.baton.store.StoreException;
import dev.baton.time.Scheduler;
import java.time.Duration;
import java.util.function.BiConsumer;

/**
 * Schedules the relay's periodic jobs, on a thread that fires no deadlines. Those that concern all
 * relays run on the leader.
 */
final class BackgroundJobs {
  private static final Duration ACCESS_POLL_INTERVAL = Duration.ofMillis(200);

  /** With a shared database, a signal comes first, and the poll only catches up. */
  private static final Duration SHARED_POLL_INTERVAL = Duration.ofSeconds(1);

  private static final Duration EXPIRY_INTERVAL = Duration.ofMillis(500);
  private static final Duration DELIVERY_INTERVAL = Duration.ofMillis(250);
  private static final Duration CATCH_UP_INTERVAL = Duration.ofSeconds(1);
  private static final Duration HEALTH_CHECK_INTERVAL = Duration.ofSeconds(1);
  private static final Duration CLEAN_UP_INTERVAL = Duration.ofSeconds(5);

  /**
   * How long a closed page and a used pairing link are kept, to distinguish them from unknown ones.
   */
  private static final Duration HISTORY_RETENTION = Duration.ofDays(7);

  private BackgroundJobs() {}

  /** Changes of access that were made while no relay ran take effect before this returns. */
  static void schedule(
      Scheduler jobs,
      Cluster cluster,
      AccessStores access,
      Services services,
      Health health,
      Settings settings) {
    Members members = cluster.members();
    access.changes().startFromNow();
    services.handoffs.endings().cancelAllWithoutAccess();
    cluster.signals().listen(Signal.ACCESS_CHANGED, none -> access.changes().notifyPending());
    BiConsumer<Duration, Runnable> every =
        (period, job) -> jobs.runEvery(period, () -> runQuietly(job));
    Duration pollInterval = members.isShared() ? SHARED_POLL_INTERVAL : ACCESS_POLL_INTERVAL;
    every.accept(pollInterval, access.changes()::notifyPending);
    every.accept(pollInterval, services.browserRequests::serveNew);
    every.accept(EXPIRY_INTERVAL, services.managed::sweep);
    every.accept(HEALTH_CHECK_INTERVAL, health::check);
    every.accept(CATCH_UP_INTERVAL, services.connections::retryFailedWrites);
    every.accept(EXPIRY_INTERVAL, services.expiry::sweep);
    every.accept(DELIVERY_INTERVAL, onLeader(members, services.notifications::sendDue));
    every.accept(CATCH_UP_INTERVAL, onLeader(members, services.notifications::catchUp));
    every.accept(CLEAN_UP_INTERVAL, services.fileStore::removeExpired);
    every.accept(
        CLEAN_UP_INTERVAL,
        onLeader(
            members,
            () -> {
              long now = jobs.now();
              services.handoffs.store().deleteBefore(now - settings.handoffRetention.toMillis());
              services.envelopes.deleteBefore(now - settings.envelopeRetention.toMillis());
              services.pages.deleteBefore(now - HISTORY_RETENTION.toMillis());
              access.pairings().deleteBefore(now - HISTORY_RETENTION.toMillis());
              access.changes().deleteOld();
            }));
  }

  private static Runnable onLeader(Members members, Runnable job) {
    return () -> {
      if (members.isLeader()) {
        job.run();
      }
    };
  }

  /** The health check logs once that the database is away. */
  private static void runQuietly(Runnable job) {
    try {
      job.run();
    } catch (StoreException e) {
      if (StoreException.Fault.findIn(e).orElse(null) != StoreException.Fault.UNREACHABLE) {
        throw e;
      }
    }
  }
}
