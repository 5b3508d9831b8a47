package dev.baton.access;

import static java.util.stream.Collectors.toCollection;

import dev.baton.failure.FailureException;
import dev.baton.protocol.AgentId;
import dev.baton.store.Database;
import dev.baton.store.ListSql;
import dev.baton.token.BearerToken;
import dev.baton.token.Secrets;
import java.util.ArrayList;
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

  public static final ListSql LIST =
      new ListSql(
          "agent WHERE NOT revoked",
          "name",
          "id IN (SELECT agent_id FROM role WHERE workspace_id = :workspaceId)",
          "id, 0 AS workspace_id",
          "name");

  private static final String SELECT =
      """
      SELECT agent.id, agent.name, workspace_id, workspace.name AS workspace_name, role, position
      FROM agent JOIN role ON agent_id = agent.id JOIN workspace ON workspace.id = workspace_id
      WHERE
      """;

  private record RoleRow(
      long position, AgentId id, String name, long workspaceId, String workspaceName, Role role) {}

  private final Database database;

  AgentStore(Database database) {
    this.database = database;
  }

  /** Returns the token, of which only a hash is kept. */
  public String add(String wanted, Role role, Workspace home) {
    String name = NameRules.validate(wanted);
    String token = Secrets.newSecret("bt_");
    var id = new AgentId(Secrets.newId("a_"));
    database.atomically(
        () -> {
          if (database.update(
                  "INSERT INTO agent (id, name, token_hash) VALUES (:id, :name, :hash) ON CONFLICT DO NOTHING",
                  update ->
                      update.bind("id", id).bind("name", name).bind("hash", Secrets.hash(token)))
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
SELECT id, :workspaceId, :role FROM agent WHERE id = :id AND NOT revoked
ON CONFLICT (agent_id, workspace_id) DO UPDATE SET role = excluded.role
""",
        update -> update.bind("workspaceId", workspace.id()).bind("role", role).bind("id", id));
  }

  /**
   * If this was the agent's home workspace, its next one becomes the home. The last role cannot be
   * removed.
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
              "DELETE FROM role WHERE agent_id = :id AND workspace_id = :workspaceId",
              update -> update.bind("id", id).bind("workspaceId", workspace.id()));
        });
  }

  /** The name of the OAuth client that was approved as this agent, if it is one. */
  public Optional<String> oauthClientOf(AgentId id) {
    return database.query(
        "SELECT client_name FROM oauth_approval WHERE agent_id = :id ORDER BY approved_at DESC LIMIT 1",
        query -> query.bind("id", id).mapTo(String.class).findFirst());
  }

  public void revoke(AgentId id) {
    database.atomically(
        () -> {
          database.update(
              "UPDATE agent SET revoked = TRUE WHERE id = :id", update -> update.bind("id", id));
          database.update("DELETE FROM role WHERE agent_id = :id", update -> update.bind("id", id));
        });
  }

  /** The agent whose token an {@code Authorization} header carries. */
  public Optional<Agent> authenticate(@Nullable String authorization) {
    return BearerToken.parse(authorization)
        .flatMap(
            token ->
                where("token_hash = :hash", Map.of("hash", Secrets.hash(token))).stream()
                    .findFirst());
  }

  public Optional<Agent> find(AgentId id) {
    return where("agent.id = :id", Map.of("id", id)).stream().findFirst();
  }

  /** A revoked agent is found too, without roles. */
  public Agent get(AgentId id) {
    return find(id).orElseGet(() -> new Agent(id, nameOf(id), Map.of()));
  }

  private String nameOf(AgentId id) {
    return database.query(
        "SELECT name FROM agent WHERE id = :id",
        query -> query.bind("id", id).mapTo(String.class).one());
  }

  public Agent getNamed(String name) {
    return where("agent.name = :name", Map.of("name", name)).stream()
        .findFirst()
        .orElseThrow(
            () ->
                FailureException.invalid(
                    "There is no agent named " + name + ". See: baton agent list"));
  }

  /** Returns {@code wanted}, with a numeric suffix if an agent already has that name. */
  public String freeName(String wanted) {
    return NameRules.firstFreeName(
        wanted, name -> !where("agent.name = :name", Map.of("name", name)).isEmpty());
  }

  public List<Agent> list() {
    return where("TRUE", Map.of());
  }

  /** The agents of a workspace, each with only its role there. */
  List<Agent> listIn(long workspaceId) {
    return where("workspace_id = :id", Map.of("id", workspaceId));
  }

  private List<Agent> where(String condition, Map<String, ?> values) {
    List<RoleRow> rows =
        database.query(
            SELECT + condition,
            query ->
                query.bindMap(values).mapTo(RoleRow.class).collect(toCollection(ArrayList::new)));
    // Every call comes through here, and SQLite takes longer to set up a sort than to find a row.
    rows.sort(Comparator.comparingLong(RoleRow::position));
    var agents = new LinkedHashMap<AgentId, Agent>();
    for (RoleRow row : rows) {
      agents
          .computeIfAbsent(row.id, id -> new Agent(id, row.name, new LinkedHashMap<>()))
          .roles()
          .put(new Workspace(row.workspaceId, row.workspaceName), row.role);
    }
    return List.copyOf(agents.values());
  }
}
