package dev.baton.handoff;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.baton.access.AccessStores;
import dev.baton.access.Role;
import dev.baton.browsing.PageService;
import dev.baton.connection.Caller;
import dev.baton.protocol.Command;
import dev.baton.protocol.HandoffState;
import dev.baton.protocol.PageId;
import dev.baton.protocol.PageView;
import dev.baton.time.Scheduler;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Lets an agent wait for the person, without holding a thread. */
public final class HandoffWaits {
  private static final Duration SNAPSHOT_TIMEOUT = Duration.ofSeconds(10);

  /** A handoff after a wait, with its page if it is done and the agent may read that. */
  public record Outcome(Handoff handoff, @Nullable PageView view) {}

  private final AccessStores access;
  private final HandoffStore store;
  private final HandoffRequests requests;
  private final PageService pageService;
  private final Scheduler scheduler;
  private volatile boolean stopping;

  public HandoffWaits(
      AccessStores access,
      HandoffStore store,
      HandoffRequests requests,
      PageService pageService,
      Scheduler scheduler) {
    this.access = access;
    this.store = store;
    this.requests = requests;
    this.pageService = pageService;
    this.scheduler = scheduler;
  }

  /** Completes as soon as the handoff has ended, or else after {@code timeout}. */
  public CompletableFuture<Outcome> waitFor(Caller caller, Handoff handoff, Duration timeout) {
    // If the handoff was only prepared, this also notifies the person.
    var unusedOffer = requests.finishPreparing(handoff);
    var finished = new CompletableFuture<Boolean>();
    Runnable check =
        () -> {
          if (timeout.isZero()
              || stopping
              || caller.cancelled().isDone()
              || store.get(handoff.id()).state().ended()) {
            finished.complete(true);
          }
        };
    Runnable stopListening = store.listeners().listen(handoff.id(), check);
    CompletableFuture<Boolean> bounded =
        scheduler
            .completeOnDeadline(scheduler.now() + timeout.toMillis(), finished, false)
            .whenComplete((ended, error) -> stopListening.run());
    var unused = caller.cancelled().thenRun(check);
    check.run();
    return bounded.thenCompose(ended -> outcome(caller, store.get(handoff.id())));
  }

  /** For shutdown: makes current and future waits return at once with the current state. */
  public void endAll() {
    stopping = true;
    store.listeners().notifyAllWaiters();
  }

  /** A failure to read the page is ignored, because the handoff is done regardless. */
  private CompletableFuture<Outcome> outcome(Caller caller, Handoff handoff) {
    PageId pageId = handoff.pageId();
    if (handoff.state() != HandoffState.DONE || pageId == null) {
      return completedFuture(new Outcome(handoff, null));
    }
    return completedFuture(pageId)
        .thenApply(
            id -> pageService.authorize(access.agents().get(handoff.agentId()), id, Role.EDIT))
        .thenCompose(
            page ->
                pageService.run(
                    caller.withDeadline(scheduler.now() + SNAPSHOT_TIMEOUT.toMillis()),
                    page,
                    new Command.Resume(pageId)))
        .handle((view, error) -> new Outcome(handoff, view));
  }
}
