package dev.baton.web;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import dev.baton.access.Access;
import dev.baton.handoff.Handoff;
import java.util.List;

/** A handoff, worded for the person. */
final class HandoffCard {
  private HandoffCard() {}

  static Card of(Handoff handoff, Access access, boolean online) {
    String agent = access.agents().get(handoff.agentId()).name();
    String site = access.identities().get(handoff.identityId()).sites().get(0).name();
    String browser = "“" + access.browsers().get(handoff.browserId()).name() + "”";
    String asks = agent + " needs you on " + site;
    String where =
        online
            ? "This happens in the browser "
                + browser
                + ". Open this link there, or bring the page up from here."
            : "This happens in the browser "
                + browser
                + ", which is offline. Start it, then open this link there.";
    String button = online ? "Bring it up in " + browser : "";
    return switch (handoff.state()) {
      case PREPARED -> card(handoff, asks, where, "Prepared", button);
      case WAITING -> card(handoff, asks, where, "Waiting for you", button);
      case OPENED ->
          card(
              handoff,
              asks,
              online
                  ? "The page is up in the browser "
                      + browser
                      + ". Press Done on its banner when you have finished."
                  : where,
              "Opened",
              button);
      case DONE ->
          card(
              handoff,
              "Thank you",
              agent + " has the baton again on " + site + ". You can close this page.",
              "Done",
              "");
      case DECLINED ->
          card(
              handoff,
              "You declined this request",
              agent + " has been told that you could not do it on " + site + ".",
              "Declined",
              "");
      case EXPIRED ->
          card(
              handoff,
              "This request has expired",
              "Nobody came in time. Ask " + agent + " to start over.",
              "Expired",
              "");
      case CLOSED ->
          card(
              handoff,
              "You are no longer needed",
              "The page on " + site + " was closed before anybody opened it.",
              "Closed",
              "");
      case CANCELLED ->
          card(
              handoff,
              "You are no longer needed",
              "The request for " + site + " was withdrawn.",
              "Cancelled",
              "");
    };
  }

  private static Card card(
      Handoff handoff, String title, String lead, String status, String button) {
    String reason = handoff.state().ended() ? "" : requireNonNullElse(handoff.reason(), "");
    return new Card(
        title, lead, Ascii.toLowerCase(handoff.state().name()), status, reason, List.of(), button);
  }
}
