package dev.baton.cli;

import dev.baton.outbound.AddressRule;
import dev.baton.outbound.GuardedHttp;
import dev.baton.recipe.RecipeStore;
import dev.baton.recipe.crawling.CrawlLog;
import dev.baton.recipe.crawling.CrawledRecipes;
import dev.baton.recipe.crawling.Crawler;
import dev.baton.store.Database;
import dev.baton.time.Timeline;
import java.net.InetAddress;
import java.time.Clock;
import java.util.List;

/** Makes the crawler, alike for {@code serve} and {@code recipes crawl}. */
final class Crawlers {
  private Crawlers() {}

  static Crawler make(
      Database database,
      Timeline timeline,
      Clock clock,
      List<String> namedHosts,
      boolean mayRequest) {
    var rule = new AddressRule(namedHosts);
    return new Crawler(
        rule,
        mayRequest
            ? new GuardedHttp(rule, InetAddress::getAllByName, timeline, "Baton/" + Baton.version())
            : null,
        new CrawledRecipes(database, new RecipeStore(database, clock)),
        new CrawlLog(database, clock),
        timeline);
  }
}
