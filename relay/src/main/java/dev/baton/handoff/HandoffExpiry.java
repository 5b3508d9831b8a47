package dev.baton.handoff;

import dev.baton.protocol.HandoffMove;
import dev.baton.protocol.HandoffState;
import dev.baton.store.Database;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Expires the handoffs that an offline browser cannot. */
public final class HandoffExpiry {
  /** Longer than the extension's slowest way back, an alarm every 30 s. */
  private static final Duration GRACE_AFTER_START = Duration.ofSeconds(45);

  /**
   * An opened handoff can stay past its time, so a sweep looks again at only this many, in turn.
   */
  static final int RECHECK_LIMIT = 50;

  private final Database database;
  private final HandoffStore store;
  private final HandoffEndings endings;
  private final HandoffStatuses statuses;
  private final Clock clock;
  private final long startedAt;
  private long sweptAt;
  private @Nullable Handoff lastRechecked;

  public HandoffExpiry(
      Database database,
      HandoffStore store,
      HandoffEndings endings,
      HandoffStatuses statuses,
      Clock clock) {
    this.database = database;
    this.store = store;
    this.endings = endings;
    this.statuses = statuses;
    this.clock = clock;
    this.startedAt = clock.millis();
    this.sweptAt = startedAt;
  }

  /** Looks at those that have fallen due since the last sweep, and at a few of the earlier ones. */
  public synchronized void sweep() {
    long now = clock.millis();
    expireEligible(store.dueBetween(sweptAt, now));
    sweptAt = now;
    List<Handoff> revisited = store.overdue(lastRechecked, RECHECK_LIMIT);
    lastRechecked = revisited.size() < RECHECK_LIMIT ? null : revisited.get(RECHECK_LIMIT - 1);
    expireEligible(revisited);
  }

  private void expireEligible(List<Handoff> overdue) {
    for (Handoff candidate : overdue) {
      if (mayExpire(candidate)) {
        database.atomically(() -> expire(store.get(candidate.id())));
      }
    }
  }

  private void expire(Handoff handoff) {
    if (mayExpire(handoff)) {
      if (handoff.state() == HandoffState.OPENED) {
        store.move(handoff.id(), HandoffMove.LOSE);
      }
      endings.end(handoff.id(), HandoffMove.EXPIRE);
    }
  }

  private boolean mayExpire(Handoff handoff) {
    return statuses.of(handoff).stage() == HandoffStatus.Stage.OVERDUE
        && (!handoff.delivered() || clock.millis() >= startedAt + GRACE_AFTER_START.toMillis());
  }
}
