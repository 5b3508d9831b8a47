package dev.baton.e2e.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.ColorScheme;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;

/**
 * Checks a page with axe-core, wide in the light theme and phone-sized in the dark one. With {@code
 * -Dscreenshots} it checks all four combinations, and saves screenshots in {@code target/screens}.
 */
public final class AccessibilityCheck {
  private record Variant(int width, ColorScheme scheme) {}

  static final boolean SAVES_SCREENSHOTS = System.getProperty("screenshots") != null;
  private static final List<Variant> VARIANTS =
      List.of(
          new Variant(360, ColorScheme.DARK),
          new Variant(360, ColorScheme.LIGHT),
          new Variant(1200, ColorScheme.DARK),
          new Variant(1200, ColorScheme.LIGHT));
  private static final String AXE = axe();
  private static final String FIND_VIOLATIONS =
      """
      async () => {
        // A live region must not be swapped under axe, which yields between its rules.
        const { replaceChildren } = Element.prototype;
        const running = axe.run({ resultTypes: ['violations'], iframes: false, preload: false });
        Element.prototype.replaceChildren = function (...nodes) {
          running.then(() => replaceChildren.apply(this, nodes));
        };
        const { violations } = await running;
        Element.prototype.replaceChildren = replaceChildren;
        const faults = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
        // In the console at a phone's width, each control is large enough for a finger.
        if (innerWidth < 400 && document.querySelector('link[href$="/controls.css"]')) {
          for (const control of document.querySelectorAll('button, select, summary, input:not([type=radio]), nav a')) {
            const { width, height } = control.getBoundingClientRect();
            if (height > 0 && Math.min(width, height) < 44) faults.push(`too small: ${control.outerHTML}`);
          }
        }
        const { scrollWidth, clientWidth } = document.documentElement;
        const sticksOut = (table) => table.offsetWidth > table.parentElement.offsetWidth;
        const isTooWide = scrollWidth > clientWidth || [...document.querySelectorAll('table')].some(sticksOut);
        return isTooWide ? [...faults, 'it scrolls sideways'] : faults;
      }""";

  private AccessibilityCheck() {}

  private static String axe() {
    try (InputStream source =
        requireNonNull(AccessibilityCheck.class.getResourceAsStream("/axe.min.js"))) {
      return new String(source.readAllBytes(), UTF_8) + ";0";
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static void check(Page tab, String name) {
    tab.waitForLoadState();
    for (Variant variant :
        SAVES_SCREENSHOTS ? VARIANTS : List.of(VARIANTS.get(0), VARIANTS.get(3))) {
      String title = name + "-" + variant.width + "-" + variant.scheme;
      tab.setViewportSize(variant.width, 700);
      tab.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(variant.scheme));
      if (SAVES_SCREENSHOTS) {
        var file = Project.TARGET.resolve("screens/" + title + ".png");
        tab.screenshot(new Page.ScreenshotOptions().setFullPage(true).setPath(file));
      }
      checkAsItIs(tab, title);
    }
  }

  /** Checks a page at its present size and in its present theme. */
  static void checkAsItIs(Page tab, String title) {
    if (tab.evaluate("'axe' in window").equals(false)) {
      tab.evaluate(AXE);
    }
    assertThat((List<?>) tab.evaluate(FIND_VIOLATIONS)).as(title).isEmpty();
  }
}
