package dev.baton.handoff;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.baton.access.FailureException;
import dev.baton.access.Identity;
import dev.baton.browsing.Browsing;
import dev.baton.connection.Caller;
import dev.baton.connection.Switchboard;
import dev.baton.protocol.AgentId;
import dev.baton.protocol.BrowserId;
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
import dev.baton.protocol.Result;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Makes handoffs and brings them to the person. An agent has one unfinished handoff for an
 * identity.
 */
public final class HandoffRequests {
  private static final Duration OFFER = Duration.ofSeconds(2);

  /** After these the browser takes the offer in late, or finds it in its next welcome. */
  private static final Set<ErrorCode> UNANSWERED =
      Set.of(ErrorCode.BROWSER_OFFLINE, ErrorCode.TIMEOUT);

  /**
   * A handoff as a call left it.
   *
   * @param notified the channels on which the person has been told
   * @param view its page, if the call prepared one
   */
  public record Made(Handoff handoff, List<String> notified, @Nullable PageView view) {}

  private record Key(AgentId agentId, IdentityId identityId) {}

  private final HandoffStore store;
  private final HandoffEndings endings;
  private final Browsing browsing;
  private final Switchboard switchboard;
  private final @Nullable Webhook webhook;
  private final Duration defaultTtl;
  private final Clock clock;
  private final Turns<Key> turns = new Turns<>();

  public HandoffRequests(
      HandoffStore store,
      HandoffEndings endings,
      Browsing browsing,
      Switchboard switchboard,
      @Nullable Webhook webhook,
      Duration defaultTtl,
      Clock clock) {
    this.store = store;
    this.endings = endings;
    this.browsing = browsing;
    this.switchboard = switchboard;
    this.webhook = webhook;
    this.defaultTtl = defaultTtl;
    this.clock = clock;
  }

  /** The plain call. It works while the browser is offline. */
  public CompletableFuture<Made> ask(Caller caller, HandoffRequest request) {
    return inTurn(
        caller,
        request,
        unfinished ->
            unfinished
                .map(handoff -> repeat(handoff, request, request.pageId(), true))
                .orElseGet(() -> start(caller, request, HandoffState.WAITING, request.pageId())));
  }

  /** Opens the window first, so that a refusal by the browser changes nothing here. */
  public CompletableFuture<Made> prepare(Caller caller, HandoffRequest request) {
    return inTurn(
        caller,
        request,
        unfinished -> {
          Identity identity = request.identity();
          PageId window = unfinished.map(Handoff::pageId).orElse(null);
          String standing = unfinished.map(Handoff::url).orElse(null);
          if (unfinished.isEmpty()) {
            store.requireRoom(identity.requireBrowser());
          } else if (unfinished.get().state() == HandoffState.OPENED) {
            return repeat(unfinished.get(), request, request.pageId(), false);
          }
          PageId pageId = request.pageId() != null ? request.pageId() : window;
          if (pageId == null) {
            browsing.requireRoomForPage(caller.agentId());
          }
          String url = unfinished.isPresent() ? urlAfter(unfinished.get(), request) : request.url();
          // The window may have been redirected or filled since, and must not be reloaded.
          boolean stay = window != null && window.equals(pageId) && Objects.equals(url, standing);
          return switchboard
              .call(
                  identity.requireBrowser(),
                  caller,
                  new Command.Prepare(identity.id(), stay ? null : url, pageId))
              .thenCompose(view -> adopt(caller, request, view));
        });
  }

  private CompletableFuture<Made> adopt(Caller caller, HandoffRequest request, PageView view) {
    return store
        .unfinished(caller.agentId(), request.identity().id())
        .map(
            handoff ->
                change(
                    handoff,
                    changed(
                        handoff,
                        request,
                        view.pageId(),
                        handoff.prepared() || handoff.pageId() == null)))
        .orElseGet(() -> start(caller, request, HandoffState.PREPARED, view.pageId()))
        .thenApply(made -> new Made(made.handoff, made.notified, view));
  }

  /** Has the person notified, unless they have been. */
  CompletableFuture<Made> finishPreparing(Handoff handoff) {
    CompletableFuture<Boolean> offered =
        store.move(handoff.id(), HandoffMove.ASK)
            ? offer(store.get(handoff.id()).offer(), handoff.browserId())
            : completedFuture(false);
    announce(handoff.id());
    return offered.thenApply(shown -> made(handoff.id(), shown));
  }

  private CompletableFuture<Made> inTurn(
      Caller caller,
      HandoffRequest request,
      Function<Optional<Handoff>, CompletableFuture<Made>> step) {
    var key = new Key(caller.agentId(), request.identity().id());
    return turns.take(key, () -> step.apply(store.unfinished(key.agentId, key.identityId)));
  }

  private CompletableFuture<Made> start(
      Caller caller, HandoffRequest request, HandoffState state, @Nullable PageId pageId) {
    Duration ttl = requireNonNullElse(request.ttl(), defaultTtl);
    boolean tooLongForWindow = pageId != null && ttl.compareTo(defaultTtl) > 0;
    Handoff handoff =
        store.add(caller.agentId(), request, state, pageId, tooLongForWindow ? defaultTtl : ttl);
    // The right to ask may have been lost, and its handoffs swept up, since the call was let in.
    endings.cancelIfWithoutRight(handoff.id());
    return offer(handoff.offer(), handoff.browserId())
        .whenComplete(
            (shown, refusal) -> {
              if (refusal != null) {
                endings.end(handoff.id(), HandoffMove.CANCEL);
              }
            })
        .thenApply(shown -> made(handoff.id(), shown));
  }

  private CompletableFuture<Made> repeat(
      Handoff handoff, HandoffRequest request, @Nullable PageId pageId, boolean ask) {
    HandoffOffer wanted = changed(handoff, request, pageId, handoff.prepared());
    boolean moves =
        !Objects.equals(wanted.url(), handoff.url())
            || !Objects.equals(wanted.pageId(), handoff.pageId());
    if (moves && handoff.state() == HandoffState.OPENED) {
      throw new FailureException(
          ErrorCode.PERSON_HAS_PAGE,
          "The person has this handoff's page, so it cannot be moved. Call browser_handoff_wait for "
              + handoff.id()
              + ".");
    }
    CompletableFuture<Made> changed = change(handoff, wanted);
    return ask && handoff.state() == HandoffState.PREPARED
        ? changed.thenCompose(made -> finishPreparing(made.handoff))
        : changed;
  }

  /** Nothing is stored until the browser has had its chance to refuse. */
  private CompletableFuture<Made> change(Handoff before, HandoffOffer wanted) {
    return offer(wanted, before.browserId())
        .thenApply(
            shown -> {
              store.amend(before, wanted);
              return made(before.id(), shown);
            });
  }

  private static HandoffOffer changed(
      Handoff handoff, HandoffRequest request, @Nullable PageId pageId, boolean prepared) {
    return handoff.offer(
        urlAfter(handoff, request),
        request.reason() != null ? request.reason() : handoff.reason(),
        pageId != null ? pageId : handoff.pageId(),
        prepared);
  }

  /** Naming another page without a URL means that page as it stands. */
  private static @Nullable String urlAfter(Handoff handoff, HandoffRequest request) {
    boolean otherPage = request.pageId() != null && !request.pageId().equals(handoff.pageId());
    return request.url() != null || otherPage ? request.url() : handoff.url();
  }

  /** Whether a desktop notification was shown. It fails only if the browser refuses. */
  private CompletableFuture<Boolean> offer(HandoffOffer offer, BrowserId browserId) {
    if (!switchboard.isOnline(browserId) || store.get(offer.id()).state().ended()) {
      return completedFuture(false);
    }
    store.markDelivered(browserId);
    Caller caller = Caller.steadfast(offer.agentId(), clock.millis() + OFFER.toMillis());
    return switchboard
        .call(browserId, caller, new Command.Offer(offer))
        .thenApply(Result.Offered::notified)
        .exceptionally(
            error -> {
              Failure failure = FailureException.failureOf(error);
              if (UNANSWERED.contains(failure.code())) {
                return false;
              }
              throw new FailureException(failure);
            });
  }

  private Made made(HandoffId id, boolean shown) {
    announce(id);
    Handoff handoff = store.get(id);
    var channels = new ArrayList<String>();
    if (shown) {
      channels.add("desktop");
    }
    if (webhook != null && handoff.announced()) {
      channels.add("webhook");
    }
    return new Made(handoff, channels, null);
  }

  private void announce(HandoffId id) {
    if (webhook != null && store.claimAnnouncement(id)) {
      webhook.announce(store.get(id));
    }
  }
}
