package dev.baton.web;

import com.google.common.base.Ascii;
import dev.baton.access.AccessStores;
import dev.baton.handoff.Handoff;
import dev.baton.handoff.HandoffStatus;
import java.util.List;

/** Builds the text of a handoff's link page. */
final class HandoffCard {
  private HandoffCard() {}

  static Card of(
      HandoffStatus status,
      String reason,
      AccessStores access,
      boolean paused,
      boolean hasScreen,
      ContinueOffer offer) {
    Handoff handoff = status.handoff();
    String agent = access.agents().get(handoff.agentId()).name();
    String site = access.identities().get(handoff.identityId()).sites().get(0).name();
    String browser = "“" + access.browsers().get(handoff.browserId()).name() + "”";
    String title = agent + " needs you on " + site;
    String lead =
        hasScreen
            ? instructions(status, browser, paused, offer)
            : instructionsWithoutScreen(status, browser, offer.button());
    if (handoff.pageLost()) {
      lead +=
          " The page that "
              + agent
              + " handed over was closed, so anything that it had filled in is gone.";
    }
    String button =
        hasScreen && (status.browserOnline() || offer.startsBrowser())
            ? "Bring it up in " + browser
            : "";
    return switch (status.state()) {
      case PREPARED -> unfinished(status, reason, title, lead, "Prepared", button, offer);
      case WAITING -> unfinished(status, reason, title, lead, "Waiting for you", button, offer);
      case OPENED ->
          unfinished(
              status, reason, agent + " waits for you on " + site, lead, "Opened", button, offer);
      case DONE ->
          ended(
              status,
              "Thank you",
              agent + " has the baton again on " + site + ". You can close this page.",
              "Done");
      case DECLINED ->
          ended(
              status,
              "You declined this request",
              agent + " has been told that you could not do it on " + site + ".",
              "Declined");
      case EXPIRED ->
          ended(
              status,
              "This request has expired",
              (handoff.openedAt() == null ? "Nobody came in time." : "Nobody finished it in time.")
                  + " Ask "
                  + agent
                  + " to start over.",
              "Expired");
      case CLOSED ->
          ended(
              status,
              "You are no longer needed",
              "The page on " + site + " was closed before anybody opened it.",
              "Closed");
      case CANCELLED ->
          ended(
              status,
              "You are no longer needed",
              "The request for " + site + " was withdrawn.",
              "Cancelled");
    };
  }

  private static String instructions(
      HandoffStatus status, String browser, boolean paused, ContinueOffer offer) {
    boolean canContinue = offer.button();
    String where = "The page is in the browser " + browser;
    String text =
        switch (status.stage()) {
          case ASKED -> where + ". " + choices(paused, canContinue);
          case QUEUED ->
              where + ". It waits its turn, until you finish the other page of this site.";
          case OFFLINE -> where + ", which is offline. Start it, or wake its computer.";
          case OVERDUE ->
              "The time for this request ran out while the browser " + browser + " was offline.";
          case OPENED ->
              "The page is open in the browser "
                  + browser
                  + (canContinue ? ", or on a phone" : "")
                  + ". Press Done there when you have finished.";
          case ENDED -> "";
        };
    return paused
        ? text
            + " Agents are paused there, so the page cannot be brought up from here until you resume them in Baton’s popup."
        : text;
  }

  private static String instructionsWithoutScreen(
      HandoffStatus status, String browser, boolean canContinue) {
    String where = "The page is in the browser " + browser + ", which runs on the relay’s machine";
    return switch (status.stage()) {
      case QUEUED -> where + ". It waits its turn, until you finish the other page of this site.";
      case OVERDUE -> "The time for this request has run out.";
      default -> where + (canContinue ? ". Continue here to see it." : " and has no screen.");
    };
  }

  private static String choices(boolean paused, boolean canContinue) {
    if (canContinue) {
      return "Continue here, or open this link there.";
    }
    return paused
        ? "Open this link there."
        : "Open this link there, or bring the page up from here.";
  }

  private static Card unfinished(
      HandoffStatus status,
      String reason,
      String title,
      String lead,
      String label,
      String button,
      ContinueOffer offer) {
    return new Card(title, lead, stateOf(status), label, reason, List.of(), button, offer);
  }

  /** It loads the device's script too, so that a phone can learn whether its answer arrived. */
  private static Card ended(HandoffStatus status, String title, String lead, String label) {
    return new Card(
        title, lead, stateOf(status), label, "", List.of(), "", ContinueOffer.SCRIPT_ONLY);
  }

  private static String stateOf(HandoffStatus status) {
    return Ascii.toLowerCase(status.state().name());
  }
}
