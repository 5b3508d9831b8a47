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

  /** Answers as soon as the handoff has ended, or else after {@code patience}. */
  public CompletableFuture<Outcome> waitFor(Caller caller, Handoff handoff, Duration patience) {
    var unusedOffer = requests.finishPreparing(handoff);
    var over = new CompletableFuture<Boolean>();
    Runnable check =
        () -> {
          if (patience.isZero()
              || stopping
              || caller.cancelled().isDone()
              || store.get(handoff.id()).state().ended()) {
            over.complete(true);
          }
        };
    Runnable stopListening = store.listeners().listen(handoff.id(), check);
    var unused = caller.cancelled().thenRun(check);
    check.run();
    return scheduler
        .completeOnDeadline(scheduler.now() + patience.toMillis(), over, false)
        .thenCompose(
            ended -> {
              stopListening.run();
              return outcome(caller, store.get(handoff.id()));
            });
  }

  /** For a relay that stops: every wait, now or later, answers with the state as it is. */
  public void endAll() {
    stopping = true;
    store.listeners().notifyAllWaiters();
  }

  /** Done is true whatever became of the page, so a failure to read it is left out. */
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
