package dev.baton.web;

import java.util.List;

/**
 * The content of a link page.
 *
 * @param state a handoff's state, which the page polls for; empty on other pages
 * @param reason the agent's reason for the handoff
 * @param steps what to do, in order
 * @param button the label of the button that opens the handoff in the paired browser; empty for no
 *     button
 */
public record Card(
    String title,
    String lead,
    String state,
    String status,
    String reason,
    List<String> steps,
    String button,
    ContinueOffer offer) {
  static Card of(String title, String lead, String... steps) {
    return of(title, lead, ContinueOffer.NOT_A_DEVICE_PAGE, steps);
  }

  static Card of(String title, String lead, ContinueOffer offer, String... steps) {
    return new Card(title, lead, "", "", "", List.of(steps), "", offer);
  }
}
