package dev.baton.tools;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.baton.access.AccessStores;
import dev.baton.access.Browser;
import dev.baton.access.Identity;
import dev.baton.access.Role;
import dev.baton.browsing.ListedPage;
import dev.baton.browsing.PageService;
import dev.baton.connection.CommandSender;
import dev.baton.protocol.BrowserId;
import dev.baton.protocol.Command;
import dev.baton.protocol.PageCommand;
import dev.baton.protocol.Result;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** The tools that list identities, and list, open, navigate and close pages. */
record PageTools(
    AccessStores access,
    CommandSender commandSender,
    PageService pageService,
    HandoffTools handoffs) {
  List<Tool> all() {
    return List.of(
        Tool.inWorkspace(
            "browser_identities",
            Effect.LIST,
            Role.VIEW,
            "List the identities (a site in one of the person's browsers) and your workspaces.",
            this::identities),
        Tool.inWorkspace(
            "browser_open",
            Effect.FETCH,
            Role.EDIT,
            """
            Open a URL in a background tab of the person's signed-in browser. Returns page_id and \
            a snapshot with refs. A new site needs their consent: on consent_pending give them the \
            link and call again, which waits.""",
            this::open,
            Parameter.string("url").required(),
            Parameter.string("identity")
                .describedAs("Name, id or host. Default: the one covering url"),
            Parameter.string("browser").describedAs("Name, if there are several")),
        Tool.inWorkspace(
            "browser_pages",
            Effect.LIST,
            Role.VIEW,
            "List your pages, who holds each, and your unfinished handoffs.",
            this::pages),
        Tool.onPage(
            "browser_navigate",
            Effect.of(PageCommand.Navigate.class),
            "Go to a url on the page's site, or through its history.",
            this::navigate,
            Parameter.string("url"),
            Parameter.of("action", ParameterType.oneOf(PageCommand.HistoryAction.values()))
                .replacedBy("url"),
            Parameter.string("identity").describedAs("Move the page to this identity's site")),
        Tool.onPage(
            "browser_close", Effect.END, "Close a page when you are done with it.", this::close));
  }

  private CompletableFuture<Reply> identities(ToolCall call) {
    List<Reply> identities =
        access.identities().listIn(call.workspaceId()).stream().map(this::describe).toList();
    List<Reply> workspaces =
        call.agent().roles().entrySet().stream()
            .map(
                membership ->
                    new Reply()
                        .with("id", membership.getKey().id())
                        .with("name", membership.getKey().name())
                        .with("role", membership.getValue()))
            .toList();
    var reply = new Reply().with("identities", identities).with("workspaces", workspaces);
    return completedFuture(
        identities.isEmpty()
            ? reply.advise(
                "None yet. browser_open asks the person to allow a site, which makes one.")
            : reply);
  }

  private Reply describe(Identity identity) {
    List<String> origins = identity.origins();
    BrowserId browserId = identity.browserId();
    Browser browser = browserId == null ? null : access.browsers().get(browserId);
    return new Reply()
        .with("id", identity.id())
        .with("name", identity.name())
        .with("origin", identity.origin())
        .with("also", origins.size() > 1 ? origins.subList(1, origins.size()) : null)
        .with("active", identity.active())
        .with("browser", browser == null ? null : browser.name())
        .with("online", browser != null && commandSender.isOnline(browser.id()))
        .with("starts_when_used", (browser != null && browser.managed()) ? true : null);
  }

  private CompletableFuture<Reply> open(ToolCall call) {
    Arguments arguments = call.arguments();
    return pageService
        .open(
            call.caller(),
            call.workspaceId(),
            arguments.string("url"),
            arguments.stringOrNull("identity"),
            arguments.stringOrNull("browser"))
        .thenApply(view -> PageReply.addTo(new Reply().with("page_id", view.pageId()), view));
  }

  private CompletableFuture<Reply> pages(ToolCall call) {
    return pageService
        .list(call.caller(), call.agent(), call.workspaceId())
        .thenApply(
            pages -> {
              var reply = new Reply().with("handoffs", handoffs.listUnfinished(call));
              return (pages.isEmpty() ? reply : reply.markUntrusted())
                  .with("pages", pages.stream().map(this::describe).toList());
            });
  }

  private Reply describe(ListedPage listed) {
    Result.Page page = listed.page();
    // A browser that is offline cannot say who holds its pages.
    boolean held = !listed.online() && handoffs.hasOpenedHandoff(listed.identity());
    return new Reply()
        .with("page_id", page.pageId())
        .with("identity", listed.identity().name())
        .with("holder", held ? Result.Holder.PERSON : page.holder())
        .with("browser_online", listed.online() ? null : false)
        .with("url", page.url())
        .with("title", page.title());
  }

  private CompletableFuture<Reply> navigate(ToolCall call) {
    Arguments arguments = call.arguments();
    boolean onlyChangesIdentity =
        arguments.has("identity") && !arguments.has("url") && !arguments.has("action");
    if (!onlyChangesIdentity) {
      arguments.requireEither("url", "action");
    }
    PageCommand.Navigate command =
        pageService.navigation(
            call.page(),
            arguments.stringOrNull("url"),
            arguments.get("action", PageCommand.HistoryAction.class).orElse(null),
            arguments.stringOrNull("identity"));
    return call.send(command, ToolCall.DEFAULT_TIMEOUT).thenApply(PageReply::of);
  }

  private CompletableFuture<Reply> close(ToolCall call) {
    return pageService
        .run(
            call.callerWithTimeout(ToolCall.DEFAULT_TIMEOUT),
            call.page(),
            new Command.Close(call.pageId()))
        .thenApply(closed -> new Reply().with("closed", true));
  }
}
