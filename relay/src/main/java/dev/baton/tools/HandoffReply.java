package dev.baton.tools;

import dev.baton.access.AccessStores;
import dev.baton.handoff.Handoff;
import dev.baton.handoff.HandoffRequests;
import dev.baton.handoff.HandoffStatus;
import dev.baton.handoff.HandoffWaits;
import dev.baton.handoff.Handoffs;
import dev.baton.notify.Notifications;
import dev.baton.protocol.HandoffState;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;

/** Formats a handoff as the agent's reply, with advice on what to do next. */
record HandoffReply(AccessStores access, Handoffs handoffs, Notifications notifications) {
  private static final String PAGE_NOT_READ =
      "The page could not be read just now, so url is only its site. Call browser_snapshot.";

  Reply of(HandoffRequests.Outcome outcome) {
    Handoff handoff = outcome.handoff();
    if (handoff.state().ended()) {
      return of(new HandoffWaits.Outcome(handoff, null));
    }
    HandoffStatus status = handoffs.statuses().of(handoff);
    Reply reply =
        describe(status)
            .with("notified", outcome.notified())
            .advise(
                switch (status.state()) {
                  case PREPARED ->
                      "Fill the page, then give the person the link and call browser_handoff_wait, which notifies them.";
                  case OPENED -> "The person has the page. Call browser_handoff_wait.";
                  default -> "Give the person the link now, then call browser_handoff_wait.";
                });
    blockedReason(status).ifPresent(reply::advise);
    addWebhookFailure(reply, handoff);
    return outcome.view() == null ? reply : PageReply.addHandedOff(reply, outcome.view());
  }

  Reply of(HandoffWaits.Outcome outcome) {
    Handoff handoff = outcome.handoff();
    HandoffStatus status = handoffs.statuses().of(handoff);
    Reply reply =
        handoff.state().ended() ? new Reply().with("state", handoff.state()) : describe(status);
    addWebhookFailure(reply, handoff);
    if (handoff.pageLost() && (!handoff.state().ended() || handoff.state() == HandoffState.DONE)) {
      reply.advise(
          "The page that you handed over was lost, with anything that you had filled in; "
              + (handoff.state().ended()
                  ? "the person finished on a fresh one."
                  : "its link opens the page afresh."));
    }
    return switch (status.state()) {
      case PREPARED, WAITING ->
          reply
              .advise(
                  blockedReason(status)
                      .orElse(
                          handoff.wasLeft()
                              ? "The person began and left; the page is kept for them."
                              : "The person has not come yet."))
              .advise("Make sure that they have the link, and call again.");
      case OPENED -> reply.advise("The person is on the page. Call again.");
      case DONE ->
          addFinalPage(
              reply.with("page_id", handoff.pageId()).with("note", handoff.note()), outcome);
      case DECLINED ->
          reply
              .with("note", handoff.note())
              .advise(
                  "The person could not do it, or kept the page. Ask them how to go on before trying again.");
      case EXPIRED ->
          reply.advise(
              (handoff.openedAt() == null ? "Nobody came in time." : "Nobody finished it in time.")
                  + " If it is still needed, start over with browser_handoff.");
      case CLOSED -> reply.advise("Its page was closed before the person came to it.");
      case CANCELLED -> reply.advise("The request was withdrawn, by you or by the operator.");
    };
  }

  /** What must happen before the person can open the handoff; empty if nothing. */
  private Optional<String> blockedReason(HandoffStatus status) {
    return Optional.ofNullable(
        switch (status.stage()) {
          case QUEUED -> "It waits its turn: the person has another page of this identity.";
          case OFFLINE -> "The person's browser is offline; they see the request when it is back.";
          case OVERDUE -> "The person's browser is offline, and the time has run out.";
          case ASKED -> status.browserOnline() ? null : describeStopped(status.handoff());
          case OPENED, ENDED -> null;
        });
  }

  private String describeStopped(Handoff handoff) {
    String failure = access.browsers().get(handoff.browserId()).startFailure();
    return "The relay starts the browser when the person opens the link."
        + (failure == null ? "" : " Its last start failed, so tell them: " + failure);
  }

  private void addWebhookFailure(Reply reply, Handoff handoff) {
    notifications
        .failureOf(handoff.id())
        .ifPresent(why -> reply.with("webhook_error", "Delivery failed. " + why + "."));
  }

  private Reply addFinalPage(Reply reply, HandoffWaits.Outcome outcome) {
    if (outcome.view() != null) {
      return PageReply.addTo(reply, outcome.view());
    }
    reply.with("url", access.identities().get(outcome.handoff().identityId()).origin());
    return outcome.handoff().pageId() == null ? reply : reply.advise(PAGE_NOT_READ);
  }

  /** A handoff as an entry in the reply of {@code browser_pages}. */
  Reply listEntry(Handoff handoff) {
    return describe(handoffs.statuses().of(handoff))
        .with("identity", access.identities().get(handoff.identityId()).name());
  }

  private static Reply describe(HandoffStatus status) {
    Handoff handoff = status.handoff();
    return new Reply()
        .with("handoff_id", handoff.id())
        .with("link", handoff.link())
        .with("state", status.state())
        .with(
            "expires_at",
            Instant.ofEpochMilli(status.expiresAt()).truncatedTo(ChronoUnit.SECONDS).toString())
        .with("browser_online", status.browserOnline())
        .with("page_id", handoff.pageId())
        .with("page_lost", (handoff.pageLost() && handoff.pageId() == null) ? true : null);
  }
}
