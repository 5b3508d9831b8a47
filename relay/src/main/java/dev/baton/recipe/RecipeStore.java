package dev.baton.recipe;

import dev.baton.access.FailureException;
import dev.baton.store.Database;
import java.time.Clock;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * The stored recipes and their versions. Nothing is cached, so another process's change shows at
 * once. No recipe gets in without passing {@link RecipeRules}.
 */
public final class RecipeStore {
  private static final String LATEST =
      "SELECT * FROM recipe JOIN recipe_version USING (workspace_id, recipe_id, version) WHERE workspace_id = ? ";
  private static final Database.Row<StoredRecipe> ROW =
      row ->
          new StoredRecipe(
              row.getLong("workspace_id"),
              new RecipeId(row.getString("recipe_id")),
              row.getInt("version"),
              RecipeJson.readStored(row.getString("body")),
              Health.valueOf(row.getString("health")),
              row.getInt("failures"),
              row.getLong("judged_at"));

  private final Database database;
  private final Clock clock;

  public RecipeStore(Database database, Clock clock) {
    this.database = database;
    this.clock = clock;
  }

  public Optional<StoredRecipe> find(long workspaceId, RecipeId id) {
    return database.find(LATEST + "AND recipe_id = ?", ROW, workspaceId, id);
  }

  public List<StoredRecipe> on(long workspaceId, RecipeSite site) {
    return database.list(
        LATEST + "AND site = ? ORDER BY recipe.rowid", ROW, workspaceId, site.name());
  }

  public List<StoredRecipe> all(long workspaceId) {
    return database.list(LATEST + "ORDER BY site, recipe.rowid", ROW, workspaceId);
  }

  public Optional<Recipe> version(long workspaceId, RecipeId id, int version) {
    return database.find(
        "SELECT body FROM recipe_version WHERE workspace_id = ? AND recipe_id = ? AND version = ?",
        row -> RecipeJson.readStored(row.getString(1)),
        workspaceId,
        id,
        version);
  }

  /**
   * The recipe with the same site, scope and source, and a title that differs at most in case and
   * parameter names.
   */
  public Optional<StoredRecipe> sameTask(long workspaceId, Recipe recipe) {
    return database.find(
        LATEST + "AND site = ? AND task = ?",
        ROW,
        workspaceId,
        recipe.site().name(),
        taskOf(recipe));
  }

  /** Adds a recipe, or a new version of the one for the {@link #sameTask}. */
  public StoredRecipe save(long workspaceId, Recipe recipe, Health health) {
    return database.transaction(
        () -> {
          Optional<StoredRecipe> earlier = sameTask(workspaceId, recipe);
          RecipeId id = earlier.map(StoredRecipe::id).orElseGet(RecipeId::random);
          return put(
              workspaceId, id, earlier.map(StoredRecipe::version).orElse(0) + 1, recipe, health, 0);
        });
  }

  /** Makes {@code recipe} the next version. Empty if {@code basis} is no longer the latest. */
  public Optional<StoredRecipe> revise(StoredRecipe basis, Recipe recipe, Health health) {
    return database.transaction(
        () ->
            find(basis.workspaceId(), basis.id())
                .filter(latest -> latest.version() == basis.version())
                .map(
                    latest ->
                        put(
                            basis.workspaceId(),
                            basis.id(),
                            basis.version() + 1,
                            recipe,
                            health,
                            0)));
  }

  /** Sets the health, unless {@code judged} is no longer the latest version. */
  public boolean judge(StoredRecipe judged, Health health, int failures) {
    return database.update(
            "UPDATE recipe SET health = ?, failures = ?, judged_at = ? WHERE workspace_id = ? AND recipe_id = ? AND version = ?",
            health,
            failures,
            clock.millis(),
            judged.workspaceId(),
            judged.id(),
            judged.version())
        > 0;
  }

  /** Stores a version under a given id and number, which must be higher than any that it has. */
  public StoredRecipe put(
      long workspaceId, RecipeId id, int version, Recipe recipe, Health health, int failures) {
    RecipeRules.check(recipe)
        .ifPresent(
            problem -> {
              throw FailureException.invalid("The recipe cannot be stored (" + problem + ").");
            });
    long now = clock.millis();
    database.atomically(
        () -> {
          database.update(
              """
              INSERT INTO recipe (workspace_id, recipe_id, site, task, version, health, failures, judged_at)
              VALUES (?, ?, ?, ?, ?, ?, ?, ?)
              ON CONFLICT DO UPDATE SET site = excluded.site, task = excluded.task, version = excluded.version,
                health = excluded.health, failures = excluded.failures, judged_at = excluded.judged_at
              """,
              workspaceId,
              id,
              recipe.site().name(),
              taskOf(recipe),
              version,
              health,
              failures,
              now);
          database.update(
              "INSERT INTO recipe_version (workspace_id, recipe_id, version, body) VALUES (?, ?, ?, ?)",
              workspaceId,
              id,
              version,
              RecipeJson.write(recipe).toString());
        });
    return new StoredRecipe(workspaceId, id, version, recipe, health, failures, now);
  }

  /** Removes every version, and the envelopes that name one. */
  public boolean remove(long workspaceId, RecipeId id) {
    return database.update(
            "DELETE FROM recipe WHERE workspace_id = ? AND recipe_id = ?", workspaceId, id)
        > 0;
  }

  private static String taskOf(Recipe recipe) {
    String words =
        Template.blank(recipe.title(), "{}")
            .toLowerCase(Locale.ROOT)
            .strip()
            .replaceAll("\\s+", " ");
    return recipe.source() + " " + recipe.scope() + " " + words;
  }
}
