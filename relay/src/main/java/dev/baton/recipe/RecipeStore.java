package dev.baton.recipe;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.baton.protocol.AgentId;
import dev.baton.store.Database;
import dev.baton.store.ListSql;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jdbi.v3.core.mapper.ColumnMapper;
import org.jdbi.v3.core.result.ResultIterable;
import org.jdbi.v3.core.statement.Query;
import org.jspecify.annotations.Nullable;

/**
 * The stored recipes and their versions. Nothing is cached, so another process's change shows at
 * once. Every recipe is checked by {@link RecipeRules} before it is stored.
 */
public final class RecipeStore {
  public static final ListSql LIST =
      new ListSql(
          "recipe WHERE TRUE",
          "concat_ws(' ', recipe_id, task, health)",
          "workspace_id = :workspaceId",
          "recipe_id AS id, workspace_id",
          "workspace_id, site, task");

  static final ColumnMapper<Recipe> BODY =
      (row, column, context) -> RecipeJson.readStored(row.getString(column));

  private static final String LATEST =
      """
      SELECT workspace_id, recipe_id AS id, version, body AS recipe, health, failures, judged_at
      FROM recipe JOIN recipe_version USING (workspace_id, recipe_id, version)
      WHERE workspace_id = :workspaceId
      """;
  private static final String ORDER = " ORDER BY site, recipe.rowid";

  private static final String OF_RECIPE = " WHERE workspace_id = :workspaceId AND recipe_id = :id";
  private static final String OF_VERSION = OF_RECIPE + " AND version = :version";

  private final Database database;
  private final Clock clock;

  public RecipeStore(Database database, Clock clock) {
    this.database = database;
    this.clock = clock;
  }

  public Optional<StoredRecipe> find(long workspaceId, RecipeId id) {
    return database.query(
        LATEST + "AND recipe_id = :id",
        query -> recipesIn(workspaceId, query.bind("id", id)).findFirst());
  }

  public List<StoredRecipe> listOn(long workspaceId, RecipeSite site) {
    return database.query(
        latestOn(site) + ORDER, query -> recipesOn(workspaceId, site, query).list());
  }

  public List<StoredRecipe> listAll(long workspaceId) {
    return database.query(LATEST + ORDER, query -> recipesIn(workspaceId, query).list());
  }

  /**
   * Visits the recipes of {@link #listAll} or {@link #listOn} as of one moment, and keeps none in
   * memory.
   */
  public void forEach(long workspaceId, @Nullable RecipeSite site, Consumer<StoredRecipe> visit) {
    database.slowQuery(
        latestOn(site) + ORDER,
        query -> recipesOn(workspaceId, site, query).forEachWithCount(visit));
  }

  public boolean hasAny(long workspaceId, @Nullable RecipeSite site) {
    return database.query(
        latestOn(site) + " LIMIT 1",
        query -> recipesOn(workspaceId, site, query).findFirst().isPresent());
  }

  private static String latestOn(@Nullable RecipeSite site) {
    return site == null ? LATEST : LATEST + "AND site = :site";
  }

  private static ResultIterable<StoredRecipe> recipesOn(
      long workspaceId, @Nullable RecipeSite site, Query query) {
    return recipesIn(workspaceId, query.bind("site", site == null ? null : site.name()));
  }

  private static Query about(long workspaceId, RecipeId id, Query query) {
    return query.bind("workspaceId", workspaceId).bind("id", id);
  }

  private static ResultIterable<StoredRecipe> recipesIn(long workspaceId, Query query) {
    return query
        .bind("workspaceId", workspaceId)
        .registerColumnMapper(Recipe.class, BODY)
        .mapTo(StoredRecipe.class);
  }

  public Optional<Recipe> version(long workspaceId, RecipeId id, int version) {
    return database.query(
        "SELECT body FROM recipe_version" + OF_VERSION,
        query -> about(workspaceId, id, query).bind("version", version).map(BODY).findFirst());
  }

  /** The numbers of a recipe's latest versions, the newest first. */
  public List<Integer> versions(long workspaceId, RecipeId id, int limit) {
    return database.query(
        "SELECT version FROM recipe_version" + OF_RECIPE + " ORDER BY version DESC LIMIT :limit",
        query -> about(workspaceId, id, query).bind("limit", limit).mapTo(Integer.class).list());
  }

  /** The recipe for the same {@link Recipe#task}. */
  public Optional<StoredRecipe> findSameTask(long workspaceId, Recipe recipe) {
    return database.query(
        LATEST + "AND site = :site AND task = :task",
        query ->
            recipesOn(workspaceId, recipe.site(), query.bind("task", recipe.task())).findFirst());
  }

  /** Adds a recipe, or a new version of the one for the {@link #findSameTask}. */
  public StoredRecipe save(long workspaceId, Recipe recipe, RecipeHealth health) {
    return database.transaction(
        () ->
            findSameTask(workspaceId, recipe)
                .map(earlier -> revise(earlier, recipe, health).orElseThrow())
                .orElseGet(() -> put(workspaceId, RecipeId.random(), 1, recipe, health)));
  }

  /** Records that an agent saved this version, so that it may {@link #withdraw} it. */
  public void setSavedBy(StoredRecipe stored, @Nullable AgentId agentId) {
    database.update(
        "UPDATE recipe_version SET saved_by = :agentId" + OF_VERSION,
        update -> update.bindMethods(stored).bindByType("agentId", agentId, AgentId.class));
  }

  /**
   * Undoes an agent's saves: restores the last version by someone else, or else removes the recipe.
   * False, with nothing changed, unless the latest version is this agent's.
   */
  public boolean withdraw(StoredRecipe latest, AgentId agentId) {
    return database.transaction(
        () -> {
          Optional<Integer> other = lastVersionByOthers(latest, agentId);
          if (other.isEmpty()) {
            return remove(latest.workspaceId(), latest.id());
          }
          if (other.get() >= latest.version()) {
            return false;
          }
          Recipe restored = version(latest.workspaceId(), latest.id(), other.get()).orElseThrow();
          return revise(latest, restored, RecipeHealth.UNPROVEN, other.get()).isPresent();
        });
  }

  private Optional<Integer> lastVersionByOthers(StoredRecipe stored, AgentId agentId) {
    return database.query(
"""
SELECT version FROM recipe_version
WHERE workspace_id = :workspaceId AND recipe_id = :id AND saved_by IS DISTINCT FROM :agentId
ORDER BY version DESC LIMIT 1
""",
        query ->
            query.bindMethods(stored).bind("agentId", agentId).mapTo(Integer.class).findFirst());
  }

  /** Adds a wording to the latest version, in place: its steps and health stay valid. */
  public void addWording(long workspaceId, RecipeId id, String wording) {
    database.atomically(() -> find(workspaceId, id).ifPresent(stored -> addTo(stored, wording)));
  }

  private void addTo(StoredRecipe stored, String wording) {
    Recipe grown = stored.recipe().withMoreWordings(List.of(wording));
    if (RecipeRules.check(grown).isEmpty()) {
      database.update(
          "UPDATE recipe_version SET body = :body" + OF_VERSION,
          update -> update.bindMethods(stored).bind("body", RecipeJson.write(grown).toString()));
    }
  }

  /** Makes {@code recipe} the next version. Empty if {@code basis} is no longer the latest. */
  public Optional<StoredRecipe> revise(StoredRecipe basis, Recipe recipe, RecipeHealth health) {
    return revise(basis, recipe, health, basis.version());
  }

  /** The new version counts as saved by whoever saved the version {@code origin}. */
  private Optional<StoredRecipe> revise(
      StoredRecipe basis, Recipe recipe, RecipeHealth health, int origin) {
    return database.transaction(
        () -> {
          String claim = "UPDATE recipe SET version = version + 1" + OF_VERSION;
          if (database.update(claim, update -> update.bindMethods(basis)) == 0) {
            return Optional.empty();
          }
          StoredRecipe next =
              put(basis.workspaceId(), basis.id(), basis.version() + 1, recipe, health);
          database.update(
"""
UPDATE recipe_version SET saved_by = (
  SELECT saved_by FROM recipe_version
  WHERE workspace_id = :workspaceId AND recipe_id = :id AND version = :origin)
WHERE workspace_id = :workspaceId AND recipe_id = :id AND version = :version
""",
              update -> update.bindMethods(next).bind("origin", origin));
          return Optional.of(next);
        });
  }

  /** Sets the health, unless {@code judged} is no longer the latest version. */
  public boolean setHealth(StoredRecipe stored, RecipeHealth health, int failures) {
    return database.update(
"""
UPDATE recipe SET health = :health, failures = :failures, judged_at = :now
WHERE workspace_id = :old.workspaceId AND recipe_id = :old.id AND version = :old.version
""",
            update ->
                update
                    .bindMethods("old", stored)
                    .bind("health", health)
                    .bind("failures", failures)
                    .bind("now", clock.millis()))
        > 0;
  }

  private StoredRecipe put(
      long workspaceId, RecipeId id, int version, Recipe recipe, RecipeHealth health) {
    var stored = new StoredRecipe(workspaceId, id, version, recipe, health, 0, clock.millis());
    insertAll(List.of(RecipeRow.of(stored)));
    return stored;
  }

  /** Stores all of the versions or, if the primary key shows that one exists by now, none. */
  public void insertAll(List<RecipeRow> rows) {
    database.atomically(() -> rows.forEach(this::insert));
  }

  private void insert(RecipeRow row) {
    database.update(
"""
INSERT INTO recipe (workspace_id, recipe_id, site, task, version, health, failures, judged_at)
VALUES (:workspaceId, :id, :site, :task, :version, :health, :failures, :judgedAt)
ON CONFLICT (workspace_id, recipe_id) DO UPDATE
SET site = :site, task = :task, version = :version, health = :health, failures = :failures,
  judged_at = :judgedAt
""",
        update -> update.bindMethods(row));
    database.update(
"""
INSERT INTO recipe_version (workspace_id, recipe_id, version, body)
VALUES (:workspaceId, :id, :version, :json)
""",
        update -> update.bindMethods(row).bind("json", new String(row.body(), UTF_8)));
  }

  /** Removes every version, and the envelopes that name one. */
  public boolean remove(long workspaceId, RecipeId id) {
    return database.update(
            "DELETE FROM recipe" + OF_RECIPE,
            update -> update.bind("workspaceId", workspaceId).bind("id", id))
        > 0;
  }
}
