package dev.baton.recipe;

import dev.baton.store.Database;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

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
              RecipeHealth.valueOf(row.getString("health")),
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

  /**
   * Visits the recipes of {@link #all} or {@link #on} as of one moment, and keeps none in memory.
   */
  public void forEach(long workspaceId, @Nullable RecipeSite site, Consumer<StoredRecipe> visit) {
    String name = site == null ? null : site.name();
    database.search(
        LATEST + "AND (? IS NULL OR site = ?) ORDER BY site, recipe.rowid",
        row -> {
          visit.accept(ROW.read(row));
          return true;
        },
        workspaceId,
        name,
        name);
  }

  public boolean hasAny(long workspaceId, @Nullable RecipeSite site) {
    String name = site == null ? null : site.name();
    return database
        .find(LATEST + "AND (? IS NULL OR site = ?) LIMIT 1", ROW, workspaceId, name, name)
        .isPresent();
  }

  public Optional<Recipe> version(long workspaceId, RecipeId id, int version) {
    return database.find(
        "SELECT body FROM recipe_version WHERE workspace_id = ? AND recipe_id = ? AND version = ?",
        row -> RecipeJson.readStored(row.getString(1)),
        workspaceId,
        id,
        version);
  }

  /** The numbers of its latest versions, the newest first. */
  public List<Integer> versions(long workspaceId, RecipeId id, int most) {
    return database.list(
        "SELECT version FROM recipe_version WHERE workspace_id = ? AND recipe_id = ? ORDER BY version DESC LIMIT ?",
        row -> row.getInt(1),
        workspaceId,
        id,
        most);
  }

  /** The recipe for the same {@link Recipe#task}. */
  public Optional<StoredRecipe> sameTask(long workspaceId, Recipe recipe) {
    return database.find(
        LATEST + "AND site = ? AND task = ?",
        ROW,
        workspaceId,
        recipe.site().name(),
        recipe.task());
  }

  /** Adds a recipe, or a new version of the one for the {@link #sameTask}. */
  public StoredRecipe save(long workspaceId, Recipe recipe, RecipeHealth health) {
    return database.transaction(
        () -> {
          Optional<StoredRecipe> earlier = sameTask(workspaceId, recipe);
          RecipeId id = earlier.map(StoredRecipe::id).orElseGet(RecipeId::random);
          return put(
              workspaceId, id, earlier.map(StoredRecipe::version).orElse(0) + 1, recipe, health);
        });
  }

  /** Makes {@code recipe} the next version. Empty if {@code basis} is no longer the latest. */
  public Optional<StoredRecipe> revise(StoredRecipe basis, Recipe recipe, RecipeHealth health) {
    return database.transaction(
        () ->
            find(basis.workspaceId(), basis.id())
                .filter(latest -> latest.version() == basis.version())
                .map(
                    latest ->
                        put(basis.workspaceId(), basis.id(), basis.version() + 1, recipe, health)));
  }

  /** Sets the health, unless {@code judged} is no longer the latest version. */
  public boolean judge(StoredRecipe judged, RecipeHealth health, int failures) {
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

  private StoredRecipe put(
      long workspaceId, RecipeId id, int version, Recipe recipe, RecipeHealth health) {
    var stored = new StoredRecipe(workspaceId, id, version, recipe, health, 0, clock.millis());
    RecipeBatch batch = newBatch();
    batch.add(stored);
    batch.store();
    return stored;
  }

  public RecipeBatch newBatch() {
    return new RecipeBatch(database);
  }

  /** Removes every version, and the envelopes that name one. */
  public boolean remove(long workspaceId, RecipeId id) {
    return database.update(
            "DELETE FROM recipe WHERE workspace_id = ? AND recipe_id = ?", workspaceId, id)
        > 0;
  }
}
