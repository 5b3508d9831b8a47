package dev.baton.web;

import java.util.List;

/**
 * What a link page says.
 *
 * @param state a handoff's state, which the page keeps live; empty on other pages
 * @param reason the agent's own words
 * @param steps what to do, in order
 * @param button the label of the button that brings the page up, where that can work
 */
public record Card(
    String title,
    String lead,
    String state,
    String status,
    String reason,
    List<String> steps,
    String button) {
  static Card of(String title, String lead, String... steps) {
    return new Card(title, lead, "", "", "", List.of(steps), "");
  }
}
