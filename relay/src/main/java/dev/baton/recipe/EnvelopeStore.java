package dev.baton.recipe;

import static java.util.Objects.requireNonNullElse;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.baton.access.Agent;
import dev.baton.access.Role;
import dev.baton.failure.FailureException;
import dev.baton.protocol.AgentId;
import dev.baton.protocol.ErrorCode;
import dev.baton.store.Database;
import dev.baton.token.Secrets;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;

/** The stored envelopes. The task's text is never kept, and its values only in memory. */
public final class EnvelopeStore {
  private static final Database.Row<Envelope> ROW =
      row ->
          new Envelope(
              new EnvelopeId(row.getString("id")),
              new AgentId(row.getString("agent_id")),
              row.getLong("workspace_id"),
              new RecipeId(row.getString("recipe_id")),
              row.getInt("version"),
              RecipeJson.readStored(row.getString("body")),
              row.getLong("created_at"));

  private final Database database;
  private final Clock clock;
  private final Cache<EnvelopeId, Map<String, String>> values =
      CacheBuilder.newBuilder().maximumSize(10_000).expireAfterAccess(Duration.ofHours(2)).build();

  public EnvelopeStore(Database database, Clock clock) {
    this.database = database;
    this.clock = clock;
  }

  /**
   * Makes an envelope, which has gone already if its recipe has just been removed. {@code given}
   * holds the values that the task's wording gave away.
   */
  public Envelope issue(AgentId agentId, StoredRecipe served, Map<String, String> given) {
    var id = new EnvelopeId(Secrets.newId("env_"));
    long now = clock.millis();
    database.update(
        """
        INSERT INTO envelope (id, agent_id, workspace_id, recipe_id, version, created_at)
        SELECT ?, ?, workspace_id, recipe_id, version, ? FROM recipe_version
        WHERE workspace_id = ? AND recipe_id = ? AND version = ?
        """,
        id,
        agentId,
        now,
        served.workspaceId(),
        served.id(),
        served.version());
    values.put(id, Map.copyOf(given));
    return new Envelope(
        id, agentId, served.workspaceId(), served.id(), served.version(), served.recipe(), now);
  }

  /** Fails with {@code envelope_not_found}, alike for another agent's envelope and for none. */
  public Envelope own(Agent agent, EnvelopeId id, Role needed) {
    Envelope envelope =
        database
            .find(
                "SELECT * FROM envelope JOIN recipe_version USING (workspace_id, recipe_id, version) WHERE id = ? AND agent_id = ?",
                ROW,
                id,
                agent.id())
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

  /** Replaces them by those that a run was given, which stay in memory just the same. */
  public void keepValues(EnvelopeId id, Map<String, String> given) {
    values.put(id, Map.copyOf(given));
  }

  /** True the first time only. */
  public boolean markReported(EnvelopeId id) {
    return database.update("UPDATE envelope SET reported = 1 WHERE id = ? AND NOT reported", id)
        > 0;
  }

  public void forgetBefore(long time) {
    database.update("DELETE FROM envelope WHERE created_at < ?", time);
  }
}
