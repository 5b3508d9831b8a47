package dev.baton.web;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import dev.baton.access.AccessStores;
import dev.baton.handoff.Handoff;
import dev.baton.handoff.HandoffStatus;
import java.util.List;

/** Builds the text of a handoff's link page. */
final class HandoffCard {
  private HandoffCard() {}

  static Card of(HandoffStatus status, AccessStores access, boolean paused) {
    Handoff handoff = status.handoff();
    String agent = access.agents().get(handoff.agentId()).name();
    String site = access.identities().get(handoff.identityId()).sites().get(0).name();
    String browser = "“" + access.browsers().get(handoff.browserId()).name() + "”";
    String title = agent + " needs you on " + site;
    String lead = instructions(status, browser, paused);
    if (handoff.pageLost()) {
      lead +=
          " The page that "
              + agent
              + " handed over was closed, so anything that it had filled in is gone.";
    }
    String button = status.browserOnline() ? "Bring it up in " + browser : "";
    return switch (status.state()) {
      case PREPARED -> card(status, title, lead, "Prepared", button);
      case WAITING -> card(status, title, lead, "Waiting for you", button);
      case OPENED -> card(status, agent + " waits for you on " + site, lead, "Opened", button);
      case DONE ->
          card(
              status,
              "Thank you",
              agent + " has the baton again on " + site + ". You can close this page.",
              "Done",
              "");
      case DECLINED ->
          card(
              status,
              "You declined this request",
              agent + " has been told that you could not do it on " + site + ".",
              "Declined",
              "");
      case EXPIRED ->
          card(
              status,
              "This request has expired",
              "Nobody came in time. Ask " + agent + " to start over.",
              "Expired",
              "");
      case CLOSED ->
          card(
              status,
              "You are no longer needed",
              "The page on " + site + " was closed before anybody opened it.",
              "Closed",
              "");
      case CANCELLED ->
          card(
              status,
              "You are no longer needed",
              "The request for " + site + " was withdrawn.",
              "Cancelled",
              "");
    };
  }

  private static String instructions(HandoffStatus status, String browser, boolean paused) {
    String where = "This happens in the browser " + browser;
    String text =
        switch (status.stage()) {
          case ASKED ->
              where
                  + (paused
                      ? ". Open this link there."
                      : ". Open this link there, or bring the page up from here.");
          case QUEUED ->
              where + ". It waits its turn, until you finish the other page of this site there.";
          case OFFLINE -> where + ", which is offline. Start it, then open this link there.";
          case OVERDUE ->
              "The time for this request ran out while the browser " + browser + " was offline.";
          case OPENED ->
              "The page is up in the browser "
                  + browser
                  + ". Press Done on its banner when you have finished.";
          case ENDED -> "";
        };
    return paused
        ? text
            + " Agents are paused there, so the page cannot be brought up from here until you resume them in Baton’s popup."
        : text;
  }

  private static Card card(
      HandoffStatus status, String title, String lead, String label, String button) {
    String reason = status.state().ended() ? "" : requireNonNullElse(status.handoff().reason(), "");
    return new Card(
        title, lead, Ascii.toLowerCase(status.state().name()), label, reason, List.of(), button);
  }
}
