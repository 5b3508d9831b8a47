package dev.baton.recipe.crawling;

import dev.baton.recipe.PathScope;
import dev.baton.recipe.Recipe;
import dev.baton.recipe.SiteInput;
import dev.baton.url.WebUrl;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.function.Consumer;
import org.jsoup.nodes.Document;

/** One crawl of a site: the home page, the requested path, and their navigation links. */
final class Crawl {
  static final int MAX_PAGES = 10;
  private static final int MAX_DEPTH = 2;

  private record QueuedUrl(WebUrl url, int depth) {}

  private final SiteInput start;
  private final PathScope linkScope;
  private final Fetcher fetcher;
  private final Consumer<List<Recipe>> onFound;
  private final FoundRecipes foundRecipes = new FoundRecipes();
  private final StableValues stableValues = new StableValues();
  private final Queue<QueuedUrl> queue = new ArrayDeque<>();
  private int pages;

  /**
   * Follows links only inside {@code linkScope}. Calls {@code onFound} after each page, so that a
   * slow page does not delay recipes that were already found.
   */
  Crawl(SiteInput start, PathScope linkScope, Fetcher fetcher, Consumer<List<Recipe>> onFound) {
    this.start = start;
    this.linkScope = linkScope;
    this.fetcher = fetcher;
    this.onFound = onFound;
  }

  CrawlResult run() {
    String obstacle = "";
    for (WebUrl origin : start.origins()) {
      fetcher
          .fetchPage(origin)
          .ifPresent(home -> read(new QueuedUrl(origin, 0), home, PathScope.WHOLE_SITE));
      obstacle =
          obstacle.isEmpty() || obstacle.contains("connection") ? fetcher.obstacle() : obstacle;
      WebUrl.tryParse(origin.origin() + start.path())
          .filter(url -> !url.requestTarget().equals("/"))
          .ifPresent(url -> visit(new QueuedUrl(url, 0)));
      if (pages > 0) {
        break;
      }
    }
    while (!queue.isEmpty() && pages < MAX_PAGES && !fetcher.hasCrawlDelay()) {
      visit(queue.remove());
    }
    return new CrawlResult(pages, foundRecipes.all(), pages == 0 ? obstacle : "");
  }

  private void visit(QueuedUrl queued) {
    fetcher
        .fetchPage(queued.url)
        .ifPresent(
            document ->
                read(queued, document, SitePage.scopeOf(WebUrl.parse(document.location()))));
  }

  private void read(QueuedUrl queued, Document document, PathScope scope) {
    pages++;
    var page =
        new SitePage(
            start.site(),
            WebUrl.parse(document.location()),
            scope,
            document,
            stableValues.predicateFor(() -> fetcher.refetchPage(queued.url)));
    var described =
        DeclaredSearches.openSearchUrls(page).stream()
            .flatMap(url -> DeclaredSearches.fetchOpenSearch(url, page, fetcher).stream());
    onFound.accept(foundRecipes.addPage(page, described, queued.depth == 0));
    if (queued.depth < MAX_DEPTH) {
      Navigation.pagesFrom(page).stream()
          .filter(url -> linkScope.contains(PathScope.parse(url.requestTarget())))
          .forEach(url -> queue.add(new QueuedUrl(url, queued.depth + 1)));
    }
  }
}
