package dev.baton.e2e.harness;

import com.microsoft.playwright.Frame;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.PlaywrightException;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.AriaRole;
import java.util.Optional;

/**
 * The handoff banner in one tab. Playwright's locators cannot enter its closed shadow root, so it
 * is found in the tab's list of frames.
 */
public record Banner(Page tab) {
  private static final String TRACK_POINTER =
      "() => { window.pointer = undefined; onpointermove = (event) => (window.pointer = event); }";
  private static final String IS_SIZED_AND_HOVERED =
      """
      (control, viewportHeight) => {
        const parts = [...document.querySelectorAll('.part')];
        const wanted = parts.reduce((sum, part) => sum + part.getBoundingClientRect().height, 0);
        const { x, y, width, height } = control.getBoundingClientRect();
        const distance = Math.hypot(window.pointer?.x - x - width / 2, window.pointer?.y - y - height / 2);
        return Math.abs(innerHeight - Math.min(wanted, viewportHeight - 32)) < 2 && distance < 3;
      }""";

  /** Waits for the banner's frame. */
  public Frame frame() {
    return Wait.untilPresent("the banner in " + tab.url(), this::findFrame);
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
    click(button(button));
  }

  public void tick(String label) {
    var box = frame().getByLabel(label);
    click(box);
    PlaywrightAssertions.assertThat(box).isChecked();
  }

  /** Writes the note, and presses "I can't". */
  public void decline(String note) {
    var decline = button("I can't");
    frame().getByLabel("Note").fill(note);
    click(decline);
  }

  /**
   * Clicks once the banner has its final size and the pointer is over the control. Playwright's own
   * check is not enough: it does not know that the frame is about to be resized, or that Chrome
   * routes mouse events to frames by the layout that it last painted.
   */
  private void click(Locator control) {
    Wait.until(
        "the pointer to rest on " + control,
        () -> {
          var viewportHeight = tab.evaluate("visualViewport.height");
          control.evaluate(TRACK_POINTER);
          control.hover();
          return control.evaluate(IS_SIZED_AND_HOVERED, viewportHeight).equals(true);
        });
    control.click();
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
