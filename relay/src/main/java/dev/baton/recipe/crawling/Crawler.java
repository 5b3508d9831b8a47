package dev.baton.recipe.crawling;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import dev.baton.failure.FailureException;
import dev.baton.outbound.AddressRule;
import dev.baton.outbound.GuardedHttp;
import dev.baton.recipe.PathScope;
import dev.baton.recipe.Recipe;
import dev.baton.recipe.RecipeSite;
import dev.baton.recipe.SiteInput;
import dev.baton.recipe.Step;
import dev.baton.recipe.StoredRecipe;
import dev.baton.time.Scheduler;
import dev.baton.url.WebUrl;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Learns recipes from sites' public pages, a few sites at a time. Concurrent requests for the same
 * crawl share one job.
 */
public final class Crawler implements AutoCloseable {
  public static final Duration TIME_BUDGET = Duration.ofSeconds(10);
  public static final int WORKERS = 4;
  public static final int QUEUE_CAPACITY = 8;
  public static final String PRIVATE_ADDRESS_REASON =
      "its address is local or private, and --recipe-host does not name it";

  private record Job(long workspaceId, RecipeSite site, String start) {}

  private final AddressRule rule;
  private final @Nullable GuardedHttp http;
  private final CrawledRecipes recipes;
  private final CrawlStore crawls;
  private final Scheduler scheduler;
  private final Map<Job, CompletableFuture<CrawlResult>> running = new HashMap<>();
  private final ThreadPoolExecutor workers =
      new ThreadPoolExecutor(
          WORKERS,
          WORKERS,
          1,
          TimeUnit.MINUTES,
          new ArrayBlockingQueue<>(QUEUE_CAPACITY),
          new ThreadFactoryBuilder().setNameFormat("crawler-%d").setDaemon(true).build());

  /** Without {@code http}, the crawler learns only from pages that agents visit. */
  public Crawler(
      AddressRule rule,
      @Nullable GuardedHttp http,
      CrawledRecipes recipes,
      CrawlStore crawls,
      Scheduler scheduler) {
    this.rule = rule;
    this.http = http;
    this.recipes = recipes;
    this.crawls = crawls;
    this.scheduler = scheduler;
    workers.allowCoreThreadTimeOut(true);
  }

  /** Whether the site is local or private, and not allowed by {@code --recipe-host}. */
  public boolean refuses(SiteInput site) {
    return site.origins().stream().allMatch(rule::refuses);
  }

  /** Whether crawling is turned on and {@code start} has not been crawled recently. */
  public boolean isDue(long workspaceId, SiteInput start) {
    return http != null && !crawls.isFresh(workspaceId, start.site(), keyOf(start));
  }

  /**
   * Crawls and stores the recipes found. If the site was crawled recently, follows links only under
   * the given path. Returns empty if the queue is full.
   */
  public Optional<CompletableFuture<CrawlResult>> crawl(long workspaceId, SiteInput start) {
    return crawls.isFresh(workspaceId, start.site(), homeOf(start))
        ? crawl(workspaceId, start, PathScope.parse(start.path()))
        : crawlAll(workspaceId, start);
  }

  /** Crawls the whole site, even if it was crawled recently. */
  public Optional<CompletableFuture<CrawlResult>> crawlAll(long workspaceId, SiteInput start) {
    return crawl(workspaceId, start, PathScope.WHOLE_SITE);
  }

  private Optional<CompletableFuture<CrawlResult>> crawl(
      long workspaceId, SiteInput start, PathScope linkScope) {
    return submit(
        new Job(workspaceId, start.site(), keyOf(start)),
        fetcher -> {
          CrawlResult result =
              new Crawl(start, linkScope, fetcher, found -> recipes.update(workspaceId, found))
                  .run();
          if (linkScope.depth() == 0) {
            crawls.recordCrawl(workspaceId, start.site(), homeOf(start), result.pages() > 0);
          }
          return result;
        });
  }

  private static String homeOf(SiteInput start) {
    return start.origins().get(0).href();
  }

  /** Includes the scheme, since a site that failed under one scheme may respond under the other. */
  private static String keyOf(SiteInput start) {
    return start.origins().get(0).origin() + start.path();
  }

  /**
   * Recrawls the page that a recipe came from or, if it was not crawled, its site. Never fails.
   *
   * @return the recipe's new version, if the site has changed
   */
  public CompletableFuture<Optional<StoredRecipe>> recrawl(StoredRecipe failed) {
    Recipe recipe = failed.recipe();
    SiteInput start =
        SiteInput.parse(recipe.crawledFrom().isEmpty() ? originOf(recipe) : recipe.crawledFrom());
    return submit(
            new Job(failed.workspaceId(), recipe.site(), "again " + keyOf(start)),
            fetcher -> new Crawl(start, PathScope.WHOLE_SITE, fetcher, found -> {}).run())
        .map(crawl -> crawl.thenApply(result -> recipes.repair(failed, result.recipes())))
        .orElseGet(() -> completedFuture(Optional.empty()))
        .exceptionally(
            error -> {
              var unused = FailureException.failureOf(error);
              return Optional.empty();
            });
  }

  private static String originOf(Recipe recipe) {
    return Stream.concat(
            Stream.ofNullable(recipe.fastestPath()), recipe.steps().stream().map(Step::url))
        .flatMap(url -> WebUrl.tryParse(url).stream())
        .filter(url -> RecipeSite.of(url).equals(recipe.site()))
        .map(WebUrl::origin)
        .findFirst()
        .orElse(recipe.site().name());
  }

  /**
   * Adds the recipes found on a page that an agent visited. Never replaces a stored recipe.
   *
   * @param html the page, or just its forms, navigation and search declarations
   */
  public void learnFromVisit(long workspaceId, WebUrl url, String html) {
    if (rule.refuses(url)) {
      return;
    }
    var visit = new VisitedPage(url, html);
    recipes.add(workspaceId, visit.recipes(Stream.of()));
    for (WebUrl description : DeclaredSearches.openSearchUrls(visit.page())) {
      var job = new Job(workspaceId, visit.page().site(), description.href());
      if (http != null && !crawls.isFresh(workspaceId, job.site, job.start)) {
        var unused =
            submit(
                job,
                fetcher -> {
                  List<Recipe> declared =
                      DeclaredSearches.fetchOpenSearch(description, visit.page(), fetcher).stream()
                          .toList();
                  recipes.add(workspaceId, visit.recipes(declared.stream()));
                  return new CrawlResult(declared.size(), declared, "");
                });
      }
    }
  }

  private synchronized Optional<CompletableFuture<CrawlResult>> submit(
      Job job, Function<Fetcher, CrawlResult> work) {
    GuardedHttp client = http;
    if (client == null) {
      return Optional.of(completedFuture(CrawlResult.failed("crawling is turned off")));
    }
    try {
      return Optional.of(
          running.computeIfAbsent(
              job, first -> CompletableFuture.supplyAsync(() -> run(job, client, work), workers)));
    } catch (RejectedExecutionException full) {
      return Optional.empty();
    }
  }

  private CrawlResult run(Job job, GuardedHttp client, Function<Fetcher, CrawlResult> work) {
    boolean reached = false;
    try {
      CrawlResult result =
          work.apply(new Fetcher(client, job.site, scheduler.now() + TIME_BUDGET.toMillis()));
      reached = result.pages() > 0;
      return result;
    } finally {
      try {
        crawls.recordCrawl(job.workspaceId, job.site, job.start, reached);
      } finally {
        forget(job);
      }
    }
  }

  private synchronized void forget(Job job) {
    running.remove(job);
  }

  @Override
  public void close() {
    workers.shutdownNow();
  }
}
