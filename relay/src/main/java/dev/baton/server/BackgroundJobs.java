package dev.baton.server;

import dev.baton.access.AccessStores;
import dev.baton.monitoring.Health;
import dev.baton.time.Scheduler;
import java.time.Duration;

/** Schedules the relay's periodic jobs. */
final class BackgroundJobs {
  private static final Duration ACCESS_POLL_INTERVAL = Duration.ofMillis(200);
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
      Scheduler scheduler,
      AccessStores access,
      Services services,
      Health health,
      Settings settings) {
    access.changes().notifyPending();
    scheduler.runEvery(ACCESS_POLL_INTERVAL, access.changes()::notifyPending);
    scheduler.runEvery(ACCESS_POLL_INTERVAL, services.browserRequests::serveNew);
    scheduler.runEvery(EXPIRY_INTERVAL, services.managed::sweep);
    scheduler.runEvery(HEALTH_CHECK_INTERVAL, health::check);
    scheduler.runEvery(EXPIRY_INTERVAL, services.expiry::sweep);
    scheduler.runEvery(DELIVERY_INTERVAL, services.notifications::sendDue);
    scheduler.runEvery(CATCH_UP_INTERVAL, services.notifications::catchUp);
    scheduler.runEvery(
        CLEAN_UP_INTERVAL,
        () -> {
          long now = scheduler.now();
          services.fileStore.removeExpired();
          services.handoffs.store().deleteBefore(now - settings.handoffRetention.toMillis());
          services.envelopes.deleteBefore(now - settings.envelopeRetention.toMillis());
          services.pages.deleteBefore(now - HISTORY_RETENTION.toMillis());
          access.pairings().deleteBefore(now - HISTORY_RETENTION.toMillis());
        });
  }
}
