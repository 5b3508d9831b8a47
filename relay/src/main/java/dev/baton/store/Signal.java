package dev.baton.store;

/** What one process tells the relays that share its database. A signal carries at most an id. */
public enum Signal {
  /** Triggers send this one. */
  ACCESS_CHANGED,
  RELAYS_CHANGED,
  /** With the browser's id. */
  BROWSER_CONNECTED,
  BROWSER_REQUESTED,
  /** With the handoff's id. */
  HANDOFF_ENDED
}
