package dev.baton.e2e.specs.access;

import static dev.baton.e2e.harness.Wait.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.MouseButton;
import dev.baton.e2e.harness.AgentPage;
import dev.baton.e2e.harness.Site;
import dev.baton.e2e.harness.Spec;
import dev.baton.e2e.harness.Wait;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * A shared tab is marked by a tab group, and sharing ends when the person takes the tab to another
 * site.
 */
class SharedTabSpec extends Spec {
  private Site bank;
  private Page tab;
  private int tabId;

  @BeforeEach
  void visitAShop() {
    bank = sites.fresh("example.net");
    site.page("/basket", "<h1>Basket</h1>");
    var url =
        site.page(
            "/",
            "<h1>Shop</h1><a id='bank' href='%s'>Bank</a>"
                .formatted(bank.page("/", "<title>Balance</title><h1>Balance</h1>")));
    tab = person.visit(url);
    tabId = chromium.inWorker("chrome.tabs.query({url: '%s'})".formatted(url)).at("/0/id").asInt();
  }

  @Test
  void sharingEndsWhenThePersonLeavesTheSiteAndTheTabsGroupIsRestored() {
    chromium.inWorker(
        "chrome.tabs.group({tabIds: %d}).then(id => chrome.tabGroups.update(id, {title: 'Errands'}))"
            .formatted(tabId));
    var page = share();
    assertThat(state()).isEqualTo("Baton: shared with " + agent.name());

    tab.navigate(site.url("/basket"));
    assertThat(page.snapshot()).contains("Basket");
    page.navigate(site.url("/"));
    tab.click("#bank");

    eventually(() -> assertThat(state()).isEqualTo("Errands"));
    var refused = page.attempt("browser_navigate", "action", "back");
    assertThat(refused.errorCode()).isEqualTo("page_closed");
    assertThat(refused.errorMessage()).contains("another site");
    assertThat(chromium.tabsAt(bank.url("/"))).hasSize(1);
    assertThat(agent.transcript()).doesNotContain(bank.host(), "Balance");
  }

  @Test
  void aChromeUrlEndsSharingAndAPinnedTabIsPinnedAgain() {
    chromium.inWorker("chrome.tabs.update(%d, {pinned: true})".formatted(tabId));
    var page = share();
    var watch = page.begin("browser_wait_for", "text", "Never", "timeout_s", 40);

    tab.navigate("chrome://version");

    assertThat(watch.join().errorMessage()).contains("another site");
    eventually(() -> assertThat(state()).isEqualTo("pinned"));
  }

  @Test
  void sharingEndsWhenTheTabLeavesItsGroup() {
    var page = share();

    chromium.inWorker("chrome.tabs.update(%d, {pinned: true})".formatted(tabId));

    eventually(
        () -> assertThat(page.attempt("browser_snapshot").toString()).contains("page_closed"));
    assertThat(state()).isEqualTo("pinned");
  }

  @Test
  void neitherTheAgentsClickNorASignInDuringAHandoffEndsSharing() {
    var page = share();
    assertThat(page.click("#bank").field("outside_identity").asBoolean()).isTrue();

    var handoff = agent.handOff(site.host(), "page_id", page.id());
    person.follow(handoff);
    tab.navigate(sites.fresh("example.org").page("/", "<h1>Sign in</h1>"));
    tab.navigate(site.url("/basket"));
    person.banner(person.heldTab()).press("Done");

    assertThat(handoff.outcome().snapshot()).contains("Basket");
    page.call("browser_close");
    eventually(() -> assertThat(state()).isEqualTo("plain"));
  }

  @Test
  void aTabThatThePersonOpensFromItIsNeitherSharedNorMarked() {
    var page = share();
    tab.bringToFront();

    tab.locator("#bank").click(new Locator.ClickOptions().setButton(MouseButton.MIDDLE));

    var opened = "chrome.tabs.query({url: '%s'})".formatted(bank.url("/"));
    eventually(() -> assertThat(chromium.inWorker(opened).at("/0/groupId").asInt()).isEqualTo(-1));
    assertThat(agent.call("browser_pages").each("pages", "page_id")).containsExactly(page.id());
  }

  private AgentPage share() {
    person.pressInPopup("Share this tab");
    eventually(() -> assertThat(state()).startsWith("Baton"));
    return agent.page(
        Wait.untilPresent(
            "the shared page",
            () -> agent.call("browser_pages").each("pages", "page_id").stream().findFirst()));
  }

  /** The title of the tab's group, or else whether it is pinned. */
  private String state() {
    return chromium
        .inWorker(
            """
            chrome.tabs.get(%d).then(({groupId, pinned}) => groupId < 0
                ? (pinned ? 'pinned' : 'plain')
                : chrome.tabGroups.get(groupId).then(({title}) => title, () => 'changing'))
            """
                .formatted(tabId))
        .asText();
  }
}
