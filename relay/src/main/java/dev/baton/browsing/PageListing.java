package dev.baton.browsing;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.baton.access.AccessStores;
import dev.baton.access.Agent;
import dev.baton.access.Identity;
import dev.baton.access.Role;
import dev.baton.connection.Caller;
import dev.baton.connection.CommandSender;
import dev.baton.protocol.BrowserId;
import dev.baton.protocol.Command;
import dev.baton.protocol.Result;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** Combines an agent's stored pages with the URLs and titles that their browsers report. */
record PageListing(AccessStores access, PageStore pages, CommandSender commandSender, Clock clock) {
  private static final Duration LIST_TIMEOUT = Duration.ofSeconds(3);

  /**
   * Queries each browser in which the agent has pages. If a browser does not answer, or the agent
   * may not read a page, the entry has only the identity's origin.
   */
  CompletableFuture<List<ListedPage>> list(Caller caller, Agent agent, long workspaceId) {
    var answers = new HashMap<BrowserId, CompletableFuture<List<Result.Page>>>();
    CompletableFuture<List<ListedPage>> all = completedFuture(List.of());
    for (Page page : pages.listOpen(agent.id())) {
      Identity identity = access.identities().get(page.identityId());
      if (identity.workspaceId() == workspaceId) {
        boolean mayRead = identity.active() && agent.hasRole(Role.EDIT, workspaceId);
        all =
            all.thenCombine(
                answers.computeIfAbsent(page.browserId(), id -> requestPages(caller, id)),
                (before, reported) ->
                    Stream.concat(
                            before.stream(),
                            toListedPage(page, identity, reported, mayRead).stream())
                        .toList());
      }
    }
    return all;
  }

  private CompletableFuture<List<Result.Page>> requestPages(Caller caller, BrowserId browserId) {
    return commandSender
        .call(
            browserId,
            caller.withDeadline(clock.millis() + LIST_TIMEOUT.toMillis()),
            new Command.ListPages())
        .thenApply(Result.Pages::pages)
        .exceptionally(error -> List.of());
  }

  private Optional<ListedPage> toListedPage(
      Page page, Identity identity, List<Result.Page> reported, boolean mayRead) {
    Optional<Result.Page> match =
        reported.stream().filter(other -> other.pageId().equals(page.id())).findFirst();
    if (match.isEmpty() && pages.find(page.id()).map(Page::gone).orElse(true)) {
      return Optional.empty();
    }
    Result.Page shown =
        match
            .filter(any -> mayRead)
            .orElseGet(
                () ->
                    new Result.Page(
                        page.id(),
                        identity.id(),
                        identity.origin(),
                        "",
                        match.map(Result.Page::holder).orElse(Result.Holder.AGENT)));
    return Optional.of(new ListedPage(shown, identity, commandSender.isOnline(page.browserId())));
  }
}
