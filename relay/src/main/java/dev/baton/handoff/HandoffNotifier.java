package dev.baton.handoff;

import dev.baton.protocol.HandoffId;

/** Tells a person who is away from their browser that a handoff waits. */
public interface HandoffNotifier {
  /**
   * Starts the delivery if the handoff is waiting and has had none, and never waits for it. Returns
   * whether a message has arrived or is on its way, with no failure known.
   */
  boolean announce(HandoffId id);
}
