package dev.baton.recipe.crawling;

import dev.baton.recipe.Recipe;
import dev.baton.recipe.RecipeHealth;
import dev.baton.recipe.RecipeStore;
import dev.baton.recipe.StoredRecipe;
import dev.baton.store.Database;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Stores the recipes that the crawler finds. It never changes a learned or imported recipe. */
public final class CrawledRecipes {
  /** Keeps a site with endless new links from filling the disk. */
  private static final int MAX_PER_SITE = 300;

  private final Database database;
  private final RecipeStore store;

  public CrawledRecipes(Database database, RecipeStore store) {
    this.database = database;
    this.store = store;
  }

  /** Adds what is new, and makes a new version of a recipe whose URL or wordings have changed. */
  void update(long workspaceId, List<Recipe> found) {
    database.atomically(
        () -> {
          for (Recipe recipe : found) {
            store
                .findSameTask(workspaceId, recipe)
                .filter(
                    stored ->
                        !Objects.equals(stored.recipe().fastestPath(), recipe.fastestPath())
                            || !stored.recipe().wordings().equals(recipe.wordings()))
                .ifPresent(stored -> store.revise(stored, recipe, RecipeHealth.UNPROVEN));
          }
          add(workspaceId, found);
        });
  }

  /** Adds the recipes that have neither the task nor the URL of a crawled one. */
  void add(long workspaceId, List<Recipe> found) {
    if (found.isEmpty()) {
      return;
    }
    database.atomically(
        () -> {
          List<String> routes =
              store.listOn(workspaceId, found.get(0).site()).stream()
                  .map(StoredRecipe::recipe)
                  .filter(recipe -> recipe.source() == Recipe.Source.CRAWLED)
                  .map(FoundRecipes::route)
                  .toList();
          found.stream()
              .filter(recipe -> !routes.contains(FoundRecipes.route(recipe)))
              .filter(recipe -> store.findSameTask(workspaceId, recipe).isEmpty())
              .limit(Math.max(0, MAX_PER_SITE - routes.size()))
              .forEach(recipe -> store.save(workspaceId, recipe, RecipeHealth.UNPROVEN));
        });
  }

  /**
   * Replaces a failed crawled recipe with the newly crawled one for its task, and stores the other
   * recipes found. Returns the replacement, if there is one.
   */
  Optional<StoredRecipe> repair(StoredRecipe failed, List<Recipe> found) {
    Recipe old = failed.recipe();
    return database.transaction(
        () -> {
          Optional<StoredRecipe> repaired =
              successorOf(failed.workspaceId(), old, found)
                  .filter(recipe -> old.source() == Recipe.Source.CRAWLED && !recipe.equals(old))
                  .flatMap(recipe -> store.revise(failed, recipe, RecipeHealth.MENDED));
          update(failed.workspaceId(), found);
          return repaired;
        });
  }

  /** The recipe with the same title, or else the only one with the same wording if that is new. */
  private Optional<Recipe> successorOf(long workspaceId, Recipe old, List<Recipe> found) {
    var sameWording = new ArrayList<Recipe>();
    for (Recipe recipe : found) {
      if (recipe.scope().equals(old.scope())
          && recipe.parameters().size() == old.parameters().size()) {
        if (recipe.title().equals(old.title())) {
          return Optional.of(recipe);
        } else if (recipe.wordings().get(0).equals(old.wordings().get(0))) {
          sameWording.add(recipe);
        }
      }
    }
    return sameWording.size() == 1 && store.findSameTask(workspaceId, sameWording.get(0)).isEmpty()
        ? Optional.of(sameWording.get(0))
        : Optional.empty();
  }
}
