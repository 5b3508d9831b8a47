package dev.baton.handoff;

import dev.baton.protocol.HandoffId;

/** Tells a person who is away from their browser that a handoff waits. */
public interface HandoffNotifier {
  /**
   * Starts sending a notification if the handoff is waiting and none was sent, without blocking.
   * Returns whether one was delivered or is being sent, with no known failure.
   */
  boolean startNotifying(HandoffId id);
}
