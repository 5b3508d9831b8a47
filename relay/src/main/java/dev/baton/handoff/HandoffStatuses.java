package dev.baton.handoff;

import static java.util.Objects.requireNonNullElse;

import dev.baton.access.Browser;
import dev.baton.access.BrowserStore;
import dev.baton.connection.CommandSender;
import dev.baton.handoff.HandoffStatus.Stage;
import dev.baton.protocol.HandoffState;
import java.time.Clock;
import java.time.Duration;

/** Computes a handoff's status from the stored state and whether its browser is online. */
public record HandoffStatuses(
    HandoffStore store, BrowserStore browsers, CommandSender commandSender, Clock clock) {
  /** How long an offline browser has to report the end of a handoff that the person had opened. */
  private static final Duration OFFLINE_TIMEOUT = Duration.ofDays(1);

  public HandoffStatus of(Handoff handoff) {
    HandoffState state = handoff.state();
    boolean online = commandSender.isOnline(handoff.browserId());
    long expiresAt = handoff.expiresAt();
    if (state.ended()) {
      return new HandoffStatus(handoff, state, Stage.ENDED, online, expiresAt);
    }
    boolean opened = state == HandoffState.OPENED;
    boolean queued = !opened && store.hasOpened(handoff.identityId());
    if (online) {
      Stage stage = opened ? Stage.OPENED : queued ? Stage.QUEUED : Stage.ASKED;
      return new HandoffStatus(handoff, state, stage, true, expiresAt);
    }
    long now = clock.millis();
    Browser browser = browsers.get(handoff.browserId());
    if (opened || queued) {
      long offlineSince = requireNonNullElse(browser.offlineSince(), now);
      expiresAt = Math.max(expiresAt, offlineSince + OFFLINE_TIMEOUT.toMillis());
    }
    // A managed browser starts when the person opens the link.
    Stage untilExpiry = browser.managed() ? Stage.ASKED : Stage.OFFLINE;
    return new HandoffStatus(
        handoff,
        opened ? HandoffState.WAITING : state,
        now < expiresAt ? untilExpiry : Stage.OVERDUE,
        false,
        expiresAt);
  }
}
