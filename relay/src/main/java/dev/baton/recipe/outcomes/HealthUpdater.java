package dev.baton.recipe.outcomes;

import dev.baton.recipe.Envelope;
import dev.baton.recipe.Recipe;
import dev.baton.recipe.RecipeHealth;
import dev.baton.recipe.RecipeRules;
import dev.baton.recipe.RecipeStore;
import dev.baton.recipe.StoredRecipe;
import dev.baton.recipe.crawling.Crawler;
import dev.baton.store.Database;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Keeps a recipe's health in line with what was seen of it. What an envelope shows is about the
 * version in it, and says nothing of a later one.
 */
public record HealthUpdater(Database database, RecipeStore store, Crawler crawler) {
  private static final int FAILURES_TO_QUARANTINE = 2;

  /** Notes how a run ended, for its report to be compared with. */
  public void noteRun(Envelope envelope, Verdict verdict) {
    database.atomically(
        () -> {
          new VerdictStore(database).put(envelope.id(), verdict);
          count(envelope, verdict);
        });
    // A learned recipe waits for the agent's own recovery, which comes with the report.
    if (verdict == Verdict.BROKE && envelope.recipe().source() == Recipe.Source.CRAWLED) {
      crawl(envelope);
    }
  }

  Optional<Verdict> ofRun(Envelope envelope) {
    return new VerdictStore(database).find(envelope.id());
  }

  /** Makes {@code mended} the next version, which starts with no failure to its name. */
  public boolean mend(Envelope envelope, Recipe mended) {
    return RecipeRules.check(mended).isEmpty()
        && served(envelope)
            .flatMap(basis -> store.revise(basis, mended, RecipeHealth.MENDED))
            .isPresent();
  }

  public boolean isQuarantined(Envelope envelope) {
    return served(envelope)
        .filter(stored -> stored.health() == RecipeHealth.QUARANTINED)
        .isPresent();
  }

  void count(Envelope envelope, Verdict verdict) {
    change(
        envelope,
        stored -> {
          int failures = stored.failures() + 1;
          if (verdict == Verdict.WORKED) {
            store.judge(stored, RecipeHealth.PROVEN, 0);
          } else if (verdict == Verdict.BROKE) {
            boolean isLost = failures >= FAILURES_TO_QUARANTINE;
            store.judge(stored, isLost ? RecipeHealth.QUARANTINED : RecipeHealth.STALE, failures);
          }
        });
  }

  /** An agent's word alone makes the next one check, and no more. */
  void doubt(Envelope envelope) {
    change(
        envelope,
        stored -> {
          if (stored.health() == RecipeHealth.PROVEN) {
            store.judge(stored, RecipeHealth.STALE, stored.failures());
          }
        });
  }

  void crawl(Envelope envelope) {
    var unused = served(envelope).map(crawler::recrawl);
  }

  private void change(Envelope envelope, Consumer<StoredRecipe> change) {
    database.atomically(() -> served(envelope).ifPresent(change));
  }

  private Optional<StoredRecipe> served(Envelope envelope) {
    return store
        .find(envelope.workspaceId(), envelope.recipeId())
        .filter(stored -> stored.version() == envelope.version());
  }
}
