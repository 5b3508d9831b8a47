package dev.baton.connection;

import dev.baton.protocol.BrowserId;
import dev.baton.protocol.Command;
import dev.baton.protocol.FromRelay;
import java.util.concurrent.CompletableFuture;

/**
 * Sends commands to browsers; the rest of the relay uses connections only through this. A call
 * fails with a {@link FailureException}, and always ends soon after its caller's deadline.
 */
public interface CommandSender {
  /** Waits briefly for a browser that is just reconnecting. The command is sent at most once. */
  <R> CompletableFuture<R> call(BrowserId browserId, Caller caller, Command<R> command);

  /** Sends a frame that has no answer. False if the browser is offline. */
  boolean sendFrame(BrowserId browserId, FromRelay frame);

  /** An offline browser gets the current state from the database when it connects. */
  boolean isOnline(BrowserId browserId);

  /** Whether the browser is online and has said that the person paused agents there. */
  boolean isPaused(BrowserId browserId);

  /** Whether the browser is online with an extension that does not know devices. */
  boolean isTooOldForDevices(BrowserId browserId);
}
