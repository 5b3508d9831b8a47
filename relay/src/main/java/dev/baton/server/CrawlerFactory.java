package dev.baton.server;

import com.google.common.base.Splitter;
import dev.baton.outbound.AddressRule;
import dev.baton.outbound.GuardedHttp;
import dev.baton.recipe.RecipeStore;
import dev.baton.recipe.crawling.CrawlStore;
import dev.baton.recipe.crawling.CrawledRecipes;
import dev.baton.recipe.crawling.Crawler;
import dev.baton.store.Database;
import dev.baton.store.SettingStore;
import dev.baton.time.Scheduler;
import java.net.InetAddress;
import java.time.Clock;
import java.util.List;
import java.util.stream.Stream;

/**
 * Builds the crawler. {@code recipes crawl} may also reach the hosts that the last {@code serve}
 * allowed.
 */
public final class CrawlerFactory {
  private CrawlerFactory() {}

  static Crawler forRelay(Database database, Scheduler scheduler, Clock clock, Settings settings) {
    var rule = new AddressRule(settings.recipeHosts);
    new SettingStore(database).put("recipe_hosts", String.join(",", settings.recipeHosts));
    return make(database, scheduler, clock, rule, !settings.noCrawl);
  }

  public static Crawler forCommand(
      Database database, Scheduler scheduler, Clock clock, List<String> extraHosts) {
    String storedHosts = new SettingStore(database).find("recipe_hosts").orElse("");
    List<String> hosts =
        Stream.concat(Stream.of(storedHosts), extraHosts.stream())
            .flatMap(Splitter.on(',').omitEmptyStrings()::splitToStream)
            .toList();
    return make(database, scheduler, clock, new AddressRule(hosts), true);
  }

  private static Crawler make(
      Database database, Scheduler scheduler, Clock clock, AddressRule rule, boolean mayRequest) {
    return new Crawler(
        rule,
        mayRequest
            ? new GuardedHttp(
                rule, InetAddress::getAllByName, scheduler, "Baton/" + Version.CURRENT)
            : null,
        new CrawledRecipes(database, new RecipeStore(database, clock)),
        new CrawlStore(database, clock),
        scheduler);
  }
}
