package dev.baton.recipe.learning;

import dev.baton.access.Browser;
import dev.baton.access.IdentityStore;
import dev.baton.browsing.PageStore;
import dev.baton.connection.SiteReports;
import dev.baton.failure.FailureException;
import dev.baton.protocol.FromExtension;
import dev.baton.recipe.crawling.Crawler;
import dev.baton.url.WebUrl;
import java.util.concurrent.CompletableFuture;

/** Passes the markup that browsers report from visited pages to the crawler, on another thread. */
public record VisitedPageLearner(PageStore pages, IdentityStore identities, Crawler crawler)
    implements SiteReports {
  private static final int MAX_HTML_LENGTH = 1024 * 1024;

  /** Ignores a report unless the page is this browser's and the page's identity covers the URL. */
  @Override
  public void onFacts(Browser browser, FromExtension.SiteFacts facts) {
    WebUrl url = WebUrl.tryParse(facts.url()).orElse(null);
    boolean isOwnPage =
        url != null
            && pages
                .find(facts.pageId())
                .filter(page -> page.browserId().equals(browser.id()))
                .filter(page -> identities.get(page.identityId()).covers(url))
                .isPresent();
    if (url != null && isOwnPage && facts.html().length() <= MAX_HTML_LENGTH) {
      var unused =
          CompletableFuture.runAsync(
                  () -> crawler.learnFromVisit(browser.workspaceId(), url, facts.html()))
              .handle((done, error) -> error == null ? null : FailureException.failureOf(error));
    }
  }
}
