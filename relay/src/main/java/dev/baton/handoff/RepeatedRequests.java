package dev.baton.handoff;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.common.collect.Streams;
import dev.baton.connection.Caller;
import dev.baton.connection.CommandSender;
import dev.baton.protocol.BrowserId;
import dev.baton.protocol.Command;
import dev.baton.protocol.PageId;
import dev.baton.protocol.Result;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;

/** Decides which of an agent's unfinished handoffs a call asks for again, if any. */
record RepeatedRequests(HandoffStore store, CommandSender commandSender, Clock clock) {
  private static final Duration LIST_TIMEOUT = Duration.ofSeconds(2);

  /** The request, with a page id added if its URL identified a page, and the handoff it repeats. */
  record Match(HandoffRequest request, Optional<Handoff> repeated) {}

  CompletableFuture<Match> match(Caller caller, HandoffRequest request) {
    return pageAtUrl(caller, request)
        .thenApply(pageId -> pageId.map(request::withPage).orElse(request))
        .thenApply(
            resolved -> new Match(resolved, findRepeated(resolved, unfinished(caller, resolved))));
  }

  /**
   * A request with a page matches that page's handoff, or else one that never had a page. A request
   * with a URL matches the handoff with that URL, or else the only unfinished one. A request with
   * neither matches the latest.
   */
  static Optional<Handoff> findRepeated(HandoffRequest request, List<Handoff> unfinished) {
    PageId pageId = request.pageId();
    String url = request.url();
    if (pageId != null) {
      return latest(unfinished, handoff -> pageId.equals(handoff.pageId()))
          .or(() -> latest(unfinished, handoff -> handoff.pageId() == null && !handoff.pageLost()));
    }
    return latest(
        unfinished, handoff -> url == null || url.equals(handoff.url()) || unfinished.size() == 1);
  }

  /**
   * Asks the browser for the agent's page at the request's URL, if no unfinished handoff has that
   * URL. The relay does not store pages' URLs.
   */
  private CompletableFuture<Optional<PageId>> pageAtUrl(Caller caller, HandoffRequest request) {
    String url = request.url();
    BrowserId browserId = request.identity().requireBrowser();
    List<Handoff> unfinished = unfinished(caller, request);
    if (url == null
        || request.pageId() != null
        || unfinished.isEmpty()
        || unfinished.stream().anyMatch(handoff -> url.equals(handoff.url()))
        || !commandSender.isOnline(browserId)) {
      return completedFuture(Optional.empty());
    }
    return commandSender
        .call(
            browserId,
            caller.withDeadline(clock.millis() + LIST_TIMEOUT.toMillis()),
            new Command.ListPages())
        .thenApply(
            listed -> {
              List<PageId> pagesAtUrl =
                  listed.pages().stream()
                      .filter(
                          page ->
                              page.identityId().equals(request.identity().id())
                                  && page.url().equals(url))
                      .map(Result.Page::pageId)
                      .toList();
              return pagesAtUrl.stream()
                  .filter(
                      id -> unfinished.stream().anyMatch(handoff -> id.equals(handoff.pageId())))
                  .findFirst()
                  .or(() -> pagesAtUrl.stream().findFirst());
            })
        // A plain handoff works without its browser.
        .exceptionally(unanswered -> Optional.empty());
  }

  private List<Handoff> unfinished(Caller caller, HandoffRequest request) {
    return store.unfinished(caller.agentId(), request.identity().id());
  }

  private static Optional<Handoff> latest(List<Handoff> handoffs, Predicate<Handoff> test) {
    return Streams.findLast(handoffs.stream().filter(test));
  }
}
