package dev.baton.e2e.specs.phone;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import dev.baton.e2e.harness.Chromium;
import dev.baton.e2e.harness.Desktop;
import dev.baton.e2e.harness.Fingers.Point;
import dev.baton.e2e.harness.Http;
import dev.baton.e2e.harness.OwnEnvironment;
import dev.baton.e2e.harness.Person;
import dev.baton.e2e.harness.Wait;
import java.net.http.HttpRequest.BodyPublishers;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * One place drives at a time, and a phone neither disturbs the computer nor reaches beyond its
 * page.
 */
@OwnEnvironment(phone = true, desktop = true, extensions = "extensions/password-manager")
class PhoneAndComputerSpec extends PhoneSpec {
  private static final String TAKE_BACK = "Continue on this computer";

  private static final String IS_BLANK =
      "canvas => canvas.width === 0 || canvas.getContext('2d').getImageData(0, 0, 1, 1).data[3] === 0";

  @Test
  void thePersonMovesFromThePhoneToTheComputerAndBack() {
    openOnPhone(
        "<h1 style='height: 140px'>Sign</h1>"
            + patch(MAGENTA, "record('click'); document.body.bgColor = '#0ff'"));
    var tab = person.tabAt(site.url("/"));

    // Whoever looks at the tab finds the banner, and cannot use the page.
    tab.bringToFront();
    var banner = person.banner(tab);
    banner.frame().getByText("It is being finished on Android phone").waitFor();
    phone.awaitText("This page is on the computer’s screen");
    assertThat(banner.offers("Done")).isFalse();
    Wait.until("the lock", () -> isLocked(tab));
    tab.getByLabel("Patch").click();
    // The banner is in the phone's picture too, where it does nothing.
    var button = banner.button(TAKE_BACK).boundingBox();
    var picture = phone.field("The live page").boundingBox();
    phone
        .fingers()
        .tap(new Point(picture.x + button.x + 40, picture.y + button.y + button.height / 2));
    phone.tap(MAGENTA);
    awaitRecorded(site, "click", "true");
    phone.find(CYAN);
    Wait.until("the lock", () -> isLocked(tab));

    banner.press(TAKE_BACK);
    phone.awaitText("It is being finished on the computer");
    phone.checkAccessibility("elsewhere");
    assertThat(phone.field("The live page")).hasCount(0);
    banner.button("Done");
    tab.waitForFunction("innerWidth > 1000");
    tab.getByLabel("Patch").click();
    awaitRecorded(site, "click", "true", "true");

    phone.press("Continue here");
    banner.button(TAKE_BACK);
    phone.press("Hide it there");
    Wait.eventually(() -> assertThat(chromium.frontUrl()).isEqualTo("about:blank"));
    assertThat(handoff.state()).isEqualTo("opened");
    finish();
  }

  /** Whether the page gets no keys from the computer. */
  private static boolean isLocked(Page tab) {
    tab.evaluate("() => { window.gotKey = false; document.onkeydown = () => (gotKey = true); }");
    tab.keyboard().press("Shift");
    return tab.evaluate("gotKey").equals(false);
  }

  @Test
  void thePopupOffersNoDoneAndTheLinkCannotBringThePageUp() {
    openOnPhone("<h1>Sign</h1>" + patch(MAGENTA, "record('click')"));

    assertThat(Http.send(Http.to(handoff.link()).POST(BodyPublishers.noBody())).statusCode())
        .isEqualTo(202);
    phone.tap(MAGENTA);
    awaitRecorded(site, "click", "true");
    assertThat(chromium.frontUrl()).isEqualTo("about:blank");

    var popup = person.popup();
    popup.getByText("It is being finished on Android phone").waitFor();
    assertThat(Person.button(popup, "Done")).hasCount(0);
    Person.press(Person.button(popup, TAKE_BACK));
    person.banner(person.heldTab()).press("Done");
    assertThat(handoff.outcome().string("state")).isEqualTo("done");
    phone.awaitText("This request has ended");
  }

  @Test
  void theViewWorksWhileTheWindowIsMinimised() {
    setWindowState("minimized");
    try {
      openOnPhone("<h1>Sign</h1>" + patch(MAGENTA, "this.style.background = '#0ff'"));
      phone.tap(MAGENTA);
      phone.find(CYAN);
      assertThat(chromium.inWorker("chrome.windows.getAll()").findValuesAsText("state"))
          .containsExactly("minimized");
    } finally {
      setWindowState("normal");
    }
  }

  private void setWindowState(String state) {
    chromium.inWorker(
        "chrome.windows.getAll().then(([{ id }]) => chrome.windows.update(id, { state: '%s' }))"
            .formatted(state));
    Wait.eventually(
        () ->
            assertThat(chromium.inWorker("chrome.windows.getAll()").findValuesAsText("state"))
                .containsExactly(state));
  }

  @ParameterizedTest
  @ValueSource(strings = {"load", "focus", "late"})
  void signingInWorksWheneverAPasswordManagersMenuAppears(String moment) {
    openOnPhone(
        """
        <form data-menu=%s onsubmit="event.preventDefault(); record('sent', [who.value, pass.value])">
          <input id=who aria-label=User><input id=pass type=password aria-label=Password><button>Sign in</button>
        </form>"""
            .formatted(moment));

    phone.type("User", "zoe");
    phone.type("Password", "open sesame\n");

    awaitRecorded(site, "sent", "[\"zoe\",\"open sesame\"]");
  }

  @Test
  void thePersonDeclinesWithANote() {
    openOnPhone("<h1>Sign</h1>");

    phone.field("Note").fill("Not today.");
    phone.press("I can't");

    phone.awaitText("You declined this request");
    assertThat(handoff.outcome().string("state")).isEqualTo("declined");
    assertThat(handoff.outcome().string("note")).isEqualTo("Not today.");
    Wait.eventually(() -> assertThat(inTab("() => innerWidth > 1000")).isEqualTo("true"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"about:blank", Desktop.OTHER_PROGRAM})
  void aPopUpIsShownOnThePhoneAndTakesNoFocusOnTheComputer(String focused) {
    var provider = sites.fresh("example.net");
    var popUp =
        provider.page(
            "/",
            FOR_PHONES + "<h1>Provider</h1>" + patch(CYAN, "record('opener', opener !== null)"));
    var desktop = chromium.display().desktop();
    desktop.focus(focused);
    openOnPhone(
        "<h1>Shop</h1>"
            + patch(MAGENTA, "open('%s', '', 'width=500,height=500')".formatted(popUp)));

    phone.tap(MAGENTA);
    phone.tap(CYAN);
    awaitRecorded(provider, "opener", "true");
    assertThat(phone.tab().locator(".address")).hasText(provider.origin());
    assertThat(desktop.focusedTitle()).startsWith(focused);
    assertThat(chromium.frontUrl()).isEqualTo("about:blank");

    phone.field("Window").selectOption("Page");
    phone.find(MAGENTA);
    phone.field("Window").selectOption("Pop-up");
    phone.press("Close the pop-up");
    phone.find(MAGENTA);
    assertThat(chromium.tabsAt(provider.origin())).isEmpty();
    assertThat(desktop.focusedTitle()).startsWith(focused);
  }

  @ParameterizedTest
  @ValueSource(strings = {"relay", Chromium.EXTENSION + "/popup.html", "chrome://version"})
  void theRelaysAnExtensionsAndChromesPagesAreNotShown(String address) {
    openOnPhone("<h1>Shop</h1>" + patch(MAGENTA, ""));

    chromium.inWorker(
        "chrome.tabs.query({ url: '*://%s/*' }).then(([{ id }]) => chrome.tabs.update(id, { url: '%s' }))"
            .formatted(site.host(), address.equals("relay") ? relay.url() + "/practice" : address));

    phone.awaitText("Go back, or finish on the computer");
    phone.tab().reload();
    phone.awaitText("Go back, or finish on the computer");
    phone.press("Pause agents");
    phone.press("Resume agents");
    phone.button("Pause agents").waitFor();
    assertThat(phone.tab().locator("canvas").evaluate(IS_BLANK)).isEqualTo(true);
    phone.press("Back");
    phone.awaitPicture();
    assertThat(phone.tab().locator(".address")).hasText(site.origin());
  }
}
