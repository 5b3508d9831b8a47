package dev.baton.audit;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.time.Duration;
import java.time.Instant;

/** Limits how many of an actor's refused calls get their own audit entry each minute. */
final class RefusalQuota {
  static final int MAX_PER_MINUTE = 120;

  private final Multiset<Actor> taken = HashMultiset.create();
  private Instant minuteEnd = Instant.MIN;

  synchronized boolean tryAcquire(Actor actor, Instant now) {
    if (!now.isBefore(minuteEnd)) {
      taken.clear();
      minuteEnd = now.plus(Duration.ofMinutes(1));
    }
    return taken.add(actor, 1) < MAX_PER_MINUTE;
  }
}
