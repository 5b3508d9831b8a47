package dev.baton.recipe;

import com.google.common.cache.CacheBuilder;
import dev.baton.access.Agent;
import dev.baton.access.Role;
import dev.baton.cluster.SharedMap;
import dev.baton.cluster.SharedMaps;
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
import org.jspecify.annotations.Nullable;

/** The stored envelopes. The task's text is never kept, and its values only in memory. */
public final class EnvelopeStore {
  private final Database database;
  private final Clock clock;

  /**
   * What is known of an envelope and must not be stored.
   *
   * @param asked the values that {@code ask} read from the task
   * @param values the inputs of the latest run; before one, {@code asked}
   * @param runId the run that has those inputs
   * @param pickedFor the task for which the agent picked the recipe
   */
  public record Memory(
      Map<String, String> asked,
      Map<String, String> values,
      @Nullable String runId,
      @Nullable String pickedFor) {
    public Memory withAsked(Map<String, String> other) {
      return new Memory(other, values, runId, pickedFor);
    }

    public Memory withRun(String id, Map<String, String> inputs) {
      return new Memory(asked, inputs, id, pickedFor);
    }
  }

  private final SharedMap<Memory> memories;

  /** The pages on which a recipe's run completed, and on which their agent has not acted since. */
  public final Map<PageId, RecipeId> idlePages =
      CacheBuilder.newBuilder()
          .maximumSize(1_000)
          .expireAfterWrite(Duration.ofMinutes(10))
          .<PageId, RecipeId>build()
          .asMap();

  public EnvelopeStore(Database database, SharedMaps maps, Clock clock) {
    this.memories = maps.create("envelopes", Memory.class, 10_000, Duration.ofHours(2));
    this.database = database;
    this.clock = clock;
  }

  /**
   * Creates an envelope. It is not stored if its recipe has just been removed. {@code given} holds
   * the values that were read from the task's text.
   */
  public Envelope issue(
      AgentId agentId, StoredRecipe served, Map<String, String> given, @Nullable String pickedFor) {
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
    remember(id, new Memory(Map.copyOf(given), Map.copyOf(given), null, pickedFor));
    return envelope;
  }

  /**
   * The agent's newest envelope of a recipe with an unfinished run on an open page. With {@code
   * orRecent}, else the newest of the last two hours, whose call may be repeated.
   */
  public Optional<EnvelopeId> findInUse(AgentId agentId, StoredRecipe stored, boolean orRecent) {
    long since = orRecent ? clock.millis() - Duration.ofHours(2).toMillis() : Long.MAX_VALUE;
    return database.query(
"""
SELECT id FROM (
  SELECT envelope.id, envelope.rowid AS number, created_at, version, committed,
    page.id IS NOT NULL AND (state = 'UNDER_WAY' OR (state = 'FAILED' AND list_checksum IS NOT NULL)) AS unfinished
  FROM envelope LEFT JOIN run ON envelope_id = envelope.id LEFT JOIN page ON page.id = page_id AND gone_at IS NULL
  WHERE envelope.agent_id = :agentId AND workspace_id = :workspaceId AND recipe_id = :id) AS own
WHERE unfinished OR (created_at > :since AND (version = :version OR committed))
ORDER BY unfinished DESC, number DESC LIMIT 1
""",
        query ->
            query
                .bindMethods(stored)
                .bind("agentId", agentId)
                .bind("since", since)
                .mapTo(EnvelopeId.class)
                .findFirst());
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

  /** A restart of every relay at once, or two idle hours, empties it. */
  public Memory memoryOf(EnvelopeId id) {
    return memories.find(id).orElse(new Memory(Map.of(), Map.of(), null, null));
  }

  public void remember(EnvelopeId id, Memory memory) {
    memories.put(id, memory);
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
