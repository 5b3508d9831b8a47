package dev.baton.handoff;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.baton.connection.Caller;
import dev.baton.connection.CommandSender;
import dev.baton.failure.FailureException;
import dev.baton.protocol.BrowserId;
import dev.baton.protocol.Command;
import dev.baton.protocol.ErrorCode;
import dev.baton.protocol.Failure;
import dev.baton.protocol.HandoffOffer;
import dev.baton.protocol.Result;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** Sends a handoff to the person's browser, and to the webhook if there is one. */
record HandoffOffers(
    HandoffStore store, CommandSender commandSender, HandoffNotifier webhook, Clock clock) {
  private static final Duration OFFER_TIMEOUT = Duration.ofSeconds(2);

  /** Not refusals: the browser handles the offer late, or gets it in its next welcome. */
  private static final Set<ErrorCode> UNANSWERED =
      Set.of(ErrorCode.BROWSER_OFFLINE, ErrorCode.TIMEOUT);

  /** Completes with whether a desktop notification was shown. Fails only if the browser refuses. */
  CompletableFuture<Boolean> send(HandoffOffer offer, BrowserId browserId) {
    if (!commandSender.isOnline(browserId) || store.get(offer.id()).state().ended()) {
      return completedFuture(false);
    }
    store.markDelivered(browserId);
    Caller caller =
        Caller.uncancellable(offer.agentId(), clock.millis() + OFFER_TIMEOUT.toMillis());
    return commandSender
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

  /**
   * Starts the webhook notification, unless an earlier call did. Returns the channels that have
   * notified the person or are doing so.
   */
  List<String> notifyChannels(Handoff handoff, boolean shownOnDesktop) {
    var channels = new ArrayList<String>();
    if (shownOnDesktop) {
      channels.add("desktop");
    }
    if (webhook.startNotifying(handoff.id())) {
      channels.add("webhook");
    }
    return channels;
  }
}
