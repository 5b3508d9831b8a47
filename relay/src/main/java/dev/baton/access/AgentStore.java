package dev.baton.access;

import dev.baton.failure.FailureException;
import dev.baton.protocol.AgentId;
import dev.baton.store.Database;
import dev.baton.token.BearerToken;
import dev.baton.token.Secrets;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The stored agents and their roles. */
public final class AgentStore {
  public static final String BAD_TOKEN =
      "The bearer token is missing, wrong or revoked. Get one with: baton agent add NAME";

  private static final String SELECT =
      """
      SELECT agent.id, agent.name, workspace.id, workspace.name, role, position
      FROM agent JOIN role ON agent_id = agent.id JOIN workspace ON workspace.id = workspace_id
      WHERE
      """;

  private record Held(long position, AgentId id, String name, Workspace workspace, Role role) {}

  private final Database database;

  AgentStore(Database database) {
    this.database = database;
  }

  /** Returns the token, of which only a hash is kept. */
  public String add(String wanted, Role role, Workspace home) {
    String name = NameRules.checked(wanted);
    String token = Secrets.newSecret("bt_");
    var id = new AgentId(Secrets.newId("a_"));
    database.atomically(
        () -> {
          if (database.update(
                  "INSERT OR IGNORE INTO agent (id, name, token_hash) VALUES (?, ?, ?)",
                  id,
                  name,
                  Secrets.hash(token))
              == 0) {
            throw FailureException.invalid(
                "There is already an agent named %s. For a new token, first run: baton agent revoke %s"
                    .formatted(name, name));
          }
          setRole(id, role, home);
        });
    return token;
  }

  public void setRole(AgentId id, Role role, Workspace workspace) {
    database.update(
        """
        INSERT INTO role (agent_id, workspace_id, role)
        SELECT id, ?, ? FROM agent WHERE id = ? AND NOT revoked
        ON CONFLICT DO UPDATE SET role = excluded.role
        """,
        workspace.id(),
        role,
        id);
  }

  /**
   * The next of its workspaces becomes the home if need be. The last role goes only with the agent.
   */
  public void removeRole(AgentId id, Workspace workspace) {
    database.atomically(
        () -> {
          Agent agent = get(id);
          if (agent.roles().keySet().equals(Set.of(workspace))) {
            throw FailureException.invalid(
                "That is the only role of %s. Give it one in another workspace first, or revoke it."
                    .formatted(agent.name()));
          }
          database.update(
              "DELETE FROM role WHERE agent_id = ? AND workspace_id = ?", id, workspace.id());
        });
  }

  /** The name of the OAuth client that was approved as this agent, if it is one. */
  public Optional<String> oauthClientOf(AgentId id) {
    return database.find(
        "SELECT client_name FROM oauth_approval WHERE agent_id = ? ORDER BY approved_at DESC LIMIT 1",
        row -> row.getString(1),
        id);
  }

  public void revoke(AgentId id) {
    database.atomically(
        () -> {
          database.update("UPDATE agent SET revoked = 1 WHERE id = ?", id);
          database.update("DELETE FROM role WHERE agent_id = ?", id);
        });
  }

  /** The agent whose token an {@code Authorization} header bears. */
  public Optional<Agent> authenticate(@Nullable String authorization) {
    return BearerToken.parse(authorization)
        .flatMap(token -> where("token_hash = ?", Secrets.hash(token)).stream().findFirst());
  }

  public Optional<Agent> find(AgentId id) {
    return where("agent.id = ?", id).stream().findFirst();
  }

  /** A revoked agent is found too, without roles. */
  public Agent get(AgentId id) {
    return find(id)
        .or(
            () ->
                database.find(
                    "SELECT name FROM agent WHERE id = ?",
                    row -> new Agent(id, row.getString(1), Map.of()),
                    id))
        .orElseThrow();
  }

  public Agent named(String name) {
    return where("agent.name = ?", name).stream()
        .findFirst()
        .orElseThrow(
            () ->
                FailureException.invalid(
                    "There is no agent named " + name + ". See: baton agent list"));
  }

  /** {@code wanted}, with a number if an agent has that name. */
  public String freeName(String wanted) {
    return NameRules.free(wanted, name -> !where("agent.name = ?", name).isEmpty());
  }

  public List<Agent> list() {
    return where("TRUE");
  }

  /** The agents of a workspace, each with only its role there. */
  List<Agent> in(long workspaceId) {
    return where("workspace_id = ?", workspaceId);
  }

  private List<Agent> where(String condition, Object... values) {
    List<Held> rows =
        database.list(
            SELECT + condition,
            row ->
                new Held(
                    row.getLong(6),
                    new AgentId(row.getString(1)),
                    row.getString(2),
                    new Workspace(row.getLong(3), row.getString(4)),
                    Role.valueOf(row.getString(5))),
            values);
    // Every call comes through here, and SQLite takes longer to set up a sort than to find a row.
    rows.sort(Comparator.comparingLong(Held::position));
    var agents = new LinkedHashMap<AgentId, Agent>();
    for (Held held : rows) {
      agents
          .computeIfAbsent(held.id, id -> new Agent(id, held.name, new LinkedHashMap<>()))
          .roles()
          .put(held.workspace, held.role);
    }
    return List.copyOf(agents.values());
  }
}
