package dev.baton.handoff;

import dev.baton.access.BrowserStore;
import java.time.Clock;
import java.time.Duration;

/**
 * Keeps a handoff from expiring while its browser cannot report on it through no fault of its own:
 * the person may have pressed Done meanwhile.
 */
final class ReconnectGrace {
  /** Longer than the extension's slowest way to reconnect, an alarm every 30 s. */
  private static final long GRACE_MS = Duration.ofSeconds(45).toMillis();

  private static final long MAX_GRACE_MS = Duration.ofMinutes(10).toMillis();

  private final BrowserStore browsers;
  private final Clock clock;
  private final long startedAt;
  private volatile long outageSeenAt = Long.MIN_VALUE;
  private long expected;
  private long countedAt;
  private long changedAt;

  ReconnectGrace(BrowserStore browsers, Clock clock) {
    this.browsers = browsers;
    this.clock = clock;
    startedAt = clock.millis();
    countedAt = startedAt;
    changedAt = startedAt;
    expected = browsers.countExpected();
  }

  boolean protects(Handoff handoff) {
    long now = clock.millis();
    return now < outageSeenAt + GRACE_MS
        || (handoff.delivered()
            && (now < startedAt + GRACE_MS || browsers.get(handoff.browserId()).lostRelay()));
  }

  void onOutage() {
    outageSeenAt = clock.millis();
  }

  /** Browsers that lost their relay are expected back for as long as others of them keep coming. */
  void update() {
    long now = clock.millis();
    long count = browsers.countExpected();
    if (count != expected) {
      expected = count;
      changedAt = countedAt;
    }
    countedAt = now;
    if (count > 0) {
      boolean keepComing = now < Math.max(changedAt, outageSeenAt) + GRACE_MS;
      browsers.stopExpecting(now - (keepComing ? MAX_GRACE_MS : GRACE_MS));
    }
  }

  /** For a relay that is not counting, because another is the leader. */
  void skipUpdate() {
    countedAt = clock.millis();
    changedAt = countedAt;
  }
}
