package dev.baton.notify;

import dev.baton.handoff.Handoff;
import java.time.Duration;
import java.util.List;
import java.util.stream.LongStream;

/** When a handoff's messages are sent: the retries of each, and the one reminder. */
final class RetrySchedule {
  private static final Duration MAX_REMINDER_DELAY = Duration.ofMinutes(10);
  private static final List<Duration> RETRY_DELAYS =
      List.of(
          Duration.ofSeconds(1),
          Duration.ofSeconds(5),
          Duration.ofSeconds(25),
          Duration.ofMinutes(2));

  private RetrySchedule() {}

  /**
   * When to remind a person who is first notified at {@code now}. A prepared handoff has less than
   * its full ttl left.
   */
  static long reminderTime(Handoff handoff, long now) {
    return now
        + LongStream.of(
                MAX_REMINDER_DELAY.toMillis(), handoff.ttlMs() / 2, (handoff.expiresAt() - now) / 2)
            .min()
            .orElseThrow();
  }

  /** The updated entry after a delivery attempt. */
  static OutboxStore.Entry afterAttempt(
      OutboxStore.Entry entry, Delivery delivery, Handoff handoff, long now) {
    boolean retry =
        delivery.result() == Delivery.Result.UNAVAILABLE && entry.retries() < RETRY_DELAYS.size();
    Long dueAt = null;
    if (retry) {
      dueAt =
          now
              + Math.max(
                  RETRY_DELAYS.get(entry.retries()).toMillis(), delivery.retryAfter().toMillis());
    } else if (!entry.reminder()) {
      // A notice that came late is not followed by its reminder at once.
      long latest = reminderTime(handoff, now);
      dueAt = entry.remindAt() > now ? Math.min(entry.remindAt(), latest) : latest;
    }
    return new OutboxStore.Entry(
        entry.id(),
        entry.reminder() || !retry,
        dueAt,
        entry.remindAt(),
        retry ? entry.retries() + 1 : 0,
        entry.delivered() || !delivery.failed(),
        delivery.failed() ? delivery.summary() : null);
  }

  /** The entry of a message that is postponed without an attempt. */
  static OutboxStore.Entry postpone(OutboxStore.Entry entry, long until, String why) {
    return new OutboxStore.Entry(
        entry.id(),
        entry.reminder(),
        until,
        entry.remindAt(),
        entry.retries(),
        entry.delivered(),
        why);
  }
}
