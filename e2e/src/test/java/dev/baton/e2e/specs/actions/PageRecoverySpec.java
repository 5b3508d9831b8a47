package dev.baton.e2e.specs.actions;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.baton.e2e.harness.AgentPage;
import dev.baton.e2e.harness.RunsInParallel;
import dev.baton.e2e.harness.Spec;
import dev.baton.e2e.harness.Wait;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * A frozen, crashed or discarded page is reported accurately, does not affect other pages, and can
 * be recovered.
 */
@RunsInParallel
class PageRecoverySpec extends Spec {
  private AgentPage page;
  private AgentPage otherPage;

  @BeforeEach
  void openTwoSites() {
    otherPage = agent.open(sites.fresh("example.net").page("/", "<h1>Bystander</h1>"));
    page =
        agent.open(
            site.page(
                "/",
                """
        <button onclick="record('click')">Go</button>
        <button onclick="record('freeze'); for (;;);">Freeze</button>
        <button onclick="record('said', confirm('Sure?'))">Ask</button>
        """));
  }

  @Test
  void aClickThatFreezesThePageIsASuccessThatIsNotSettled() {
    var click = page.begin("browser_click", "ref", "text=Freeze");
    Wait.eventually(() -> assertThat(site.recorded("freeze")).hasSize(1));
    assertThat(otherPage.snapshot()).contains("Bystander");

    assertThat(click.join().succeeded().string("settled")).isEqualTo("false");
    assertThat(page.attempt("browser_click", "ref", "text=Go").errorCode())
        .isEqualTo("page_unresponsive");
    assertWorksAfterAReload();
  }

  @Test
  void aCrashedPageIsReportedAndCanBeReloaded() {
    var target = chromium.tabsAt(site.url("/")).get(0);
    // The command is never answered, since its page is gone.
    var unused =
        CompletableFuture.runAsync(() -> chromium.devTools().send(target, "Page.crash", Map.of()));

    Wait.eventually(
        () ->
            assertThat(page.attempt("browser_snapshot").toString())
                .contains("page_unresponsive", "crashed"));
    assertThat(otherPage.snapshot()).contains("Bystander");
    assertWorksAfterAReload();
  }

  @Test
  void aDiscardedPageIsReportedAndCanBeReloaded() {
    withItsTab("chrome.tabs.discard(id)");

    assertThat(page.attempt("browser_click", "ref", "text=Go").errorMessage())
        .contains("discarded");
    assertWorksAfterAReload();
    assertThat(chromium.frontUrl()).isEqualTo("about:blank");
  }

  @Test
  void theAgentCanGoBackFromAChromeUrl() {
    withItsTab("chrome.tabs.update(id, {url: 'chrome://version'})");
    Wait.eventually(
        () -> assertThat(page.attempt("browser_snapshot").toString()).contains("outside_identity"));

    page.call("browser_navigate", "action", "back");
    page.click("text=Go");

    assertThat(site.recorded("click")).hasSize(1);
  }

  @Test
  void clicksWorkWhileDevToolsIsOpen() {
    var tab = new JsonObject();
    tab.addProperty("targetId", chromium.tabsAt(site.url("/")).get(0).id());
    person.context().browser().newBrowserCDPSession().send("Target.openDevTools", tab);
    Wait.until(
        "DevTools",
        () ->
            chromium.devTools().targets().stream()
                .anyMatch(each -> each.url().startsWith("devtools:")));

    page.click("text=Go");

    assertThat(site.recorded("click")).hasSize(1);
  }

  @Test
  void aNewWorkerTakesOverTheAttachmentAndItsDialog() {
    page.click("text=Ask");

    chromium.stopWorker();
    // A new tab restarts the worker. Playwright would block on the open dialog, so DevTools opens
    // the tab.
    chromium
        .devTools()
        .send(
            chromium.tabsAt("about:blank").get(0),
            "Target.createTarget",
            Map.of("url", site.page("/wake", "")));

    Wait.eventually(
        () -> assertThat(page.attempt("browser_snapshot").toString()).contains("dialog_open"));
    page.call("browser_handle_dialog", "accept", true);
    page.click("text=Go");
    assertThat(site.recorded("said")).containsExactly("true");
    assertThat(site.recorded("click")).hasSize(1);
  }

  private void assertWorksAfterAReload() {
    page.call("browser_navigate", "action", "reload");
    page.click("text=Go");
    assertThat(site.recorded("click")).hasSize(1);
  }

  private void withItsTab(String expression) {
    chromium.inWorker(
        "chrome.tabs.query({url: 'http://%s/*'}).then(([{id}]) => %s)"
            .formatted(site.host(), expression));
  }
}
