package dev.baton.access;

import dev.baton.failure.FailureException;
import dev.baton.store.Database;
import java.util.List;
import java.util.Optional;

/** The stored workspaces. */
public final class WorkspaceStore {
  /** Of the workspace {@code default}, which every database has. */
  public static final long DEFAULT_ID = 1;

  private static final Database.Row<Workspace> ROW =
      row -> new Workspace(row.getLong("id"), row.getString("name"));

  private final Database database;

  WorkspaceStore(Database database) {
    this.database = database;
  }

  public Workspace add(String wanted) {
    String name = NameRules.checked(wanted);
    if (name.matches("[0-9]+")) {
      throw FailureException.invalid(
          "A workspace's name cannot be a number, which would be read as an id.");
    }
    return database.transaction(
        () -> {
          if (database.update("INSERT OR IGNORE INTO workspace (name) VALUES (?)", name) == 0) {
            throw FailureException.invalid("There is already a workspace named " + name + ".");
          }
          return named(name);
        });
  }

  public List<Workspace> list() {
    return database.list("SELECT * FROM workspace ORDER BY id", ROW);
  }

  public Optional<Workspace> find(long id) {
    return database.find("SELECT * FROM workspace WHERE id = ?", ROW, id);
  }

  public Workspace get(long id) {
    return find(id).orElseThrow();
  }

  public Workspace named(String nameOrId) {
    return database
        .find("SELECT * FROM workspace WHERE name = ? OR id = ?", ROW, nameOrId, nameOrId)
        .orElseThrow(
            () ->
                FailureException.invalid(
                    "There is no workspace " + nameOrId + ". See: baton workspace list"));
  }
}
