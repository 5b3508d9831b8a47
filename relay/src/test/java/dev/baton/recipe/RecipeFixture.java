package dev.baton.recipe;

import dev.baton.fixture.LoopbackSite;
import dev.baton.fixture.ManualClock;
import dev.baton.fixture.TestDatabase;
import dev.baton.outbound.AddressRule;
import dev.baton.outbound.GuardedHttp;
import dev.baton.recipe.crawling.CrawlStore;
import dev.baton.recipe.crawling.CrawledRecipes;
import dev.baton.recipe.crawling.Crawler;
import dev.baton.store.Database;
import dev.baton.time.Scheduler;
import java.net.InetAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/**
 * Gives each test a real database, a site, and a crawler that resolves every host name to loopback.
 */
public abstract class RecipeFixture {
  protected static final long WORKSPACE = 1;

  protected final ManualClock clock = new ManualClock();
  protected final Scheduler scheduler = new Scheduler(clock);
  protected final LoopbackSite site = new LoopbackSite();

  /** The site's address under the one name that the crawler may reach. */
  protected final String origin = "http://shop.test:" + site.port();

  protected Database database;
  protected RecipeStore store;
  protected Crawler crawler;

  @BeforeEach
  final void setUpFixture(@TempDir Path folder) {
    database = TestDatabase.open(folder);
    store = new RecipeStore(database, clock);
    var rule = new AddressRule(List.of("shop.test"));
    var http =
        new GuardedHttp(
            rule,
            host -> new InetAddress[] {InetAddress.getLoopbackAddress()},
            scheduler,
            "Baton/test");
    crawler =
        new Crawler(
            rule,
            http,
            new CrawledRecipes(database, store),
            new CrawlStore(database, clock),
            scheduler);
  }

  @AfterEach
  final void tearDownFixture() {
    site.close();
    crawler.close();
    scheduler.close();
    database.close();
  }

  protected void advanceTime(Duration time) {
    clock.advance(time);
    scheduler.runDue();
  }

  protected List<Recipe> recipes() {
    return store.listAll(WORKSPACE).stream().map(StoredRecipe::recipe).toList();
  }

  /** A recipe whose title is its wording, and whose one step is to load {@code url}. */
  public static Recipe navigationRecipe(String url, String title) {
    return Recipe.of(
        RecipeSite.parse(url.replaceFirst("(?<=[^/])/[^/].*", "")),
        Recipe.Source.LEARNED,
        title,
        Template.namesIn(title).stream().map(name -> new Recipe.Parameter(name, "")).toList(),
        List.of(Step.navigate(url)));
  }
}
