package dev.baton.access;

import com.google.common.primitives.Longs;
import dev.baton.failure.FailureException;
import dev.baton.store.Database;
import dev.baton.store.ListSql;
import java.util.List;
import java.util.Optional;

/** The stored workspaces. */
public final class WorkspaceStore {
  /** The id of the workspace {@code default}, which every database has. */
  public static final long DEFAULT_ID = 1;

  public static final ListSql LIST =
      new ListSql(
          "workspace WHERE TRUE", "name", "id = :workspaceId", "id, id AS workspace_id", "id");

  private final Database database;

  WorkspaceStore(Database database) {
    this.database = database;
  }

  public Workspace add(String wantedName) {
    String name = NameRules.validate(wantedName);
    if (name.matches("[0-9]+")) {
      throw FailureException.invalid(
          "A workspace's name cannot be a number, which would be read as an id.");
    }
    return database.transaction(
        () ->
            database
                .query(
                    "INSERT INTO workspace (name) VALUES (:name) ON CONFLICT DO NOTHING RETURNING *",
                    query -> query.bind("name", name).mapTo(Workspace.class).findOne())
                .orElseThrow(
                    () ->
                        FailureException.invalid(
                            "There is already a workspace named " + name + ".")));
  }

  public List<Workspace> list() {
    return database.query(
        "SELECT * FROM workspace ORDER BY id", query -> query.mapTo(Workspace.class).list());
  }

  public List<String> firstNames(int limit) {
    return database.query(
        "SELECT name FROM workspace ORDER BY id LIMIT :limit",
        query -> query.bind("limit", limit).mapTo(String.class).list());
  }

  public Optional<Workspace> find(long id) {
    return database.query(
        "SELECT * FROM workspace WHERE id = :id",
        query -> query.bind("id", id).mapTo(Workspace.class).findFirst());
  }

  public Workspace get(long id) {
    return find(id).orElseThrow();
  }

  public Workspace getNamed(String nameOrId) {
    return database
        .query(
            "SELECT * FROM workspace WHERE name = :name OR id = :id",
            query ->
                query
                    .bind("name", nameOrId)
                    .bind("id", Longs.tryParse(nameOrId))
                    .mapTo(Workspace.class)
                    .findFirst())
        .orElseThrow(
            () ->
                FailureException.invalid(
                    "There is no workspace " + nameOrId + ". See: baton workspace list"));
  }
}
