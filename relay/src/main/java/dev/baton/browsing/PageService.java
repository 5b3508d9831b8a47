package dev.baton.browsing;

import dev.baton.access.AccessStores;
import dev.baton.access.Agent;
import dev.baton.access.Browser;
import dev.baton.access.Identity;
import dev.baton.access.IdentityResolver;
import dev.baton.access.Role;
import dev.baton.connection.Caller;
import dev.baton.connection.CommandSender;
import dev.baton.failure.FailureException;
import dev.baton.protocol.AgentId;
import dev.baton.protocol.BrowserId;
import dev.baton.protocol.Command;
import dev.baton.protocol.ErrorCode;
import dev.baton.protocol.PageCommand;
import dev.baton.protocol.PageId;
import dev.baton.protocol.PageView;
import dev.baton.protocol.Protocol;
import dev.baton.url.RelayAddress;
import dev.baton.url.Site;
import dev.baton.url.WebUrl;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Opens, lists and sends commands to an agent's pages. The extension makes the final check of the
 * grant and of who holds the page.
 */
public final class PageService {
  private final AccessStores access;
  private final PageStore pages;
  private final CommandSender commandSender;
  private final RelayAddress address;
  private final PageListing listing;

  public PageService(
      AccessStores access,
      PageStore pages,
      CommandSender commandSender,
      RelayAddress address,
      Clock clock) {
    this.access = access;
    this.pages = pages;
    this.commandSender = commandSender;
    this.address = address;
    this.listing = new PageListing(access, pages, commandSender, clock);
  }

  /**
   * Throws unless the page is this agent's and open, its identity is active, and the agent has the
   * role in its workspace.
   */
  public AuthorizedPage authorize(Agent agent, PageId id, Role needed) {
    Page page =
        pages
            .find(id)
            .filter(found -> found.agentId().equals(agent.id()))
            .orElseThrow(
                () ->
                    new FailureException(
                        ErrorCode.PAGE_NOT_FOUND,
                        "You have no page with that id. browser_pages lists yours."));
    Identity identity = access.identities().get(page.identityId());
    agent.require(needed, identity.workspaceId());
    requireUsable(identity);
    if (page.gone()) {
      throw pages.hasLeftSite(id)
          ? new FailureException(ErrorCode.PAGE_CLOSED, Protocol.SHARED_TAB_LEFT)
          : closed();
    }
    return new AuthorizedPage(id, identity);
  }

  /** Fails unless the identity's pages may be used. Those of a removed one count as closed. */
  public static void requireUsable(Identity identity) {
    if (identity.state() == Identity.State.REMOVED) {
      throw closed();
    }
    identity.requireActive();
  }

  private static FailureException closed() {
    return new FailureException(
        ErrorCode.PAGE_CLOSED,
        "That page was closed or given back to the person. Open another with browser_open.");
  }

  public <R> CompletableFuture<R> run(Caller caller, AuthorizedPage page, Command<R> command) {
    return commandSender.call(page.identity().requireBrowser(), caller, command);
  }

  public CompletableFuture<PageView> open(
      Caller caller,
      long workspaceId,
      String urlText,
      @Nullable String identityName,
      @Nullable String browserName) {
    WebUrl url = address.parseAllowed(urlText);
    BrowserId browserId =
        browserName == null
            ? null
            : access.browsers().choose(workspaceId, browserName).orElseThrow().id();
    var resolver = new IdentityResolver(access, workspaceId, browserId);
    Optional<Identity> known =
        identityName == null
            ? resolver.findCovering(url)
            : Optional.of(resolver.resolve(identityName, null));
    known.ifPresent(identity -> requireMayVisit(identity, url));
    requireRoomForPage(caller.agentId());
    return known
        .map(CompletableFuture::completedFuture)
        .orElseGet(
            () ->
                askForSite(
                    caller,
                    url,
                    access
                        .browsers()
                        .choose(workspaceId, browserName)
                        .orElseThrow(() -> Identity.noBrowser(workspaceId))))
        .thenCompose(
            identity ->
                commandSender.call(
                    identity.requireBrowser(),
                    caller,
                    new Command.Open(identity.id(), url.href())));
  }

  private CompletableFuture<Identity> askForSite(Caller caller, WebUrl url, Browser browser) {
    Site site = Site.of(url);
    return commandSender
        .call(browser.id(), caller, new Command.AskConsent(url.origin()))
        .thenApply(
            allowed -> {
              access.identities().ensureFor(site, browser);
              return new IdentityResolver(access, browser.workspaceId(), browser.id())
                  .findCovering(url)
                  .orElseThrow();
            });
  }

  public void requireRoomForPage(AgentId agentId) {
    if (pages.listOpen(agentId).size() >= Protocol.MAX_PAGES) {
      throw new FailureException(
          ErrorCode.RATE_LIMITED,
          "You have "
              + Protocol.MAX_PAGES
              + " pages, the most allowed. Close some with browser_close.");
    }
  }

  /** The command for a navigation. Throws unless the page may go there. */
  public PageCommand.Navigate navigation(
      AuthorizedPage page,
      @Nullable String url,
      PageCommand.@Nullable HistoryAction action,
      @Nullable String identityName) {
    Identity from = page.identity();
    Identity to =
        identityName == null
            ? from
            : new IdentityResolver(access, from.workspaceId(), from.browserId())
                .resolve(identityName, null);
    String href = url == null ? null : parseCoveredUrl(to, url).href();
    return new PageCommand.Navigate(page.id(), href, action, identityName == null ? null : to.id());
  }

  /** Parses the URL, and throws unless a page of this identity may go there. */
  public WebUrl parseCoveredUrl(Identity identity, String text) {
    WebUrl url = address.parseAllowed(text);
    requireMayVisit(identity, url);
    return url;
  }

  /** Also refuses the site of a more specific identity that is disabled in the same browser. */
  private void requireMayVisit(Identity identity, WebUrl url) {
    identity.requireCovers(url);
    new IdentityResolver(access, identity.workspaceId(), identity.browserId()).requireEnabled(url);
  }

  /** The agent's pages in a workspace. */
  public CompletableFuture<List<ListedPage>> list(Caller caller, Agent agent, long workspaceId) {
    return listing.list(caller, agent, workspaceId);
  }
}
