package dev.baton.recipe.asking;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.baton.cluster.SharedMaps;
import dev.baton.protocol.ErrorCode;
import dev.baton.recipe.EnvelopeStore;
import dev.baton.recipe.PathScope;
import dev.baton.recipe.Recipe;
import dev.baton.recipe.RecipeHealth;
import dev.baton.recipe.RecipeStore;
import dev.baton.recipe.StoredRecipe;
import dev.baton.recipe.crawling.CrawlResult;
import dev.baton.recipe.crawling.Crawler;
import dev.baton.recipe.matching.Matcher;
import dev.baton.recipe.matching.ModelState;
import dev.baton.time.Scheduler;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Answers {@code ask} from stored recipes, and crawls the site if none matches. */
public final class AskService {
  private static final Duration CRAWL_TIMEOUT = Duration.ofSeconds(3);
  private static final Duration RETRY_DELAY = Duration.ofSeconds(3);

  /** A retry is not postponed again: it waits this long for the crawl, and for the model. */
  private static final Duration RETRY_TIMEOUT = Duration.ofSeconds(15);

  private static final Duration PROVEN_TTL = Duration.ofDays(30);

  private final RecipeStore store;
  private final EnvelopeStore envelopes;
  private final Matcher matcher;
  private final Crawler crawler;
  private final Scheduler scheduler;
  private final Duration modelTimeout;
  private final RetryTracker retries;
  private final Offers offers;

  /** A question that waits longer than {@code modelTimeout} for the model is told to retry. */
  public AskService(
      RecipeStore store,
      EnvelopeStore envelopes,
      SharedMaps maps,
      Matcher matcher,
      Crawler crawler,
      Scheduler scheduler,
      Duration modelTimeout) {
    this.store = store;
    this.envelopes = envelopes;
    this.matcher = matcher;
    this.crawler = crawler;
    this.scheduler = scheduler;
    this.modelTimeout = modelTimeout;
    retries = new RetryTracker(scheduler);
    offers = new Offers(store, envelopes, maps);
  }

  public Offers offers() {
    return offers;
  }

  public CompletableFuture<Answer> ask(Question question) {
    if (crawler.refuses(question.site())) {
      return completedFuture(new Answer.SiteNotSupported(Crawler.PRIVATE_ADDRESS_REASON));
    }
    offers.replace(question, List.of());
    boolean retry = retries.isRetry(question);
    return answerFromStore(question, retry, "")
        .thenCompose(known -> crawlIfUseful(question, retry, known));
  }

  private CompletableFuture<Answer> crawlIfUseful(Question question, boolean retry, Answer known) {
    if (!crawlMayHelp(known, question.hint())
        || !crawler.isDue(question.workspaceId(), question.crawlStart())) {
      return completedFuture(known);
    }
    Optional<CompletableFuture<CrawlResult>> crawl =
        crawler.crawl(question.workspaceId(), question.crawlStart());
    if (crawl.isEmpty()) {
      return completedFuture(
          retry || !isMiss(known)
              ? known
              : retries.postpone(
                  question,
                  ErrorCode.SYNTH_UNAVAILABLE,
                  "Too many sites are being read at once.",
                  Crawler.TIME_BUDGET));
    }
    // Start loading the model while the site is crawled.
    var unused = matcher.model();
    long until = scheduler.now() + (retry ? RETRY_TIMEOUT : CRAWL_TIMEOUT).toMillis();
    return scheduler
        .completeOnDeadline(
            until,
            crawl.get().thenApply(result -> Optional.of(result)),
            Optional.<CrawlResult>empty())
        .thenComposeAsync(result -> answerAfterCrawl(question, retry, result));
  }

  /** A crawl stores recipes page by page, so even an unfinished crawl may have the answer. */
  private CompletableFuture<Answer> answerAfterCrawl(
      Question question, boolean retry, Optional<CrawlResult> result) {
    return answerFromStore(question, retry, result.map(CrawlResult::obstacle).orElse(""))
        .thenApply(
            answer ->
                isMiss(answer) && result.isEmpty() && !retry
                    ? retries.postpone(
                        question,
                        ErrorCode.SYNTH_UNAVAILABLE,
                        "The site is being read for the first time.",
                        RETRY_DELAY)
                    : answer);
  }

  /**
   * A recipe crawled elsewhere may not suit a hinted part of the site that has not been crawled. A
   * matching learned or imported recipe never waits for a crawl.
   */
  private static boolean crawlMayHelp(Answer known, PathScope hint) {
    if (known instanceof Answer.Ok ok) {
      Recipe recipe = ok.envelope().recipe();
      return hint.depth() > 0
          && recipe.source() == Recipe.Source.CRAWLED
          && !recipe.scope().equals(hint);
    }
    return isMiss(known) || (hint.depth() > 0 && !(known instanceof Answer.Outage));
  }

  private static boolean isMiss(Answer answer) {
    return answer instanceof Answer.SiteNotSupported || answer instanceof Answer.NoUsefulData;
  }

  private CompletableFuture<Answer> answerFromStore(
      Question question, boolean retry, String obstacle) {
    List<StoredRecipe> recipes = recipesFor(question);
    if (recipes.isEmpty()) {
      return completedFuture(new Answer.SiteNotSupported(obstacle));
    }
    CompletableFuture<ModelState> model = matcher.model();
    if (model.isDone()) {
      return completedFuture(choose(question, retry, recipes, model.join()));
    }
    long until = scheduler.now() + (retry ? RETRY_TIMEOUT : modelTimeout).toMillis();
    // Matching must not run on the scheduler's thread, or on the model loader's, which holds a
    // lock.
    return scheduler
        .completeOnDeadline(until, model, new ModelState.Loading())
        .thenApplyAsync(state -> choose(question, retry, recipesFor(question), state));
  }

  private List<StoredRecipe> recipesFor(Question question) {
    return store.listOn(question.workspaceId(), question.site().site());
  }

  private Answer choose(
      Question question, boolean retry, List<StoredRecipe> recipes, ModelState model) {
    if (model instanceof ModelState.Loading && !retry) {
      return retries.postpone(
          question, ErrorCode.EMBEDDER_UNAVAILABLE, "The matcher's model is loading.", RETRY_DELAY);
    }
    boolean byWordsAlone = !(model instanceof ModelState.Ready);
    RecipeSelection choice = RecipeSelection.select(recipes, question, matcher);
    if (choice instanceof RecipeSelection.Selected one) {
      String pickedFor = question.picked() == null ? null : question.task();
      return new Answer.Ok(
          envelopes.issue(question.agentId(), one.stored(), one.values(), pickedFor),
          one.values(),
          !one.sure() || !isProven(one.stored()),
          byWordsAlone);
    }
    if (choice instanceof RecipeSelection.Ambiguous ambiguous) {
      return new Answer.AmbiguousScope(ambiguous.scopes());
    }
    if (choice instanceof RecipeSelection.Unusable unusable) {
      return new Answer.SynthInvalid(unusable.reason());
    }
    List<Answer.Candidate> nearest = ((RecipeSelection.NoMatch) choice).nearest();
    offers.replace(question, nearest);
    return new Answer.NoUsefulData(nearest, byWordsAlone);
  }

  private boolean isProven(StoredRecipe stored) {
    return stored.health() == RecipeHealth.PROVEN
        && scheduler.now() - stored.judgedAt() < PROVEN_TTL.toMillis();
  }
}
