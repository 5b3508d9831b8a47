package dev.baton.managed;

import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.baton.access.Browser;
import dev.baton.connection.Caller;
import dev.baton.connection.CommandSender;
import dev.baton.connection.Connections;
import dev.baton.failure.FailureException;
import dev.baton.protocol.BrowserId;
import dev.baton.protocol.Command;
import dev.baton.protocol.ErrorCode;
import dev.baton.protocol.FromRelay;
import dev.baton.protocol.RecipeCommand;
import dev.baton.time.Scheduler;
import java.util.concurrent.CompletableFuture;

/** Sends commands as {@link Connections} does, and first starts a managed browser that needs it. */
public record StartingCommandSender(
    Connections connections, ManagedBrowsers managed, Scheduler scheduler)
    implements CommandSender {
  @Override
  public <R> CompletableFuture<R> call(BrowserId browserId, Caller caller, Command<R> command) {
    Browser browser = connections.browserOf(browserId);
    if (!browser.managed() || !isWorthStartingFor(command)) {
      return connections.call(browserId, caller, command);
    }
    var answered = new CompletableFuture<Boolean>();
    return scheduler
        .completeOnDeadline(caller.deadline(), managed.use(browser, answered), false)
        .thenCompose(
            online ->
                online
                    ? connections.call(browserId, caller, command)
                    : failedFuture(
                        new FailureException(
                            ErrorCode.BROWSER_OFFLINE,
                            "The browser %s is still starting. Try again shortly."
                                .formatted(browser.name()))))
        .whenComplete((result, error) -> answered.complete(true));
  }

  /** A stopped browser has no pages or journals, and learns of handoffs when it starts. */
  private static boolean isWorthStartingFor(Command<?> command) {
    return !(command instanceof Command.ListPages
        || command instanceof Command.Offer
        || command instanceof Command.Withdraw
        || command instanceof RecipeCommand.ReadJournals);
  }

  @Override
  public boolean sendFrame(BrowserId browserId, FromRelay frame) {
    return connections.sendFrame(browserId, frame);
  }

  @Override
  public boolean isOnline(BrowserId browserId) {
    return connections.isOnline(browserId);
  }

  @Override
  public boolean isPaused(BrowserId browserId) {
    return connections.isPaused(browserId);
  }

  @Override
  public boolean isTooOldForDevices(BrowserId browserId) {
    return connections.isTooOldForDevices(browserId);
  }
}
