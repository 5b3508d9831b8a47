package dev.baton.protocol;

/** A transition of a handoff. {@link HandoffState#after} gives the resulting state. */
public enum HandoffMove {
  /** The agent has finished preparing, and the person is to be notified. */
  ASK,
  /** The person asked for the page, or acted in it. */
  OPEN,
  /** The person pressed Done. Only the extension makes this move. */
  DONE,
  /** The person pressed "I can't", or closed the tab. */
  DECLINE,
  /** The page was lost: its window or the browser closed, or the extension was reloaded. */
  LOSE,
  /**
   * The device that had the page stayed away. The page is kept. Only the extension makes this move.
   */
  LEAVE,
  /** An agent closed the window before anybody opened it. */
  CLOSE,
  /** Nobody opened the handoff in time. */
  EXPIRE,
  /** The agent withdrew the request, or lost permission to make it. */
  CANCEL,
  /** Only the page or the time of expiry changed. */
  AMEND
}
