package dev.baton.store;

/**
 * The SQL fragments with which a store lets the console search and page through one of its tables.
 *
 * @param rows a table and a {@code WHERE} clause
 * @param text the expression that a search looks in
 * @param inWorkspace the condition that a row belongs to {@code :workspaceId}
 * @param key selects a row's {@code id} and {@code workspace_id}
 */
public record ListSql(String rows, String text, String inWorkspace, String key, String order) {
  /** For a table with the columns {@code id} and {@code workspace_id}. */
  public ListSql(String rows, String text, String order) {
    this(rows, text, "workspace_id = :workspaceId", "id, workspace_id", order);
  }
}
