package dev.baton.e2e.specs.access;

import static dev.baton.e2e.harness.Wait.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import dev.baton.e2e.harness.Site;
import dev.baton.e2e.harness.Spec;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Promise 6 of docs/security.md: the person keeps their focus. */
class FocusSpec extends Spec {
  private Site personsSite;
  private Page ownTab;

  @BeforeEach
  void focusThePersonsOwnTab() {
    personsSite = sites.fresh("example.org");
    ownTab = person.visit(personsSite.page("/", "<textarea></textarea>"));
    ownTab.click("textarea");
    ownTab.evaluate(
        "() => { onblur = document.onvisibilitychange = (event) => record('disturbed', event.type) }");
  }

  @Test
  void theAgentWorksInBackgroundTabsOfAGroupWithItsName() {
    var page =
        agent.open(
            site.page(
                "/",
                "<input autofocus><button onclick=\"window.focus(); record('clicked')\">Go</button>"));

    page.fill("input", "text");
    page.click("button");
    page.call("browser_take_screenshot");
    page.call("browser_navigate", "action", "reload");
    agent.handOff(site.host(), "url", site.page("/next", "<h1>Next</h1>"), "prepare", true);
    agent.handOff(site.host());

    assertThat(site.recorded("clicked")).hasSize(1);
    assertThat(personsSite.recorded("disturbed")).isEmpty();
    assertThat(chromium.frontUrl()).isEqualTo(personsSite.url("/"));
    var groupTitles =
        chromium.inWorker(
            """
            chrome.tabs.query({ url: '*://%s/*' })
              .then((tabs) => Promise.all(tabs.map((tab) => chrome.tabGroups.get(tab.groupId))))"""
                .formatted(site.host()));
    assertThat(groupTitles.findValuesAsText("title"))
        .hasSize(2)
        .allMatch(title -> title.contains(agent.name()));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<a id=go href=/pop-up target=_blank>Open</a>",
        "<button id=go onclick=\"window.open('/pop-up')\">Open</button>",
        "<button id=go onclick=\"window.open('/pop-up', '', 'width=500,height=500')\">Open</button>"
      })
  void aPopUpOpensAndStaysInTheBackground(String opener) {
    site.page("/pop-up", "<button onclick=\"record('clicked')\">Confirm</button>");
    var page = agent.open(site.page("/", opener));

    var popUp = agent.page(page.click("#go").each("opened_pages", "page_id").get(0));
    popUp.click("button");

    assertThat(site.recorded("clicked")).hasSize(1);
    assertThat(personsSite.recorded("disturbed")).isEmpty();
    assertThat(chromium.frontUrl()).isEqualTo(personsSite.url("/"));
  }

  @Test
  void aRestoredBatonTabGroupWithoutAgentPagesIsUngrouped() {
    chromium.inWorker(
        """
        chrome.tabs.query({ url: '*://%s/*' })
          .then(([tab]) => chrome.tabs.group({ tabIds: tab.id }))
          .then((id) => chrome.tabGroups.update(id, { title: 'Baton: earlier' }))"""
            .formatted(personsSite.host()));

    eventually(() -> assertThat(chromium.inWorker("chrome.tabGroups.query({})")).isEmpty());
  }
}
