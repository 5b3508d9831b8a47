package dev.baton.cli;

import com.google.common.base.Splitter;
import com.google.common.base.Strings;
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
import java.util.stream.Stream;

/** Makes the crawler. {@code recipes crawl} may reach the hosts that {@code serve} last could. */
final class Crawlers {
  private Crawlers() {}

  static Crawler forRelay(Database database, Timeline timeline, Clock clock, Settings settings) {
    var rule = new AddressRule(settings.recipeHosts);
    database.update(
        "INSERT OR REPLACE INTO setting (name, value) VALUES ('recipe_hosts', ?)",
        String.join(",", settings.recipeHosts));
    return make(database, timeline, clock, rule, !settings.noCrawl);
  }

  static Crawler forCommand(
      Database database, Timeline timeline, Shell shell, List<String> further) {
    String served =
        database
            .find("SELECT value FROM setting WHERE name = 'recipe_hosts'", row -> row.getString(1))
            .orElse("");
    List<String> hosts =
        Stream.concat(
                Stream.of(served, Strings.nullToEmpty(shell.variable("--recipe-host"))),
                further.stream())
            .flatMap(Splitter.on(',').omitEmptyStrings()::splitToStream)
            .toList();
    return make(database, timeline, shell.clock, new AddressRule(hosts), true);
  }

  private static Crawler make(
      Database database, Timeline timeline, Clock clock, AddressRule rule, boolean mayRequest) {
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
