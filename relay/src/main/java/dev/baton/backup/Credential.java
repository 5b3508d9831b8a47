package dev.baton.backup;

import dev.baton.store.DatabaseFile;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/**
 * Something that a database lets in. Two are equal only if they let the same holder do the same.
 *
 * @param access its roles, or a browser's workspace
 * @param holder the agent or browser whose revoking ends it
 */
public record Credential(Kind kind, String id, String name, String access, String holder) {
  public enum Kind {
    AGENT,
    BROWSER,
    OAUTH_CLIENT
  }

  static List<Credential> in(DatabaseFile database, Instant now) {
    var all = new ArrayList<Credential>();
    all.addAll(
        read(
            database,
            Kind.AGENT,
            """
            SELECT agent.id, agent.name,
              group_concat(lower(role) || ' in ' || workspace.name, ', ' ORDER BY position), agent.name
            FROM agent JOIN role ON agent_id = agent.id JOIN workspace ON workspace.id = workspace_id
            WHERE NOT revoked GROUP BY agent.id ORDER BY agent.rowid
            """));
    all.addAll(
        read(
            database,
            Kind.BROWSER,
            """
            SELECT browser.id, browser.name, 'in ' || workspace.name, browser.name
            FROM browser JOIN workspace ON workspace.id = workspace_id
            WHERE NOT revoked ORDER BY browser.rowid
            """));
    if (database.has("oauth_approval")) {
      all.addAll(
          read(
              database,
              Kind.OAUTH_CLIENT,
              """
              SELECT oauth_approval.id, client_name, 'as the agent ' || agent.name, agent.name
              FROM oauth_approval JOIN agent ON agent.id = agent_id
              WHERE NOT revoked AND EXISTS (
                SELECT 1 FROM oauth_token
                WHERE approval_id = oauth_approval.id AND kind <> 'ROTATED' AND expires_at > ?)
              ORDER BY approved_at
              """,
              now.toEpochMilli()));
    }
    return all;
  }

  private static List<Credential> read(
      DatabaseFile database, Kind kind, String sql, Object... values) {
    return database.list(
        sql,
        row ->
            new Credential(
                kind, row.getString(1), row.getString(2), row.getString(3), row.getString(4)),
        values);
  }
}
