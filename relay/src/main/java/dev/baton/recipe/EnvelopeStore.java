package dev.baton.recipe;

import static java.util.Objects.requireNonNullElse;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.baton.access.Agent;
import dev.baton.access.Role;
import dev.baton.failure.FailureException;
import dev.baton.protocol.AgentId;
import dev.baton.protocol.ErrorCode;
import dev.baton.protocol.PageId;
import dev.baton.store.Database;
import dev.baton.token.Secrets;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/** The stored envelopes. The task's text is never kept, and its values only in memory. */
public final class EnvelopeStore {
  /** How long a call that names only the recipe may be the repeat of one that changed something. */
  private static final Duration REPEAT_WINDOW = Duration.ofHours(2);

  private final Database database;
  private final Clock clock;
  private final Cache<EnvelopeId, Map<String, String>> values =
      CacheBuilder.newBuilder().maximumSize(10_000).expireAfterAccess(Duration.ofHours(2)).build();

  /** The tasks for which an agent picked a recipe that {@code ask} had not served. */
  private final Cache<EnvelopeId, String> pickedTasks =
      CacheBuilder.newBuilder().maximumSize(10_000).expireAfterWrite(Duration.ofHours(2)).build();

  private record Use(AgentId agentId, long workspaceId, RecipeId recipeId) {
    static Use of(Envelope envelope) {
      return new Use(envelope.agentId(), envelope.workspaceId(), envelope.recipeId());
    }
  }

  /** The page of each last completed run, until its agent acts on that page. */
  private final Cache<Use, PageId> idlePages =
      CacheBuilder.newBuilder().maximumSize(1_000).expireAfterWrite(Duration.ofMinutes(10)).build();

  public EnvelopeStore(Database database, Clock clock) {
    this.database = database;
    this.clock = clock;
  }

  /**
   * Creates an envelope. It is not stored if its recipe has just been removed. {@code given} holds
   * the values that were read from the task's text.
   */
  public Envelope issue(AgentId agentId, StoredRecipe served, Map<String, String> given) {
    var id = new EnvelopeId(Secrets.newId("env_"));
    var envelope =
        new Envelope(
            id,
            agentId,
            served.workspaceId(),
            served.id(),
            served.version(),
            served.recipe(),
            clock.millis());
    database.update(
"""
INSERT INTO envelope (id, agent_id, workspace_id, recipe_id, version, created_at)
SELECT :id, :agentId, workspace_id, recipe_id, version, :createdAt FROM recipe_version
WHERE workspace_id = :workspaceId AND recipe_id = :recipeId AND version = :version
""",
        update -> update.bindMethods(envelope));
    values.put(id, Map.copyOf(given));
    return envelope;
  }

  /** As {@link #issue}, for a recipe that the agent chose for {@code task}. */
  public Envelope issuePicked(
      AgentId agentId, StoredRecipe picked, Map<String, String> given, String task) {
    Envelope envelope = issue(agentId, picked, given);
    pickedTasks.put(envelope.id(), task);
    return envelope;
  }

  public Optional<String> takePickedTask(EnvelopeId id) {
    return Optional.ofNullable(pickedTasks.asMap().remove(id));
  }

  /**
   * The agent's newest envelope of a recipe, if a call may continue or repeat its run, or if it is
   * of the latest version and its values are still known.
   */
  public Optional<Envelope> findInUse(Agent agent, StoredRecipe stored, Role needed) {
    return database
        .query(
"""
SELECT id, version,
  coalesce(state = 'UNDER_WAY' OR ((committed OR list_checksum IS NOT NULL) AND created_at > :since), FALSE)
    AS resumable
FROM envelope LEFT JOIN run ON envelope_id = id
WHERE agent_id = :agentId AND workspace_id = :workspaceId AND recipe_id = :id
ORDER BY envelope.<insertionOrder> DESC LIMIT 1
""",
            query ->
                query
                    .bindMethods(stored)
                    .bind("agentId", agent.id())
                    .bind("since", clock.millis() - REPEAT_WINDOW.toMillis())
                    .mapTo(Newest.class)
                    .findFirst())
        .filter(
            newest ->
                newest.resumable
                    || (newest.version == stored.version()
                        && values.getIfPresent(newest.id) != null))
        .map(newest -> getOwned(agent, newest.id, needed));
  }

  private record Newest(EnvelopeId id, int version, boolean resumable) {}

  public void addIdlePage(Envelope envelope, PageId pageId) {
    idlePages.put(Use.of(envelope), pageId);
  }

  public Optional<PageId> takeIdlePage(Envelope envelope) {
    return Optional.ofNullable(idlePages.asMap().remove(Use.of(envelope)));
  }

  public void removeIdlePage(PageId pageId) {
    idlePages.asMap().values().remove(pageId);
  }

  /** Fails with {@code envelope_not_found}, also if the envelope is another agent's. */
  public Envelope getOwned(Agent agent, EnvelopeId id, Role needed) {
    Envelope envelope =
        database
            .query(
"""
SELECT envelope.*, body AS recipe
FROM envelope JOIN recipe_version USING (workspace_id, recipe_id, version)
WHERE id = :id AND agent_id = :agentId
""",
                query ->
                    query
                        .bind("id", id)
                        .bind("agentId", agent.id())
                        .registerColumnMapper(Recipe.class, RecipeStore.BODY)
                        .mapTo(Envelope.class)
                        .findFirst())
            .orElseThrow(
                () ->
                    new FailureException(
                        ErrorCode.ENVELOPE_NOT_FOUND,
                        "You have no such envelope: it is too old, or its recipe was removed. Use the id from a new ask."));
    agent.require(needed, envelope.workspaceId());
    return envelope;
  }

  /** The values that {@code ask} read from the task. A restart, or two idle hours, loses them. */
  public Map<String, String> valuesOf(EnvelopeId id) {
    return requireNonNullElse(values.getIfPresent(id), Map.of());
  }

  /** Replaces the envelope's values with those that a run was given, also only in memory. */
  public void setValues(EnvelopeId id, Map<String, String> given) {
    values.put(id, Map.copyOf(given));
  }

  /** Returns false if the envelope was already marked. */
  public boolean markReported(EnvelopeId id) {
    return database.update(
            "UPDATE envelope SET reported = TRUE WHERE id = :id AND NOT reported",
            update -> update.bind("id", id))
        > 0;
  }

  public void deleteBefore(long time) {
    database.update(
        "DELETE FROM envelope WHERE created_at < :time", update -> update.bind("time", time));
  }
}
