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
      visit(origin, 0, true);
      obstacle =
          obstacle.isEmpty() || obstacle.contains("connection") ? fetcher.obstacle() : obstacle;
      WebUrl.tryParse(origin.origin() + start.path())
          .filter(url -> !url.requestTarget().equals("/"))
          .ifPresent(url -> visit(url, 0, false));
      if (pages > 0) {
        break;
      }
    }
    while (!queue.isEmpty() && pages < MAX_PAGES && !fetcher.hasCrawlDelay()) {
      QueuedUrl next = queue.remove();
      visit(next.url, next.depth, false);
    }
    return new CrawlResult(pages, foundRecipes.all(), pages == 0 ? obstacle : "");
  }

  /** The home page's recipes are for the whole site, wherever it redirects to. */
  private void visit(WebUrl url, int depth, boolean isHome) {
    Document document = fetcher.fetchPage(url).orElse(null);
    if (document == null) {
      return;
    }
    pages++;
    WebUrl reached = WebUrl.parse(document.location());
    PathScope scope = isHome ? PathScope.WHOLE_SITE : SitePage.scopeOf(reached);
    var isStable = stableValues.predicateFor(() -> fetcher.refetchPage(url));
    var page = new SitePage(start.site(), reached, scope, document, isStable);
    var described =
        DeclaredSearches.openSearchUrls(page).stream()
            .flatMap(xml -> DeclaredSearches.fetchOpenSearch(xml, page, fetcher).stream());
    onFound.accept(foundRecipes.addPage(page, described, depth == 0));
    if (depth < MAX_DEPTH) {
      Navigation.pagesFrom(page).stream()
          .filter(link -> linkScope.contains(PathScope.parse(link.requestTarget())))
          .forEach(link -> queue.add(new QueuedUrl(link, depth + 1)));
    }
  }
}
