package dev.baton.e2e.harness;

import com.microsoft.playwright.Frame;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.PlaywrightException;
import com.microsoft.playwright.options.AriaRole;
import java.util.Optional;

/** The banner in one tab. Locators do not enter its closed shadow root, but its frame is listed. */
public record Banner(Page tab) {
  /** Waits for the banner's frame. */
  public Frame frame() {
    return Wait.present("the banner in " + tab.url(), this::findFrame);
  }

  /** Whether the banner shows that button now. */
  public boolean offers(String button) {
    try {
      return findFrame().filter(frame -> button(frame, button).isVisible()).isPresent();
    } catch (PlaywrightException navigatedOrClosed) {
      return false;
    }
  }

  /** Waits until the banner shows that button. */
  public Locator button(String name) {
    Wait.until(name + " in the banner of " + tab.url(), () -> offers(name));
    return button(frame(), name);
  }

  public void press(String button) {
    button(button).click();
  }

  /** Writes the note, and presses "I can't". */
  public void decline(String note) {
    var decline = button("I can't");
    frame().getByLabel("Note").fill(note);
    decline.click();
  }

  private Optional<Frame> findFrame() {
    // Playwright learns of new frames only during a call to the browser.
    tab.context().cookies("http://127.0.0.1/");
    return tab.frames().stream()
        .filter(frame -> frame.url().startsWith(Chromium.EXTENSION + "/banner.html"))
        .findFirst();
  }

  private static Locator button(Frame frame, String name) {
    return frame.getByRole(
        AriaRole.BUTTON, new Frame.GetByRoleOptions().setName(name).setExact(true));
  }
}
