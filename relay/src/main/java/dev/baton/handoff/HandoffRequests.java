package dev.baton.handoff;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.baton.access.Identity;
import dev.baton.browsing.PageService;
import dev.baton.connection.Caller;
import dev.baton.connection.CommandSender;
import dev.baton.failure.FailureException;
import dev.baton.protocol.AgentId;
import dev.baton.protocol.Command;
import dev.baton.protocol.ErrorCode;
import dev.baton.protocol.Failure;
import dev.baton.protocol.HandoffId;
import dev.baton.protocol.HandoffMove;
import dev.baton.protocol.HandoffOffer;
import dev.baton.protocol.HandoffState;
import dev.baton.protocol.IdentityId;
import dev.baton.protocol.PageId;
import dev.baton.protocol.PageView;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Creates handoffs, and amends one when its call is repeated. An agent has at most one unfinished
 * handoff for a page.
 */
public final class HandoffRequests {
  /**
   * A handoff after a call has created or amended it.
   *
   * @param notified the channels on which the person has been notified
   * @param view its page, if the call prepared one
   */
  public record Outcome(Handoff handoff, List<String> notified, @Nullable PageView view) {}

  private record Key(AgentId agentId, IdentityId identityId) {}

  private final HandoffStore store;
  private final HandoffEndings endings;
  private final PageService pageService;
  private final CommandSender commandSender;
  private final HandoffOffers offers;
  private final RepeatedRequests repeats;
  private final Duration defaultTtl;
  private final Clock clock;
  private final KeyedQueue<Key> queue = new KeyedQueue<>();

  public HandoffRequests(
      HandoffStore store,
      HandoffEndings endings,
      PageService pageService,
      CommandSender commandSender,
      HandoffNotifier webhook,
      Duration defaultTtl,
      Clock clock) {
    this.store = store;
    this.endings = endings;
    this.pageService = pageService;
    this.commandSender = commandSender;
    this.offers = new HandoffOffers(store, commandSender, webhook, clock);
    this.repeats = new RepeatedRequests(store, commandSender, clock);
    this.defaultTtl = defaultTtl;
    this.clock = clock;
  }

  /** Requests a handoff without preparing a window. Works while the browser is offline. */
  public CompletableFuture<Outcome> ask(Caller caller, HandoffRequest asked) {
    return runSerialized(
        caller,
        asked,
        (request, unfinished) ->
            unfinished
                .map(handoff -> repeat(handoff, request, request.pageId(), true))
                .orElseGet(() -> start(caller, request, HandoffState.WAITING, request.pageId())));
  }

  /** Opens the window before storing anything, so that a refusal by the browser changes nothing. */
  public CompletableFuture<Outcome> prepare(Caller caller, HandoffRequest asked) {
    return runSerialized(
        caller,
        asked,
        (request, unfinished) -> {
          Identity identity = request.identity();
          PageId window = unfinished.map(Handoff::pageId).orElse(null);
          String previousUrl = unfinished.map(Handoff::url).orElse(null);
          if (unfinished.isEmpty()) {
            store.requireUnderRateLimit(identity.requireBrowser());
          } else if (unfinished.get().state() == HandoffState.OPENED) {
            return repeat(unfinished.get(), request, request.pageId(), false);
          }
          PageId pageId = request.pageId() != null ? request.pageId() : window;
          if (pageId == null) {
            pageService.requireRoomForPage(caller.agentId());
          }
          String url = unfinished.isPresent() ? urlAfter(unfinished.get(), request) : request.url();
          // The window may have been redirected or filled since, and must not be reloaded.
          boolean keepUrl =
              window != null && window.equals(pageId) && Objects.equals(url, previousUrl);
          return commandSender
              .call(
                  identity.requireBrowser(),
                  caller,
                  new Command.Prepare(identity.id(), keepUrl ? null : url, pageId))
              .thenCompose(view -> attachPreparedPage(caller, request, unfinished, view));
        });
  }

  private CompletableFuture<Outcome> attachPreparedPage(
      Caller caller, HandoffRequest request, Optional<Handoff> repeated, PageView view) {
    return repeated
        .map(handoff -> store.get(handoff.id()))
        .filter(handoff -> !handoff.state().ended())
        .map(
            handoff ->
                change(
                    handoff,
                    amendedOffer(
                        handoff,
                        request,
                        view.pageId(),
                        handoff.prepared() || handoff.pageId() == null)))
        .orElseGet(() -> start(caller, request, HandoffState.PREPARED, view.pageId()))
        .thenApply(outcome -> new Outcome(outcome.handoff, outcome.notified, view));
  }

  /** Moves a prepared handoff to waiting and notifies the person, unless that was already done. */
  CompletableFuture<Outcome> finishPreparing(Handoff handoff) {
    CompletableFuture<Boolean> offered =
        store.move(handoff.id(), HandoffMove.ASK)
            ? offers.send(store.get(handoff.id()).offer(), handoff.browserId())
            : completedFuture(false);
    return offered.thenApply(shownOnDesktop -> toOutcome(handoff.id(), shownOnDesktop));
  }

  private CompletableFuture<Outcome> runSerialized(
      Caller caller,
      HandoffRequest asked,
      BiFunction<HandoffRequest, Optional<Handoff>, CompletableFuture<Outcome>> step) {
    return queue.submit(
        new Key(caller.agentId(), asked.identity().id()),
        () ->
            repeats
                .match(caller, asked)
                .thenCompose(match -> step.apply(match.request(), match.repeated())));
  }

  private CompletableFuture<Outcome> start(
      Caller caller, HandoffRequest request, HandoffState state, @Nullable PageId pageId) {
    Duration ttl = requireNonNullElse(request.ttl(), defaultTtl);
    Handoff handoff = store.add(caller.agentId(), request, state, pageId, ttl);
    // The agent may have lost access, and had its handoffs cancelled, since the call began.
    endings.cancelIfAccessLost(handoff.id());
    return offers
        .send(handoff.offer(), handoff.browserId())
        .whenComplete(
            (shownOnDesktop, refusal) -> {
              if (refusal != null) {
                endings.end(handoff.id(), HandoffMove.CANCEL);
              }
            })
        .thenApply(shownOnDesktop -> toOutcome(handoff.id(), shownOnDesktop));
  }

  private CompletableFuture<Outcome> repeat(
      Handoff handoff, HandoffRequest request, @Nullable PageId pageId, boolean ask) {
    HandoffOffer wanted = amendedOffer(handoff, request, pageId, handoff.prepared());
    boolean changesTarget =
        !Objects.equals(wanted.url(), handoff.url())
            || !Objects.equals(wanted.pageId(), handoff.pageId());
    if (changesTarget && handoff.state() == HandoffState.OPENED) {
      throw new FailureException(
          new Failure(
              ErrorCode.PERSON_HAS_PAGE,
              "The person has this handoff's page, so it cannot be moved. Call browser_handoff_wait with this handoff_id.",
              null,
              null,
              handoff.id(),
              null));
    }
    CompletableFuture<Outcome> changed = change(handoff, wanted);
    return ask && handoff.state() == HandoffState.PREPARED
        ? changed.thenCompose(outcome -> finishPreparing(outcome.handoff))
        : changed;
  }

  /** Offers the change to the browser first, and stores it only if the browser does not refuse. */
  private CompletableFuture<Outcome> change(Handoff before, HandoffOffer wanted) {
    return offers
        .send(wanted, before.browserId())
        .thenApply(
            shownOnDesktop -> {
              store.amend(before, wanted);
              return toOutcome(before.id(), shownOnDesktop);
            });
  }

  /** A different ttl restarts the countdown. The same ttl does not, or repeats would extend it. */
  private HandoffOffer amendedOffer(
      Handoff handoff, HandoffRequest request, @Nullable PageId pageId, boolean prepared) {
    Duration ttl = request.ttl();
    long ttlMs = ttl == null ? handoff.ttlMs() : ttl.toMillis();
    return handoff.offer(
        urlAfter(handoff, request),
        request.reason() != null ? request.reason() : handoff.reason(),
        pageId != null ? pageId : handoff.pageId(),
        prepared,
        ttlMs == handoff.ttlMs() ? handoff.expiresAt() : clock.millis() + ttlMs,
        ttlMs);
  }

  /** A request for another page without a URL clears the URL, so that page stays where it is. */
  private static @Nullable String urlAfter(Handoff handoff, HandoffRequest request) {
    boolean otherPage = request.pageId() != null && !request.pageId().equals(handoff.pageId());
    return request.url() != null || otherPage ? request.url() : handoff.url();
  }

  private Outcome toOutcome(HandoffId id, boolean shownOnDesktop) {
    Handoff handoff = store.get(id);
    return new Outcome(handoff, offers.notifyChannels(handoff, shownOnDesktop), null);
  }
}
