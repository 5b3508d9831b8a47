package dev.baton.audit;

import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Limits the entries that a flood of repeated events can write. In each window, an event gets one
 * entry when it first occurs and one that counts its repeats. Unauthenticated events beyond {@link
 * #MAX_UNAUTHENTICATED} distinct ones are counted under the actor "others".
 */
final class RepeatCounter {
  static final Duration WINDOW = Duration.ofMinutes(10);
  static final int MAX_UNAUTHENTICATED = 10;
  private static final Actor OTHERS = Actor.unauthenticated("others");

  private final Map<AuditEvent, Long> counts = new HashMap<>();
  private int unauthenticatedCount;
  private Instant windowEnd = Instant.MIN;

  /** True if the event needs an entry now. Otherwise it has been counted. */
  synchronized boolean countAndCheckFirst(AuditEvent event, Instant now) {
    if (counts.isEmpty()) {
      windowEnd = now.plus(WINDOW);
    }
    if (counts.computeIfPresent(event, (same, count) -> count + 1) != null) {
      return false;
    }
    if (event.actor().kind() == Actor.Kind.STRANGER
        && ++unauthenticatedCount > MAX_UNAUTHENTICATED) {
      counts.merge(
          AuditEvent.of(OTHERS, event.action()).withOutcome(event.outcome()), 1L, Long::sum);
      return false;
    }
    counts.put(event, 0L);
    return true;
  }

  /** Removes and returns the repeat counts if the window has ended. */
  synchronized List<AuditEntry> takeDue(Instant now) {
    return now.isBefore(windowEnd) ? List.of() : takeAll(now);
  }

  synchronized List<AuditEntry> takeAll(Instant now) {
    List<AuditEntry> entries =
        counts.entrySet().stream()
            .filter(counted -> counted.getValue() > 0)
            .map(counted -> new AuditEntry(0, now, counted.getKey(), counted.getValue()))
            .toList();
    counts.clear();
    unauthenticatedCount = 0;
    return entries;
  }
}
