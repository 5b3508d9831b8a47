package dev.baton.handoff;

import dev.baton.cluster.Cluster;
import dev.baton.cluster.Members;
import dev.baton.protocol.HandoffMove;
import dev.baton.protocol.HandoffState;
import dev.baton.store.Database;
import dev.baton.store.StoreException;
import java.time.Clock;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Expires the overdue handoffs of offline browsers. An online browser expires its own. */
public final class HandoffExpiry {
  /**
   * Opened handoffs can stay overdue for long, so each sweep rechecks only this many, in rotation.
   */
  static final int RECHECK_LIMIT = 50;

  private final Database database;
  private final HandoffStore store;
  private final HandoffEndings endings;
  private final HandoffStatuses statuses;
  private final Clock clock;
  private final Members members;
  private final ReconnectGrace grace;
  private long sweptAt;
  private @Nullable Handoff lastRechecked;

  public HandoffExpiry(
      Database database,
      Cluster cluster,
      HandoffStore store,
      HandoffEndings endings,
      HandoffStatuses statuses,
      Clock clock) {
    this.database = database;
    this.store = store;
    this.endings = endings;
    this.statuses = statuses;
    this.clock = clock;
    this.members = cluster.members();
    this.grace = new ReconnectGrace(statuses.browsers(), clock);
    this.sweptAt = clock.millis();
    cluster.signals().onReconnect(grace::onOutage);
  }

  /** Checks the handoffs that became due since the last sweep, and a batch of the earlier ones. */
  public synchronized void sweep() {
    long now = clock.millis();
    if (database.fault().orElse(null) == StoreException.Fault.UNREACHABLE) {
      grace.onOutage();
      return;
    }
    if (!members.isLeader()) {
      grace.skipUpdate();
      return;
    }
    grace.update();
    expireEligible(store.dueBetween(sweptAt, now));
    sweptAt = now;
    List<Handoff> rechecked = store.overdue(lastRechecked, RECHECK_LIMIT);
    lastRechecked = rechecked.size() < RECHECK_LIMIT ? null : rechecked.get(RECHECK_LIMIT - 1);
    expireEligible(rechecked);
  }

  private void expireEligible(List<Handoff> overdue) {
    for (Handoff candidate : overdue) {
      if (mayExpire(candidate)) {
        database.atomicallyOn(candidate.browserId(), () -> expire(store.get(candidate.id())));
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
    return statuses.of(handoff).stage() == HandoffStatus.Stage.OVERDUE && !grace.protects(handoff);
  }
}
