package dev.baton.recipe.outcomes;

import dev.baton.recipe.Envelope;
import dev.baton.recipe.EnvelopeStore;
import dev.baton.recipe.Recipe;
import dev.baton.recipe.RecipeHealth;
import dev.baton.recipe.RecipeRules;
import dev.baton.recipe.RecipeStore;
import dev.baton.recipe.StoredRecipe;
import dev.baton.recipe.Template;
import dev.baton.recipe.crawling.Crawler;
import dev.baton.recipe.learning.RecipeLearner;
import dev.baton.store.Database;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Updates a recipe's health from runs and agents' reports. An outcome applies only to the version
 * in its envelope, and is ignored once the recipe has a later version.
 */
public record HealthUpdater(
    Database database, RecipeStore store, EnvelopeStore envelopes, Crawler crawler) {
  private static final int FAILURES_TO_QUARANTINE = 2;

  /** Stores how a run ended, to compare with the agent's report later, and updates the health. */
  public void recordRun(Envelope envelope, Verdict verdict) {
    database.atomically(
        () -> {
          new VerdictStore(database).put(envelope.id(), verdict);
          applyVerdict(envelope, verdict);
        });
    // A learned recipe is repaired later, from the recovery that the agent reports.
    if (verdict == Verdict.BROKE && envelope.recipe().source() == Recipe.Source.CRAWLED) {
      crawl(envelope);
    }
  }

  Optional<Verdict> findRunVerdict(Envelope envelope) {
    return new VerdictStore(database).find(envelope.id());
  }

  /** Stores {@code repaired} as the next version, with a failure count of zero. */
  public boolean repair(Envelope envelope, Recipe repaired) {
    return RecipeRules.check(repaired).isEmpty()
        && findIfLatest(envelope)
            .flatMap(basis -> store.revise(basis, repaired, RecipeHealth.MENDED))
            .isPresent();
  }

  public boolean isQuarantined(Envelope envelope) {
    return findIfLatest(envelope)
        .filter(stored -> stored.health() == RecipeHealth.QUARANTINED)
        .isPresent();
  }

  /**
   * Keeps the wording of the task for which the agent picked the recipe, unless a value might
   * remain in it.
   */
  public void keepWording(Envelope envelope, Map<String, String> values) {
    Recipe recipe = envelope.recipe();
    Optional.ofNullable(envelopes.memoryOf(envelope.id()).pickedFor())
        .flatMap(task -> RecipeLearner.valueFreeWording(task, values))
        .filter(wording -> Template.namesIn(wording).containsAll(Template.namesIn(recipe.title())))
        .ifPresent(
            wording -> store.addWording(envelope.workspaceId(), envelope.recipeId(), wording));
  }

  void applyVerdict(Envelope envelope, Verdict verdict) {
    change(
        envelope,
        stored -> {
          int failures = stored.failures() + 1;
          if (verdict == Verdict.WORKED) {
            store.setHealth(stored, RecipeHealth.PROVEN, 0);
          } else if (verdict == Verdict.BROKE) {
            boolean shouldQuarantine = failures >= FAILURES_TO_QUARANTINE;
            store.setHealth(
                stored, shouldQuarantine ? RecipeHealth.QUARANTINED : RecipeHealth.STALE, failures);
          }
        });
  }

  /** For an unverified failure: marks a proven recipe stale, and counts no failure. */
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
