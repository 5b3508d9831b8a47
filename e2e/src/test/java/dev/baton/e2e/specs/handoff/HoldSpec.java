package dev.baton.e2e.specs.handoff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.MainStory;
import dev.baton.e2e.harness.Spec;
import org.junit.jupiter.api.Test;

/**
 * Promise 2 of docs/security.md: while the person holds a page, agents can neither see nor touch
 * it.
 */
class HoldSpec extends Spec {
  @Test
  @MainStory
  void theHoldCoversTheIdentitysOtherPagesForEveryAgentAndNoOtherSite() {
    var colleague = newAgent();
    var url = site.page("/", "<h1>Home</h1>");
    var colleaguesPage = colleague.open(url);
    var ownOtherPage = agent.open(url);
    var elsewhere = agent.open(sites.fresh("example.org").page("/", "<h1>Elsewhere</h1>"));
    var handoff = agent.handOff(site.host(), "page_id", agent.open(url).id());

    var tab = person.follow(handoff);

    assertThat(ownOtherPage.attempt("browser_snapshot").errorCode()).isEqualTo("person_has_page");
    assertThat(colleaguesPage.attempt("browser_snapshot").errorCode()).isEqualTo("person_has_page");
    assertThat(colleague.attempt("browser_open", "url", url).errorCode())
        .isEqualTo("person_has_page");
    assertThat(elsewhere.snapshot()).contains("Elsewhere");

    person.banner(tab).press("Done");
    handoff.awaitState("done");
    assertThat(colleaguesPage.snapshot()).contains("Home");
  }

  @Test
  void theHoldCoversAnOpenerWhosePopUpMovedToAnotherIdentity() {
    var provider = sites.fresh("example.net");
    site.page("/pop-up", "<h1>Pop-up</h1>");
    var opener =
        agent.open(site.page("/", "<button onclick=\"window.open('/pop-up')\">Open</button>"));
    var popUp = agent.page(opener.click("button").each("opened_pages", "page_id").get(0));
    popUp.call(
        "browser_navigate",
        "identity",
        addIdentity(provider),
        "url",
        provider.page("/", "<h1>Provider</h1>"));

    person.follow(agent.handOff(provider.host(), "page_id", popUp.id()));

    assertThat(opener.attempt("browser_snapshot").errorCode()).isEqualTo("person_has_page");
  }

  @Test
  void thePageListDoesNotRevealWhereThePersonNavigates() {
    site.page("/diagnosis", "<title>Diagnosis</title><a href=/results target=_blank>Results</a>");
    var page = agent.open(site.page("/", "<a href=/diagnosis>Next</a>"));
    var tab = person.follow(agent.handOff(site.host(), "page_id", page.id()));

    tab.getByText("Next").click();
    tab.waitForPopup(() -> tab.getByText("Results").click());

    var pages = agent.call("browser_pages");
    assertThat(pages.each("pages", "holder")).containsExactly("person");
    assertThat(pages.toString()).doesNotContainIgnoringCase("diagnosis").doesNotContain("results");
  }

  @Test
  @MainStory
  void aCommandInFlightIsDroppedAndNeverRunsLater() {
    var page =
        agent.open(
            site.page("/", "<button id=pay disabled onclick=\"record('paid')\">Pay</button>"));
    var handoff = agent.handOff(site.host(), "page_id", page.id());
    person.tabs();
    var click = page.begin("browser_click", "ref", "#pay");
    var watch = page.begin("browser_wait_for", "text", "Never", "timeout_s", 40);

    var tab = person.follow(handoff);
    tab.evaluate("pay.disabled = false");

    assertThat(watch.join().errorCode()).isEqualTo("person_has_page");
    assertThat(click.join().isError()).isTrue();
    person.banner(tab).press("Done");
    handoff.outcome();
    assertThat(site.recorded("paid")).isEmpty();
  }

  @Test
  void theDebuggerIsDetachedBeforeTheBannerOffersDone() {
    var page = agent.open(site.page("/", "<button>Save</button>"));
    page.click("button");
    assertThat(isDebugging()).isTrue();

    person.follow(agent.handOff(site.host(), "page_id", page.id()));

    assertThat(isDebugging()).isFalse();
  }

  /**
   * Whether the extension's debugger is attached. Chrome accepts a command only if this extension
   * is attached to the tab.
   */
  private boolean isDebugging() {
    return chromium
        .inWorker(
            """
            chrome.tabs.query({ url: '*://%s/*' })
              .then(([tab]) => chrome.debugger.sendCommand({ tabId: tab.id }, 'Page.getFrameTree'))
              .then(() => true, () => false)"""
                .formatted(site.host()))
        .asBoolean();
  }
}
