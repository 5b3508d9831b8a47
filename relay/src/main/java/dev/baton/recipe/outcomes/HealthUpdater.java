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
  public void recordRun(Envelope envelope, Verdict verdict) {
    database.atomically(
        () -> {
          new VerdictStore(database).put(envelope.id(), verdict);
          applyVerdict(envelope, verdict);
        });
    // A learned recipe waits for the agent's own recovery, which comes with the report.
    if (verdict == Verdict.BROKE && envelope.recipe().source() == Recipe.Source.CRAWLED) {
      crawl(envelope);
    }
  }

  Optional<Verdict> findRunVerdict(Envelope envelope) {
    return new VerdictStore(database).find(envelope.id());
  }

  /** Makes {@code mended} the next version, which starts with no failure to its name. */
  public boolean repair(Envelope envelope, Recipe mended) {
    return RecipeRules.check(mended).isEmpty()
        && findIfLatest(envelope)
            .flatMap(basis -> store.revise(basis, mended, RecipeHealth.MENDED))
            .isPresent();
  }

  public boolean isQuarantined(Envelope envelope) {
    return findIfLatest(envelope)
        .filter(stored -> stored.health() == RecipeHealth.QUARANTINED)
        .isPresent();
  }

  void applyVerdict(Envelope envelope, Verdict verdict) {
    change(
        envelope,
        stored -> {
          int failures = stored.failures() + 1;
          if (verdict == Verdict.WORKED) {
            store.setHealth(stored, RecipeHealth.PROVEN, 0);
          } else if (verdict == Verdict.BROKE) {
            boolean isLost = failures >= FAILURES_TO_QUARANTINE;
            store.setHealth(
                stored, isLost ? RecipeHealth.QUARANTINED : RecipeHealth.STALE, failures);
          }
        });
  }

  /** An agent's word alone makes the next one check, and no more. */
  void markStale(Envelope envelope) {
    change(
        envelope,
        stored -> {
          if (stored.health() == RecipeHealth.PROVEN) {
            store.setHealth(stored, RecipeHealth.STALE, stored.failures());
          }
        });
  }

  void crawl(Envelope envelope) {
    var unused = findIfLatest(envelope).map(crawler::recrawl);
  }

  private void change(Envelope envelope, Consumer<StoredRecipe> change) {
    database.atomically(() -> findIfLatest(envelope).ifPresent(change));
  }

  private Optional<StoredRecipe> findIfLatest(Envelope envelope) {
    return store
        .find(envelope.workspaceId(), envelope.recipeId())
        .filter(stored -> stored.version() == envelope.version());
  }
}
