package dev.baton.recipe;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.baton.failure.FailureException;
import dev.baton.store.Database;
import java.util.ArrayList;
import java.util.List;

/**
 * Versions that are stored together. Each is checked and encoded when it is added, so that a large
 * import needs little memory, and holds the write lock only while its rows are inserted.
 */
public final class RecipeBatch {
  private record Row(
      long workspaceId,
      RecipeId id,
      String site,
      String task,
      int version,
      RecipeHealth health,
      int failures,
      long judgedAt,
      @SuppressWarnings("ArrayRecordComponent") byte[] body) {}

  private final Database database;
  private final List<Row> rows = new ArrayList<>();

  RecipeBatch(Database database) {
    this.database = database;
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
    database.atomically(() -> rows.forEach(this::insert));
  }

  private void insert(Row row) {
    database.update(
        """
        INSERT INTO recipe (workspace_id, recipe_id, site, task, version, health, failures, judged_at)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?)
        ON CONFLICT DO UPDATE SET site = excluded.site, task = excluded.task, version = excluded.version,
          health = excluded.health, failures = excluded.failures, judged_at = excluded.judged_at
        """,
        row.workspaceId,
        row.id,
        row.site,
        row.task,
        row.version,
        row.health,
        row.failures,
        row.judgedAt);
    database.update(
        "INSERT INTO recipe_version (workspace_id, recipe_id, version, body) VALUES (?, ?, ?, ?)",
        row.workspaceId,
        row.id,
        row.version,
        new String(row.body, UTF_8));
  }
}
