package dev.baton.server;

import dev.baton.access.AccessStores;
import dev.baton.monitoring.Health;
import dev.baton.time.Scheduler;
import java.time.Duration;

/** What a running relay does again and again, unasked. */
final class BackgroundJobs {
  private static final Duration ACCESS_POLL = Duration.ofMillis(200);
  private static final Duration EXPIRY_SWEEP = Duration.ofMillis(500);
  private static final Duration DELIVERY_SWEEP = Duration.ofMillis(250);
  private static final Duration DELIVERY_CATCH_UP = Duration.ofSeconds(1);
  private static final Duration HEALTH_CHECK = Duration.ofSeconds(1);
  private static final Duration CLEAN_UP = Duration.ofSeconds(5);

  /** How long a closed page and a spent pairing link are told apart from unknown ones. */
  private static final Duration MEMORY = Duration.ofDays(7);

  private BackgroundJobs() {}

  /** Changes of access that were made while no relay ran take effect before this returns. */
  static void schedule(
      Scheduler scheduler,
      AccessStores access,
      Services services,
      Health health,
      Settings settings) {
    access.changes().notifyPending();
    scheduler.runEvery(ACCESS_POLL, access.changes()::notifyPending);
    scheduler.runEvery(HEALTH_CHECK, health::check);
    scheduler.runEvery(EXPIRY_SWEEP, services.expiry::sweep);
    scheduler.runEvery(DELIVERY_SWEEP, services.notifications::sendDue);
    scheduler.runEvery(DELIVERY_CATCH_UP, services.notifications::catchUp);
    scheduler.runEvery(
        CLEAN_UP,
        () -> {
          long now = scheduler.now();
          services.fileStore.removeExpired();
          services.handoffs.store().deleteBefore(now - settings.handoffRetention.toMillis());
          services.envelopes.deleteBefore(now - settings.envelopeRetention.toMillis());
          services.pages.deleteBefore(now - MEMORY.toMillis());
          access.pairings().deleteBefore(now - MEMORY.toMillis());
        });
  }
}
