package dev.baton.access;

import dev.baton.protocol.AgentId;
import dev.baton.protocol.BrowserId;
import dev.baton.store.Database;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Stores the set-up steps that no other table shows. A revoked agent or browser does not count. */
public final class SetUpStore {
  private final Database database;
  private final Set<AgentId> connected = ConcurrentHashMap.newKeySet();

  SetUpStore(Database database) {
    this.database = database;
  }

  /** Reads the database once per agent and process, and writes once per agent. */
  public void markConnected(AgentId id) {
    if (connected.add(id)
        && !database.query(
            "SELECT has_connected FROM agent WHERE id = :id",
            query -> query.bind("id", id).mapTo(boolean.class).one())) {
      database.update(
          "UPDATE agent SET has_connected = TRUE WHERE id = :id", update -> update.bind("id", id));
    }
  }

  public void markPractised(BrowserId id) {
    database.update(
        "UPDATE browser SET has_practised = TRUE WHERE id = :id", update -> update.bind("id", id));
  }

  public boolean hasConnectedAgent() {
    return exists("agent WHERE has_connected AND NOT revoked");
  }

  /** Whether an agent that has connected has a role in a workspace that has a browser. */
  public boolean isReady() {
    return exists(
        """
        agent JOIN role ON agent_id = agent.id
        WHERE has_connected AND workspace_id IN (SELECT workspace_id FROM browser WHERE NOT revoked)
        """);
  }

  public boolean hasPractisedBrowser() {
    return exists("browser WHERE has_practised AND NOT revoked");
  }

  private boolean exists(String rows) {
    return database.query(
        "SELECT EXISTS (SELECT 1 FROM " + rows + ")", query -> query.mapTo(boolean.class).one());
  }
}
