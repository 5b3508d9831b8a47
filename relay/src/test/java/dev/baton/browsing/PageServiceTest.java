package dev.baton.browsing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.fixture.Client;
import dev.baton.fixture.SimulatedBrowser;
import dev.baton.fixture.TestRelay;
import dev.baton.fixture.ToolResult;
import dev.baton.fixture.Wait;
import dev.baton.protocol.Command;
import dev.baton.protocol.ErrorCode;
import dev.baton.protocol.Event;
import dev.baton.protocol.Failure;
import dev.baton.protocol.FromExtension;
import dev.baton.protocol.FromRelay;
import dev.baton.protocol.IdentityId;
import dev.baton.protocol.PageCommand;
import dev.baton.protocol.PageId;
import dev.baton.protocol.PageOwner;
import dev.baton.protocol.Protocol;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PageServiceTest extends TestRelay {
  private String openError(Object... arguments) {
    return agent.tryCall("browser_open", arguments).error();
  }

  private String lastOpenedAs(SimulatedBrowser where) {
    List<Command.Open> opened = where.commands(Command.Open.class);
    return relay.access().identities().get(opened.get(opened.size() - 1).identityId()).name();
  }

  @Test
  void theBrowserGetsTheUrlThatWasChecked() {
    ToolResult opened = agent.call("browser_open", "url", " HTTPS://Mail.Exa\tmple.com:443/a?b");

    assertThat(opened.get("url")).isEqualTo("https://mail.example.com/a?b");
    assertThat(opened.get("snapshot")).contains("[ref=e1]");
  }

  @Test
  void eachBadOpenHasItsOwnErrorAndReachesNoBrowser() {
    assertThat(openError("url", "https://example.com.other.test", "identity", "mail"))
        .isEqualTo("outside_identity");
    assertThat(openError("url", SITE, "identity", "bank")).isEqualTo("identity_not_found");
    assertThat(openError("url", "file:///home")).isEqualTo("url_not_allowed");
    assertThat(openError("url", "http://localhost:" + relay.port())).isEqualTo("url_not_allowed");
    assertThat(openError("url", SITE, "browser", "phone")).isEqualTo("invalid_argument");
    assertThat(openError("url", SITE + "/" + "a".repeat(8192))).isEqualTo("too_large");
    assertThat(openError("url", SITE, "in_workspace", 2)).isEqualTo("forbidden");
    assertThat(browser.calls).isEmpty();
  }

  @Test
  void aNewSiteAsksForConsentAndThenGetsOneIdentity() {
    browser.hold(Command.AskConsent.class);
    CompletableFuture<ToolResult> first =
        agent.callAsync("browser_open", "url", "https://www.shop.test/cart");
    browser.socket.send(
        new FromExtension.Failed(
            browser.nextHeld().callId(),
            new Failure(
                ErrorCode.CONSENT_PENDING,
                "Asked.",
                "http://localhost/allow/1",
                null,
                null,
                null)));
    assertThat(Wait.of(first).get("error/link")).isEqualTo("http://localhost/allow/1");
    assertThat(Wait.of(first).text()).contains("consent_pending", "http://localhost/allow/1");
    assertThat(relay.cli("identity", "list")).hasSize(1);

    CompletableFuture<ToolResult> second =
        agent.callAsync("browser_open", "url", "https://www.shop.test/cart");
    FromRelay.Call asked = browser.nextHeld();
    browser.report(browser.event(new Event.SiteAllowed("https://www.shop.test")));
    browser.answer(asked);

    Wait.of(second).succeeded();
    assertThat(relay.cli("identity", "list").findValuesAsText("name"))
        .containsExactly("mail", "shop.test");
  }

  @Test
  void allowingASiteDoesNotUndoADisabledIdentity() {
    relay.cli("identity", "disable", "mail");

    browser.report(browser.event(new Event.SiteAllowed("https://app.example.com")));
    browser.report(browser.event(new Event.SiteAllowed("https://co.uk")));

    assertThat(openError("url", "https://app.example.com")).isEqualTo("identity_inactive");
    assertThat(browser.socket.all(FromRelay.Acknowledged.class)).hasSize(2);
    relay.cli("identity", "enable", "mail");
    agent.open("https://app.example.com");
    assertThat(relay.cli("identity", "list")).hasSize(1);
  }

  @Test
  void aDisabledIdentitysSiteCannotBeReachedThroughAParentDomainsIdentity() {
    String wiki = "https://a.wiki.example.com/";
    relay.cli("identity", "add", "wiki", "wiki.example.com");
    String page = agent.open(SITE);
    relay.cli("identity", "disable", "wiki");
    int calls = browser.calls.size();

    assertThat(
            List.of(
                openError("url", wiki),
                openError("url", wiki, "identity", "mail"),
                agent.tryCall("browser_navigate", "page_id", page, "url", wiki).error(),
                agent.tryCall("browser_download", "page_id", page, "url", wiki).error(),
                agent.tryCall("browser_handoff", "identity", "mail", "url", wiki).error()))
        .containsOnly("identity_inactive");
    assertThat(browser.calls).hasSize(calls);

    relay.cli("identity", "add", "team", "a.wiki.example.com");
    agent.call("browser_navigate", "page_id", page, "url", wiki);
  }

  @Test
  void anIdentityIsFoundByNameIdOrHostAndTheMostSpecificWins() {
    String id =
        relay
            .cli("identity", "add", "wiki", "wiki.example.com", "--also", "cdn.test")
            .get("id")
            .asText();

    for (String identity : List.of("", "WIKI", id, "Wiki.Example.com", "cdn.test")) {
      agent.call("browser_open", "url", "https://a.wiki.example.com", "identity", identity);
      assertThat(lastOpenedAs(browser)).isEqualTo("wiki");
    }
  }

  @Test
  void withSeveralBrowsersTheAgentMustChoose() {
    var desk = new SimulatedBrowser(relay, "--name", "desk");
    relay.cli("identity", "add", "work", "app.example.com", "--browser", "desk");

    assertThat(openError("url", "https://app.example.com")).isEqualTo("ambiguous_identity");
    assertThat(openError("url", "https://new.test")).isEqualTo("ambiguous_identity");
    agent.call("browser_open", "url", "https://app.example.com", "browser", "desk");
    assertThat(lastOpenedAs(desk)).isEqualTo("work");
    assertThat(browser.calls).isEmpty();
  }

  @Test
  void workspacesShareNothingUntilARoleIsGiven() {
    int other = relay.cli("workspace", "add", "other").get("id").asInt();
    Client bob = relay.agent("bob", "--workspace", "other");

    assertThat(bob.call("browser_identities").fields().get("identities")).isEmpty();
    assertThat(bob.tryCall("browser_open", "url", SITE, "identity", "mail").error())
        .isEqualTo("identity_not_found");
    assertThat(bob.tryCall("browser_open", "url", SITE, "browser", "laptop").error())
        .isEqualTo("invalid_argument");
    assertThat(bob.tryCall("browser_open", "url", SITE).error()).isEqualTo("browser_offline");

    relay.cli("agent", "role", "bob", "edit", "--workspace", "default");
    String page = bob.call("browser_open", "url", SITE, "in_workspace", 1).get("page_id");

    bob.call("browser_snapshot", "page_id", page);
    assertThat(bob.call("browser_pages").fields().get("pages")).isEmpty();
    assertThat(bob.call("browser_identities").get("workspaces/0/id")).isEqualTo("" + other);
  }

  @Test
  void aPageStaysOnItsIdentityUnlessItIsMoved() {
    String shop = relay.cli("identity", "add", "shop", "shop.test").get("id").asText();
    String page = agent.open(SITE);

    assertThat(
            agent.tryCall("browser_navigate", "page_id", page, "url", "https://shop.test").error())
        .isEqualTo("outside_identity");
    assertThat(
            agent.tryCall("browser_download", "page_id", page, "url", "https://shop.test").error())
        .isEqualTo("outside_identity");
    agent.call("browser_navigate", "page_id", page, "url", "https://shop.test", "identity", "shop");

    assertThat(browser.commands(PageCommand.Navigate.class))
        .containsExactly(
            new PageCommand.Navigate(
                new PageId(page), "https://shop.test/", null, new IdentityId(shop)));
  }

  @Test
  void closedAndUnknownPagesGiveDifferentErrors() {
    String closed = agent.open(SITE);
    String lost = agent.open(SITE);

    agent.call("browser_close", "page_id", closed);
    assertThat(agent.tryCall("browser_snapshot", "page_id", closed).error())
        .isEqualTo("page_closed");
    browser.pages.clear();
    browser.connect();

    assertThat(agent.tryCall("browser_snapshot", "page_id", lost).error()).isEqualTo("page_closed");
    assertThat(agent.tryCall("browser_snapshot", "page_id", "p_other").error())
        .isEqualTo("page_not_found");
  }

  @Test
  void reportsAboutAnotherBrowsersPagesAreIgnored() {
    String page = agent.open(SITE);
    PageOwner owner = browser.pages.get(0);
    var other = new SimulatedBrowser(relay, "--name", "other");
    var itsOwn =
        new IdentityId(
            relay
                .cli("identity", "add", "shop", "shop.test", "--browser", "other")
                .get("id")
                .asText());

    other.socket.send(new FromExtension.PageGone(owner.pageId(), null));
    other.socket.send(
        new FromExtension.PageOwned(new PageOwner(owner.pageId(), owner.agentId(), itsOwn)));
    other.socket.send(
        new FromExtension.PageOwned(
            new PageOwner(new PageId("p_made_up"), owner.agentId(), owner.identityId())));
    other.sync();

    agent.call("browser_snapshot", "page_id", page);
    assertThat(agent.tryCall("browser_snapshot", "page_id", "p_made_up").error())
        .isEqualTo("page_not_found");
    assertThat(other.calls).isEmpty();
  }

  @Test
  void aListingShowsOnlyTheOriginOfAPageThatCannotBeRead() {
    agent.open(SITE);
    relay.agent("bob").open(SITE);
    assertThat(agent.call("browser_pages").fields().findValuesAsText("title"))
        .containsExactly("Inbox");

    relay.cli("agent", "role", "ada", "view");
    assertThat(agent.call("browser_pages").text())
        .contains("url=" + SITE + " ")
        .doesNotContainIgnoringCase("inbox");

    relay.cli("agent", "role", "ada", "edit");
    browser.quit();
    assertThat(agent.call("browser_pages").get("pages/0/url")).isEqualTo(SITE);
  }

  @Test
  void anAgentHasAtMostFiftyPages() {
    List<String> pages = Stream.generate(() -> agent.open(SITE)).limit(Protocol.MAX_PAGES).toList();

    assertThat(openError("url", SITE)).isEqualTo("rate_limited");
    agent.call("browser_close", "page_id", pages.get(0));
    agent.open(SITE);
  }
}
