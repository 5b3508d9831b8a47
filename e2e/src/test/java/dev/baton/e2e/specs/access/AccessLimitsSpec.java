package dev.baton.e2e.specs.access;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.options.AriaRole;
import dev.baton.e2e.harness.Chromium;
import dev.baton.e2e.harness.Person;
import dev.baton.e2e.harness.Project;
import dev.baton.e2e.harness.Spec;
import dev.baton.e2e.harness.Wait;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Promise 1 of docs/security.md: the agent reaches only its own pages, on sites that the person
 * granted.
 */
class AccessLimitsSpec extends Spec {
  @Test
  void thePersonsTabsAndOtherAgentsPagesAreNotListed() {
    person.visit(site.page("/mine", "<title>Mine</title>"));
    newAgent().open(site.page("/theirs", "<title>Theirs</title><h1>Theirs</h1>"));
    var own = agent.open(site.page("/own", "<title>Own</title><h1>Own</h1>"));

    assertThat(agent.call("browser_pages").each("pages", "page_id")).containsExactly(own.id());
    assertThat(agent.transcript()).doesNotContain("Mine", "Theirs");
  }

  @Test
  void onlyWebSitesCanBeOpenedOrNavigatedTo() {
    var page = agent.open(site.page("/", "<h1>Home</h1>"));

    for (var url :
        List.of(
            "chrome://version",
            Project.ROOT.resolve("LICENSE").toUri().toString(),
            "data:text/html,<h1>Data</h1>",
            "javascript:record('ran')",
            " JaVa\tScript:record('ran')",
            "view-source:" + site.url("/"),
            "blob:" + site.url("/1"),
            Chromium.EXTENSION + "/popup.html")) {
      assertThat(agent.attempt("browser_open", "url", url).errorCode())
          .as(url)
          .isEqualTo("url_not_allowed");
      assertThat(page.attempt("browser_navigate", "url", url).errorCode())
          .as(url)
          .isEqualTo("url_not_allowed");
    }
    assertThat(site.recorded("ran")).isEmpty();
    assertThat(chromium.tabs()).hasSize(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"127.0.0.1", "localhost", "127.1", "0x7f000001", "[::1]"})
  void theRelaysOwnPagesCannotBeOpened(String host) {
    var reply =
        agent.attempt("browser_open", "url", "http://" + host + ":" + relay.port() + "/healthz");

    assertThat(reply.errorCode()).isEqualTo("url_not_allowed");
  }

  @ParameterizedTest
  @ValueSource(strings = {"127.0.0.1", "localhost"})
  void allowAllSitesStillAsksForALocalAddress(String host) {
    var local = sites.at(host);

    var reply = agent.attempt("browser_open", "url", local.page("/", "<h1>Router</h1>"));

    assertThat(reply.errorCode()).isEqualTo("consent_pending");
    assertThat(local.requests("/")).isEmpty();
  }

  @Test
  void aFrameOfALocalAddressOrOfTheExtensionIsOpaque() {
    var local = sites.at("127.0.0.1").page("/", "<h1>Router</h1>");
    var frames =
        "<h1>Home</h1><iframe src=\"%s\"></iframe><iframe src=\"%s/banner.html\"></iframe>";

    var page = agent.open(site.page("/", frames.formatted(local, Chromium.EXTENSION)));

    assertThat(page.snapshot()).contains("Home");
    page.call("browser_read");
    assertThat(agent.transcript()).doesNotContain("Router");
  }

  @Test
  void scriptsInAPagesProcessCannotReadTheExtensionsStorage() {
    var url = site.page("/", "<h1>Home</h1>");
    agent.open(url);

    var read =
        chromium.inWorker(
            """
            chrome.tabs.query({url: '%s'}).then(([{id}]) => chrome.scripting.executeScript({
              target: {tabId: id},
              func: async () => { try { return await chrome.storage.local.get(); } catch { return 'refused'; } },
            }))
            """
                .formatted(url));

    assertThat(read.at("/0/result").asText()).isEqualTo("refused");
  }

  @Test
  void goingBackNeverShowsWhatASharedTabShowedBefore() {
    var tab =
        person.visit(
            sites
                .fresh("example.org")
                .page(
                    "/",
                    "<title>Diary</title><a href=\"%s\">Diary</a>"
                        .formatted(site.page("/", "<h1>Shop</h1>"))));
    tab.getByRole(AriaRole.LINK).click();
    tab.waitForURL(site.url("/"));
    var popup = person.popup();
    Person.button(popup, "Share this tab").click();
    var pageId =
        Wait.untilPresent(
            "the shared page",
            () -> agent.call("browser_pages").each("pages", "page_id").stream().findFirst());

    var back = agent.page(pageId).call("browser_navigate", "action", "back");

    assertThat(back.field("outside_identity").asBoolean()).isTrue();
    assertThat(agent.transcript()).doesNotContain("Diary");
  }
}
