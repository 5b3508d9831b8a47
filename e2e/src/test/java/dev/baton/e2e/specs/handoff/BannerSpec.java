package dev.baton.e2e.specs.handoff;

import static dev.baton.e2e.harness.Wait.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.BoundingBox;
import dev.baton.e2e.harness.Handoff;
import dev.baton.e2e.harness.Person;
import dev.baton.e2e.harness.Response;
import dev.baton.e2e.harness.Spec;
import dev.baton.e2e.harness.Wait;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The handoff banner: what it shows, that it stays usable on any page, and the popup as its
 * fallback.
 */
class BannerSpec extends Spec {
  private Handoff handoff;

  private Page handOver(Response response, String reason) {
    var url = site.route("/", request -> response);
    handoff = agent.handOff(addIdentity(site), "url", url, "reason", reason);
    return person.follow(handoff);
  }

  private Page handOver(String markup) {
    return handOver(Response.html(markup), "Your turn.");
  }

  @Test
  void itShowsWhoAsksWhereAndTheReasonAsPlainText() {
    var reason = "<b>Bold</b> <a href=//example.net>link</a> &amp; <img src=x>";

    var frame = person.banner(handOver(Response.html("<h1>Home</h1>"), reason)).frame();

    assertThat(frame.locator("body").innerText()).contains(agent.name(), site.host(), reason);
    assertThat(frame.locator("a[href], img[src=x]").count()).isZero();
    person.popup().getByText(reason).waitFor();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Content-Security-Policy: default-src 'none'; frame-src 'none'; style-src 'none'",
        "Content-Security-Policy: require-trusted-types-for 'script'; trusted-types 'none'",
        "Cross-Origin-Embedder-Policy: require-corp"
      })
  void itWorksUnderAStrictPolicy(String header) {
    var parts = header.split(": ", 2);

    pressDoneWithTheMouse(
        handOver(Response.html("<h1>Strict</h1>").header(parts[0], parts[1]), "Go."));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "document.documentElement.dir = 'rtl'",
        "document.querySelector('dialog').showModal()",
        "document.querySelector('dialog').showModal(); document.querySelector('dialog').remove()",
        "document.querySelector('[popover]:not(baton-banner)').showPopover()",
        "document.querySelector('baton-banner').remove()",
        "document.querySelector('baton-banner').inert = true",
        "document.querySelector('baton-banner').style.cssText = 'display: none !important'",
        "document.querySelector('style').append('baton-banner, iframe { opacity: 0 !important; display: none !important }')",
        "document.body.inert = true",
        "document.documentElement.style.transform = 'translateX(0)'; scrollTo(0, 2000)",
        "document.documentElement.innerHTML = '<h1>Another page</h1>'",
        "document.open(); document.write('<h1>Another page</h1>'); document.close()"
      })
  void itStaysUsableWhateverThePagesScriptDoes(String script) {
    var tab =
        handOver(
            """
            <style>body { height: 5000px } div { width: 100vw; height: 100vh; background: grey }</style>
            <dialog><button>Accept cookies</button></dialog><div popover="manual">A cover</div>
            """);

    tab.evaluate("() => { " + script + " }");

    pressDoneWithTheMouse(tab);
  }

  @Test
  void thePopupOffersDoneWhenASandboxBlocksTheBanner() {
    var url =
        site.route(
            "/",
            request ->
                Response.html("<h1>Boxed</h1>").header("Content-Security-Policy", "sandbox"));
    handoff = agent.handOff(addIdentity(site), "url", url);
    person.openLink(handoff.link());
    assertBadgeAndPressDoneInThePopup();
  }

  @Test
  void thePopupOffersDoneOnChromesErrorPage() {
    var tab = handOver("<a href=http://127.0.0.1:1/>Go on</a>");
    eventually(() -> assertThat(badge()).isEmpty());

    tab.getByText("Go on").click();

    assertBadgeAndPressDoneInThePopup();
  }

  private void assertBadgeAndPressDoneInThePopup() {
    handoff.awaitState("opened");
    eventually(() -> assertThat(badge()).isEqualTo("1"));
    person.pressInPopup("Done");
    handoff.awaitState("done");
  }

  private String badge() {
    return chromium.inWorker("chrome.action.getBadgeText({})").asText();
  }

  @Test
  void chromeAssignsThePopupsShortcut() {
    assertThat(chromium.inWorker("chrome.commands.getAll()").findValuesAsText("shortcut"))
        .containsExactly("Alt+Shift+Y");
  }

  @Test
  void itFitsANarrowWindowWithTheLongestReason() {
    var tab = handOver(Response.html("<h1>Home</h1>"), "word ".repeat(60) + "w".repeat(200));

    tab.setViewportSize(320, 480);

    assertWhollyInView(tab);
    pressDoneWithTheMouse(tab);
  }

  @Test
  void itFitsAtDoubleZoom() {
    var tab = handOver("<h1>Home</h1>");

    chromium.inWorker("chrome.tabs.setZoom(2)");
    tab.waitForFunction("devicePixelRatio === 2");

    assertWhollyInView(tab);
    person.banner(tab).button("Done").press("Enter");
    handoff.awaitState("done");
  }

  @Test
  void itStartsInTheBottomLeftCornerAwayFromNotificationsAndCanBeMovedAndFolded() {
    var tab = handOver("<h1>Home</h1>");
    var banner = person.banner(tab);
    var height = ((Number) tab.evaluate("innerHeight")).doubleValue();
    eventually(() -> assertThat(boxOf(tab).y + boxOf(tab).height).isBetween(height - 40, height));
    var start = boxOf(tab);
    assertThat(start.x).isLessThan(40);

    banner.press("Move");
    eventually(
        () ->
            assertThat(Math.hypot(boxOf(tab).x - start.x, boxOf(tab).y - start.y))
                .isGreaterThan(200));
    banner.press("Fold");
    eventually(() -> assertThat(boxOf(tab).height).isLessThan(start.height));
    banner.press("Unfold");

    pressDoneWithTheMouse(tab);
  }

  @Test
  void itLeavesTheCaretInThePageAndWorksByKeyboardAlone() {
    var tab = handOver("<input id=code autofocus>");
    var done = person.banner(tab).button("Done");
    tab.waitForFunction("document.activeElement.id === 'code'");

    Wait.until(
        "Tab to reach Done",
        () -> {
          var reached = done.evaluate("(button) => button.matches(':focus')").equals(true);
          tab.keyboard().press(reached ? "Enter" : "Tab");
          return reached;
        });

    handoff.awaitState("done");
  }

  @Test
  void itFollowsThePersonToAnotherSiteAndItsPopUp() {
    var provider = sites.fresh("example.net");
    provider.page("/pop-up", "<h1>Confirm</h1>");
    var signIn =
        provider.page(
            "/",
            "<button onclick=\"window.open('/pop-up', '', 'width=600,height=600')\">Go on</button>");
    var tab = handOver("<a href=\"%s\">Sign in</a>".formatted(signIn));

    tab.getByText("Sign in").click();
    tab.waitForURL(signIn);
    person.banner(tab).button("Done");
    var popUp = tab.waitForPopup(() -> Person.button(tab, "Go on").click());

    pressDoneWithTheMouse(popUp);
  }

  private BoundingBox boxOf(Page tab) {
    return person.banner(tab).frame().frameElement().boundingBox();
  }

  private void assertWhollyInView(Page tab) {
    eventually(
        () -> {
          var inView =
              person
                  .banner(tab)
                  .frame()
                  .frameElement()
                  .evaluate(
                      """
                  (frame) => {
                    const { left, top, right, bottom } = frame.getBoundingClientRect();
                    return left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
                  }""");
          assertThat(inView).as("the banner is in the window").isEqualTo(true);
          for (var name : List.of("Done", "I can't")) {
            var fits = "(button) => button.getBoundingClientRect().bottom <= innerHeight";
            assertThat(person.banner(tab).button(name).evaluate(fits))
                .as(name + " is in the banner")
                .isEqualTo(true);
          }
        });
  }

  private void pressDoneWithTheMouse(Page tab) {
    person.banner(tab).press("Done");
    assertThat(handoff.outcome().string("state")).isEqualTo("done");
  }
}
