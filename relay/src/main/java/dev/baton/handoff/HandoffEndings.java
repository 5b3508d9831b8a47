package dev.baton.handoff;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.baton.access.AccessChanges;
import dev.baton.access.AccessStores;
import dev.baton.access.Identity;
import dev.baton.access.Role;
import dev.baton.audit.Actor;
import dev.baton.cluster.SharedMap;
import dev.baton.cluster.SharedMaps;
import dev.baton.connection.Caller;
import dev.baton.connection.CommandSender;
import dev.baton.failure.FailureException;
import dev.baton.protocol.AgentId;
import dev.baton.protocol.BrowserId;
import dev.baton.protocol.Command;
import dev.baton.protocol.FromRelay;
import dev.baton.protocol.HandoffId;
import dev.baton.protocol.HandoffMove;
import dev.baton.protocol.HandoffState;
import dev.baton.store.Database;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;

/** Ends handoffs from the relay's side. A browser that may know of the handoff is asked first. */
public final class HandoffEndings {
  private static final Duration WITHDRAW_TIMEOUT = Duration.ofSeconds(6);

  /** From here on, one query over all unfinished handoffs is cheaper than one for each change. */
  private static final int MANY_CHANGES = 50;

  private final Database database;
  private final AccessStores access;
  private final HandoffStore store;
  private final CommandSender commandSender;
  private final Clock clock;
  private final SharedMaps maps;

  /** The browser's relay may be the one that stores the ending. */
  private final SharedMap<Actor> cancellers;

  public HandoffEndings(
      Database database,
      AccessStores access,
      HandoffStore store,
      CommandSender commandSender,
      SharedMaps maps,
      Clock clock) {
    this.maps = maps;
    this.cancellers = maps.create("handoff.cancellers", Actor.class, 10_000, Duration.ofMinutes(1));
    this.database = database;
    this.access = access;
    this.store = store;
    this.commandSender = commandSender;
    this.clock = clock;
  }

  public CompletableFuture<Handoff> cancel(Actor canceller, Handoff handoff) {
    if (handoff.state().ended()) {
      return completedFuture(handoff);
    }
    if (cancellers.find(handoff.id()).isEmpty()) {
      cancellers.put(handoff.id(), canceller);
    }
    return maps.whenCopied()
        .thenCompose(copied -> withdraw(handoff.agentId(), handoff, HandoffMove.CANCEL))
        .whenComplete((after, error) -> cancellers.remove(handoff.id()));
  }

  /** Who requested the cancellation that is in progress. */
  Optional<Actor> cancellerOf(HandoffId id) {
    return cancellers.find(id);
  }

  /** Closes the identity's prepared windows that nobody has opened. True if there was one. */
  public CompletableFuture<Boolean> closePrepared(AgentId agentId, Identity identity) {
    return store.unfinished(identity.id()).stream()
        .filter(
            handoff ->
                handoff.prepared()
                    && handoff.pageId() != null
                    && handoff.state() != HandoffState.OPENED)
        .map(
            handoff ->
                withdraw(agentId, handoff, HandoffMove.CLOSE)
                    .thenApply(after -> after.state() == HandoffState.CLOSED))
        .reduce(completedFuture(false), (a, b) -> a.thenCombine(b, Boolean::logicalOr));
  }

  /**
   * Asks the browser to end the handoff, then ends it here. The browser sends its events before its
   * response, so an earlier Done is already stored by then, and wins.
   */
  private CompletableFuture<Handoff> withdraw(AgentId agentId, Handoff handoff, HandoffMove move) {
    // A stopped managed browser has no window, and does not come back by itself.
    boolean mayReconnect =
        handoff.delivered() && !access.browsers().get(handoff.browserId()).managed();
    CompletableFuture<?> asked =
        mayReconnect || commandSender.isOnline(handoff.browserId())
            ? commandSender.call(
                handoff.browserId(),
                Caller.uncancellable(agentId, clock.millis() + WITHDRAW_TIMEOUT.toMillis()),
                new Command.Withdraw(handoff.id(), move))
            : completedFuture(null);
    return asked.handle(
        (answer, error) -> {
          // Only the browser can close a window, or know that nobody has opened it.
          if (error != null && move == HandoffMove.CLOSE) {
            throw new FailureException(FailureException.failureOf(error));
          }
          end(handoff.id(), move);
          return store.get(handoff.id());
        });
  }

  /** For a relay that starts, since access may have changed while none ran. */
  public void cancelAllWithoutAccess() {
    store
        .listWorkspacesWithUnfinished()
        .forEach(id -> cancelWithoutAccess(new AccessChanges.Change(id, null)));
  }

  public void cancelAllWithoutAccess(List<AccessChanges.Change> changes) {
    Predicate<Long> mayHaveHandoffs =
        changes.size() < MANY_CHANGES
            ? any -> true
            : Set.copyOf(store.listWorkspacesWithUnfinished())::contains;
    changes.stream()
        .filter(change -> mayHaveHandoffs.test(change.workspaceId()))
        .forEach(this::cancelWithoutAccess);
  }

  private void cancelWithoutAccess(AccessChanges.Change change) {
    BrowserId browserId = change.browserId();
    (browserId == null
            ? store.listWithoutAccess(change.workspaceId())
            : store.unfinished(browserId))
        .forEach(handoff -> cancelIfAccessLost(handoff.id()));
  }

  void cancelIfAccessLost(HandoffId id) {
    Handoff handoff = store.get(id);
    if (!access.identities().get(handoff.identityId()).active()
        || !access.agents().get(handoff.agentId()).hasRole(Role.VIEW, handoff.workspaceId())) {
      end(id, HandoffMove.CANCEL);
    }
  }

  /** Ends the handoff in the database. An offline browser learns of it from its next welcome. */
  void end(HandoffId id, HandoffMove move) {
    database.atomicallyOn(
        store.get(id).browserId(),
        () -> {
          Handoff before = store.get(id);
          if (store.move(id, move)) {
            if (before.state() == HandoffState.OPENED) {
              store.resumeOthers(before);
            }
            database.afterCommit(
                () -> commandSender.sendFrame(before.browserId(), new FromRelay.HandoffEnded(id)));
          }
        });
  }
}
