package dev.baton.connection;

import dev.baton.protocol.BrowserId;
import dev.baton.protocol.Command;
import dev.baton.protocol.FromRelay;
import java.util.concurrent.CompletableFuture;

/**
 * "Send this command to that browser": all that the rest of the relay knows of connections. A call
 * fails with a {@link FailureException}, and always ends soon after its caller's deadline.
 */
public interface CommandSender {
  /** Waits briefly for a browser that is just reconnecting. The command is sent at most once. */
  <R> CompletableFuture<R> call(BrowserId browserId, Caller caller, Command<R> command);

  /** Sends a frame that has no answer. False if the browser is offline. */
  boolean sendFrame(BrowserId browserId, FromRelay frame);

  /** A browser that is offline now will read the database, as it is by then, when it connects. */
  boolean isOnline(BrowserId browserId);

  /** Whether the browser is online and has said that the person paused agents there. */
  boolean isPaused(BrowserId browserId);
}
