package dev.baton.connection;

import dev.baton.protocol.BrowserId;

/** Receives what only a managed browser reports. */
public interface ManagedReports {
  /** The person has used the browser's window. */
  void onUsed(BrowserId id);
}
