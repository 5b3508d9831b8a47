package dev.baton.web;

import dev.baton.access.Browser;
import java.util.ArrayList;
import java.util.List;

/**
 * What a link page offers to a device.
 *
 * @param script whether the page loads the device's script
 * @param button whether it has the button "Continue here"
 * @param startsBrowser whether the page asks the relay to start a managed browser
 * @param notes why it has no button, or what the button needs
 */
public record ContinueOffer(
    boolean script, boolean button, boolean startsBrowser, List<String> notes) {
  static final ContinueOffer NOT_A_DEVICE_PAGE = new ContinueOffer(false, false, false, List.of());
  static final ContinueOffer SCRIPT_ONLY = new ContinueOffer(true, false, false, List.of());

  private static final String NEEDS_HTTPS =
      "To continue on a phone, the relay needs an https host name. Its operator sets one with --public-url.";

  /** The card's lead says so if the browser is offline. */
  static ContinueOffer forHandoff(
      Browser browser,
      boolean supportsPasskeys,
      boolean online,
      boolean extensionTooOld,
      boolean hasDevice) {
    var notes = new ArrayList<String>();
    if (extensionTooOld) {
      notes.add("To continue on a phone, that browser’s Baton extension needs an update.");
    }
    if (!supportsPasskeys) {
      notes.add(NEEDS_HTTPS);
    }
    boolean supported = notes.isEmpty();
    if (supported && !hasDevice) {
      notes.add(
          browser.managed()
              ? "A phone is added once, with “baton device add” on the relay’s machine."
              : "A phone is added once, with “Add a phone” in Baton’s popup on the computer.");
    }
    return new ContinueOffer(
        true, supported && (online || browser.managed()), browser.managed(), notes);
  }

  static ContinueOffer forConsent(boolean supportsPasskeys, boolean extensionTooOld) {
    var notes = new ArrayList<String>();
    if (extensionTooOld) {
      notes.add("Answering from a phone needs an update of the Baton extension.");
    }
    if (!supportsPasskeys) {
      notes.add(NEEDS_HTTPS);
    }
    return new ContinueOffer(true, notes.isEmpty(), false, notes);
  }
}
