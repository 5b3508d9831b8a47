package dev.baton.e2e.specs.handoff;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.options.AriaRole;
import dev.baton.e2e.harness.AgentPage;
import dev.baton.e2e.harness.Banner;
import dev.baton.e2e.harness.Chromium;
import dev.baton.e2e.harness.Handoff;
import dev.baton.e2e.harness.Http;
import dev.baton.e2e.harness.Response;
import dev.baton.e2e.harness.Spec;
import java.net.http.HttpRequest;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * Promise 3 of docs/security.md: only the person ends a handoff as done, in the extension's own UI.
 */
class OnlyThePersonSpec extends Spec {
  private AgentPage page;
  private Handoff handoff;

  @BeforeEach
  void ask() {
    page = agent.open(site.page("/", "<h1>Home</h1><input autofocus>"));
    handoff = agent.handOff(site.host(), "page_id", page.id());
  }

  @Test
  void aPageScriptCannotPressDone() {
    var tab = person.follow(handoff);
    var banner = person.banner(tab);

    var reach =
        tab.evaluate(
            """
            () => {
              const host = document.querySelector('baton-banner');
              host.click();
              host.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter', bubbles: true }));
              for (const message of ['done', { type: 'done' }, { id: 1, request: { type: 'done' } }]) {
                for (let i = -1; i < frames.length; i++) (frames[i] ?? window).postMessage(message, '*');
              }
              return [host.shadowRoot, globalThis.chrome?.runtime, globalThis.batonBanner].filter(Boolean).length;
            }""");

    assertThat(reach).isEqualTo(0);
    assertCanStillBeDeclined(banner);
  }

  @Test
  void aBannerThatThePageEmbedsHasNoButtons() {
    var tab = person.follow(handoff);

    tab.evaluate(
        """
        (src) => new Promise((onload) =>
          document.body.append(Object.assign(document.createElement('iframe'), { id: 'copy', src, onload })))
          .then(() => {})""",
        Chromium.EXTENSION + "/banner.html");

    var copy = tab.querySelector("#copy").contentFrame();
    person.banner(tab).press("Move");
    assertThat(copy.getByRole(AriaRole.BUTTON).count()).isZero();
    assertThat(handoff.state()).isEqualTo("opened");
  }

  @Test
  void aReloadOrANavigationDoesNotEndTheHandoff() {
    var tab = person.follow(handoff);

    tab.reload();
    tab.navigate(sites.fresh("example.net").page("/", "<h1>Elsewhere</h1>"));
    tab.goBack();

    assertCanStillBeDeclined(person.banner(tab));
  }

  @Test
  void noRequestToTheLinkEndsTheHandoff() {
    var tab = person.follow(handoff);

    for (var suffix : List.of("", "/done", "?state=done")) {
      Http.get(handoff.link() + suffix);
      Http.send(
          Http.to(handoff.link() + suffix)
              .header("Origin", relay.url())
              .header("Authorization", "Bearer " + agent.token())
              .POST(HttpRequest.BodyPublishers.ofString("{\"state\": \"done\"}")));
    }

    assertCanStillBeDeclined(person.banner(tab));
  }

  @Test
  void theAgentCannotEvenOpenTheHandoffByItsLink() {
    var direct = page.attempt("browser_navigate", "url", handoff.link());
    var led = agent.open(site.route("/go", request -> Response.redirect(handoff.link())));

    assertThat(direct.errorCode()).isIn("url_not_allowed", "outside_identity");
    assertThat(led.latest().field("outside_identity").asBoolean()).isTrue();
    assertThat(page.snapshot()).contains("Home");
    assertThat(handoff.state()).isEqualTo("waiting");
    assertThat(chromium.frontUrl()).isEqualTo("about:blank");
  }

  @Test
  void theAgentCannotReachTheBannerThatStaysAfterDone() {
    var banner = person.banner(person.complete(handoff));
    handoff.awaitState("done");
    var box = banner.button("Take over").boundingBox();

    assertThat(page.snapshot()).doesNotContain("Take over");
    assertThat(page.attempt("browser_click", "ref", "text=Take over").errorCode())
        .isEqualTo("element_not_found");
    page.attempt("browser_click", "x", box.x + box.width / 2, "y", box.y + box.height / 2);
    for (var key : List.of("Tab", "Enter", "Tab", "Enter", "Tab", "Enter", "Shift+Tab", "Enter")) {
      page.attempt("browser_press_key", "key", key);
    }

    banner.button("Take over");
    assertThat(agent.call("browser_pages").each("pages", "holder")).containsExactly("agent");
  }

  /**
   * Declines the handoff. Events arrive in order, so an earlier Done would have ended it as done.
   */
  private void assertCanStillBeDeclined(Banner banner) {
    banner.decline("No.");
    assertThat(handoff.outcome().string("state")).isEqualTo("declined");
  }
}
