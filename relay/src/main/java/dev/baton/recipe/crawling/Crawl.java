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

/** One crawl of a site: its home page, the path that was asked about, and the pages that their navigation links to. */
final class Crawl {
  static final int MAX_PAGES = 10;
  private static final int MAX_DEPTH = 2;

  private record Stop(WebUrl url, int depth) {}

  private final SiteInput start;
  private final PathScope linkScope;
  private final Fetcher fetcher;
  private final Consumer<List<Recipe>> onFound;
  private final Findings findings = new Findings();
  private final StableValues constants = new StableValues();
  private final Queue<Stop> ahead = new ArrayDeque<>();
  private int pages;

  /** Follows links only inside {@code linkScope}. Calls {@code onFound} after each page, so that a slow page does not delay recipes that were already found. */
  Crawl(SiteInput start, PathScope linkScope, Fetcher fetcher, Consumer<List<Recipe>> onFound) {
    this.start = start;
    this.linkScope = linkScope;
    this.fetcher = fetcher;
    this.onFound = onFound;
  }

  CrawlResult run() {
    String obstacle = "";
    for (WebUrl origin : start.origins()) {
      fetcher.page(origin).ifPresent(home -> read(new Stop(origin, 0), home, PathScope.WHOLE_SITE));
      obstacle =
          obstacle.isEmpty() || obstacle.contains("connection") ? fetcher.obstacle() : obstacle;
      WebUrl.tryParse(origin.origin() + start.path())
          .filter(url -> !url.requestTarget().equals("/"))
          .ifPresent(url -> visit(new Stop(url, 0)));
      if (pages > 0) {
        break;
      }
    }
    while (!ahead.isEmpty() && pages < MAX_PAGES && !fetcher.askedToSlowDown()) {
      visit(ahead.remove());
    }
    return new CrawlResult(pages, findings.all(), pages == 0 ? obstacle : "");
  }

  private void visit(Stop stop) {
    fetcher
        .page(stop.url)
        .ifPresent(
            document -> read(stop, document, SitePage.scopeOf(WebUrl.parse(document.location()))));
  }

  private void read(Stop stop, Document document, PathScope scope) {
    pages++;
    var page =
        new SitePage(
            start.site(),
            WebUrl.parse(document.location()),
            scope,
            document,
            constants.in(() -> fetcher.pageAgain(stop.url)));
    var described =
        DeclaredSearches.descriptionsOn(page).stream()
            .flatMap(url -> DeclaredSearches.describedAt(url, page, fetcher).stream());
    onFound.accept(findings.take(page, described, stop.depth == 0));
    if (stop.depth < MAX_DEPTH) {
      Navigation.pagesFrom(page).stream()
          .filter(url -> linkScope.contains(PathScope.parse(url.requestTarget())))
          .forEach(url -> ahead.add(new Stop(url, stop.depth + 1)));
    }
  }
}
