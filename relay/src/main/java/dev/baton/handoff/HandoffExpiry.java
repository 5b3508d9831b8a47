package dev.baton.handoff;

import dev.baton.access.Access;
import dev.baton.connection.Switchboard;
import dev.baton.protocol.HandoffMove;
import dev.baton.protocol.HandoffState;
import dev.baton.store.Database;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Expires the handoffs that an offline browser cannot. */
public final class HandoffExpiry {
  private static final Duration LONG_OFFLINE = Duration.ofDays(1);

  /** Longer than the extension's slowest way back, an alarm every 30 s. */
  private static final Duration GRACE_AFTER_START = Duration.ofSeconds(45);

  /** An overdue handoff can stay for a day, so a sweep looks again at only this many, in turn. */
  static final int REVISITED = 50;

  private final Database database;
  private final Access access;
  private final HandoffStore store;
  private final HandoffEndings endings;
  private final Switchboard switchboard;
  private final Clock clock;
  private final long startedAt;
  private long sweptAt;
  private @Nullable Handoff lastRevisited;

  public HandoffExpiry(
      Database database,
      Access access,
      HandoffStore store,
      HandoffEndings endings,
      Switchboard switchboard,
      Clock clock) {
    this.database = database;
    this.access = access;
    this.store = store;
    this.endings = endings;
    this.switchboard = switchboard;
    this.clock = clock;
    this.startedAt = clock.millis();
    this.sweptAt = startedAt;
  }

  /** Looks at those that have fallen due since the last sweep, and at a few of the earlier ones. */
  public synchronized void sweep() {
    long now = clock.millis();
    consider(store.dueBetween(sweptAt, now));
    sweptAt = now;
    List<Handoff> revisited = store.overdue(lastRevisited, REVISITED);
    lastRevisited = revisited.size() < REVISITED ? null : revisited.get(REVISITED - 1);
    consider(revisited);
  }

  private void consider(List<Handoff> overdue) {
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
    long now = clock.millis();
    if (switchboard.isOnline(handoff.browserId())
        || now < handoff.expiresAt()
        || (handoff.delivered() && now < startedAt + GRACE_AFTER_START.toMillis())) {
      return false;
    }
    if (handoff.pageId() == null
        && store.unfinished(handoff.identityId()).stream()
            .noneMatch(other -> other.state() == HandoffState.OPENED)) {
      return true;
    }
    Long offlineSince = access.browsers().get(handoff.browserId()).offlineSince();
    return offlineSince != null && now - offlineSince >= LONG_OFFLINE.toMillis();
  }
}
