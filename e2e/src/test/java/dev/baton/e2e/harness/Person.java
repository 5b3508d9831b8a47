package dev.baton.e2e.harness;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.PlaywrightException;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.WaitUntilState;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The person at the browser. Their input goes through Playwright, separately from the agent's.
 * Playwright is attached from the person's first action until {@link #disconnect}.
 */
public final class Person {
  private static final ThreadLocal<Playwright> PLAYWRIGHT =
      ThreadLocal.withInitial(Person::startPlaywright);

  private final Supplier<DevTools> devTools;
  private @Nullable Browser browser;

  public Person(Chromium chromium) {
    this(chromium::devTools);
  }

  Person(Supplier<DevTools> devTools) {
    this.devTools = devTools;
  }

  private static Playwright startPlaywright() {
    var node = Project.findProgram("node").orElseThrow().toString();
    var environment =
        Map.of("PLAYWRIGHT_NODEJS_PATH", node, "PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1");
    PlaywrightAssertions.setDefaultAssertionTimeout((double) Wait.TIMEOUT.toMillis());
    return Playwright.create(new Playwright.CreateOptions().setEnv(environment));
  }

  /** Opens an address in a new tab, in front. */
  public Page visit(String url) {
    var tab = context().newPage();
    tab.navigate(url);
    return tab;
  }

  /** Opens a link in a new tab, which the extension may redirect or close at any moment. */
  public void openLink(String link) {
    var tab = context().newPage();
    try {
      tab.navigate(link, new Page.NavigateOptions().setWaitUntil(WaitUntilState.COMMIT));
    } catch (PlaywrightException redirectedOrClosed) {
      // The extension redirected or closed the tab. The caller waits for the result.
    }
  }

  /** Waits for a tab whose address starts with {@code prefix}, without bringing it forward. */
  public Page tabAt(String prefix) {
    return awaitTab("a tab at " + prefix, tab -> tab.url().startsWith(prefix));
  }

  /** Opens or pastes a pairing link, chooses a radio button and presses Pair. */
  public void pair(String link, String choice) {
    var tab = link.startsWith("https:") ? pastePairingLink(link) : openPairingLink(link);
    tab.getByLabel(choice).check();
    button(tab, "Pair").click();
    tab.getByRole(AriaRole.HEADING, new Page.GetByRoleOptions().setName("Paired")).waitFor();
    tab.close();
  }

  private Page openPairingLink(String link) {
    openLink(link);
    return tabAt(Chromium.EXTENSION + "/pair.html");
  }

  /**
   * Pastes a pairing link into the popup, as a relay that is not on loopback needs. Returns the
   * pairing page.
   */
  public Page pastePairingLink(String link) {
    var popup = popup();
    popup.getByRole(AriaRole.TEXTBOX).fill(link);
    press(button(popup, "Continue"));
    return tabAt(Chromium.EXTENSION + "/pair.html");
  }

  /** Follows the link of a {@code consent_pending} reply, and presses a button there. */
  public void answerConsent(Reply pending, String answer) {
    openLink(pending.field("error").required("link").asText());
    var tab = tabAt(Chromium.EXTENSION + "/consent.html");
    press(button(tab, answer));
    Wait.until("the answer to be taken", () -> isGone(button(tab, answer)));
    tab.close();
  }

  /** Follows a handoff's link, and returns the tab once it shows the banner with Done. */
  public Page follow(Handoff handoff) {
    openLink(handoff.link());
    return heldTab();
  }

  /** Waits for a tab that shows the banner with Done. */
  public Page heldTab() {
    return awaitTab("a tab with the banner", tab -> new Banner(tab).offers("Done"));
  }

  /** Follows a handoff's link and presses Done, and returns the tab. */
  public Page complete(Handoff handoff) {
    var tab = follow(handoff);
    banner(tab).press("Done");
    return tab;
  }

  public Banner banner(Page tab) {
    return new Banner(tab);
  }

  /** Opens the extension's popup, as a tab. */
  public Page popup() {
    return visit(Chromium.EXTENSION + "/popup.html");
  }

  /** Presses a button in the popup, and closes it once the button has gone. */
  public void pressInPopup(String name) {
    var popup = popup();
    var button = button(popup, name);
    press(button);
    Wait.until(name + " to take effect", () -> isGone(button));
    popup.close();
  }

  public static Locator button(Page tab, String name) {
    return tab.getByRole(AriaRole.BUTTON, new Page.GetByRoleOptions().setName(name).setExact(true));
  }

  /** Clicks a button that may close its own tab before the click has been reported. */
  public static void press(Locator button) {
    try {
      button.click();
    } catch (PlaywrightException e) {
      if (!button.page().isClosed()) {
        throw e;
      }
    }
  }

  private static boolean isGone(Locator button) {
    try {
      return !button.isVisible();
    } catch (PlaywrightException closed) {
      return button.page().isClosed();
    }
  }

  /** All tabs and pop-ups. */
  public List<Page> tabs() {
    // Playwright learns of new tabs and addresses only during a call to the browser.
    context().cookies("http://127.0.0.1/");
    return context().pages();
  }

  private Page awaitTab(String what, Predicate<Page> test) {
    return Wait.untilPresent(what, () -> tabs().stream().filter(test).findFirst());
  }

  /** Playwright's browser context, for what the other methods do not cover. Attaches if needed. */
  public BrowserContext context() {
    if (browser == null) {
      var options = new BrowserType.ConnectOverCDPOptions().setNoDefaults(true);
      browser = PLAYWRIGHT.get().chromium().connectOverCDP(devTools.get().url(), options);
      var context = browser.contexts().get(0);
      context.setDefaultTimeout((double) Wait.TIMEOUT.toMillis());
      // Without a listener, Playwright dismisses every dialog.
      context.onDialog(dialog -> {});
    }
    return browser.contexts().get(0);
  }

  /** Detaches from the browser, and leaves its tabs as they are. */
  public void disconnect() {
    Optional.ofNullable(browser).ifPresent(Browser::close);
    browser = null;
  }
}
