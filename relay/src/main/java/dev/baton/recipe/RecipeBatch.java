package dev.baton.recipe;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.baton.failure.FailureException;
import java.util.ArrayList;
import java.util.List;

/**
 * Versions that are stored together. Each is checked and encoded when it is added, so that a large
 * import needs little memory, and holds the write lock only while its rows are inserted.
 */
public final class RecipeBatch {
  /** Public because Jdbi binds the components of public records only. */
  public record Row(
      long workspaceId,
      RecipeId id,
      String site,
      String task,
      int version,
      RecipeHealth health,
      int failures,
      long judgedAt,
      @SuppressWarnings("ArrayRecordComponent") byte[] body) {}

  private final RecipeStore recipes;
  private final List<Row> rows = new ArrayList<>();

  RecipeBatch(RecipeStore recipes) {
    this.recipes = recipes;
  }

  public void add(StoredRecipe stored) {
    Recipe recipe = stored.recipe();
    RecipeRules.check(recipe)
        .ifPresent(
            problem -> {
              throw FailureException.invalid("The recipe cannot be stored (" + problem + ").");
            });
    rows.add(
        new Row(
            stored.workspaceId(),
            stored.id(),
            recipe.site().name(),
            recipe.task(),
            stored.version(),
            stored.health(),
            stored.failures(),
            stored.judgedAt(),
            RecipeJson.write(recipe).toString().getBytes(UTF_8)));
  }

  /** Stores all of the versions or, if one of them exists by now, none. */
  public void store() {
    recipes.insertAll(rows);
  }
}
