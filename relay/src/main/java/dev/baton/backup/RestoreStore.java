package dev.baton.backup;

import dev.baton.access.StoredDevice;
import dev.baton.audit.Actor;
import dev.baton.audit.Audit;
import dev.baton.audit.AuditEvent;
import dev.baton.store.Database;
import dev.baton.store.DatabaseReader;
import java.util.List;
import java.util.stream.Stream;

/**
 * Ends the work that was in progress when a backup was made, because it may have finished since.
 *
 * <p>It is safe that a browser's acknowledged event number goes back: the browser resends only
 * unacknowledged events, whose numbers are higher still. The browser drops every handoff that its
 * next welcome frame does not list.
 */
final class RestoreStore {
  private static final List<String> STATEMENTS =
      List.of(
          // Single-use links and codes may have been used since.
          "DELETE FROM pairing",
          "DELETE FROM sign_in",
          "UPDATE oauth_approval SET code_used = TRUE",
          "DELETE FROM console_session",
          // A run may have taken its irreversible step since, and must not resume before it.
          "DELETE FROM envelope",
          // A backup does not contain the files themselves.
          "DELETE FROM file",
          // A plain copy of a database names the relay that was running.
          "DELETE FROM relay",
          "DELETE FROM browser_request",
          // The relay that made the backup may still answer on the public URL with this id.
          "DELETE FROM setting WHERE name = 'run_id'",
          // The profiles may be in another data folder now.
          "UPDATE browser SET folder = NULL");

  private RestoreStore() {}

  /** False if there is only what a relay stores by itself: settings and its audit trail. */
  static boolean hasData(DatabaseReader database) {
    return Stream.of(
            "workspace WHERE id > 1",
            "agent",
            "browser",
            "identity",
            "recipe",
            "oauth_client",
            "webhook WHERE url IS NOT NULL")
        .anyMatch(rows -> !database.queryStrings("SELECT 1 FROM " + rows + " LIMIT 1").isEmpty());
  }

  /** Revokes these devices here too, since an extension keeps a device until it is told. */
  static void keepRevoked(Database database, List<StoredDevice> devices) {
    for (StoredDevice device : devices) {
      database.update(
"""
INSERT INTO device (browser_id, id, name, added_at, last_used_at, revoked)
SELECT id, :id, :name, :addedAt, :lastUsedAt, TRUE FROM browser WHERE id = :browserId
ON CONFLICT (browser_id, id) DO UPDATE SET revoked = TRUE
""",
          update -> update.bindMethods(device));
    }
  }

  /** Returns how many handoffs it cancelled. */
  static int endUnfinishedWork(Database database, Audit audit, long now) {
    List<AuditEvent> cancelled =
        database.query(
"""
SELECT handoff.id, workspace_id, name FROM handoff JOIN agent ON agent.id = agent_id
WHERE ended_at IS NULL
""",
            query ->
                query
                    .map(
                        (row, context) ->
                            AuditEvent.of(Actor.RELAY, "handoff.cancelled")
                                .withSubject(row.getString(1))
                                .withWorkspace(row.getLong(2))
                                .withAgent(row.getString(3)))
                    .list());
    database.atomically(
        () -> {
          database.update(
              "UPDATE handoff SET state = 'CANCELLED', ended_at = :now, url = NULL WHERE ended_at IS NULL",
              update -> update.bind("now", now));
          database.update(
              "UPDATE browser SET away_since = :now WHERE away_since IS NULL",
              update -> update.bind("now", now));
          STATEMENTS.forEach(database::update);
        });
    cancelled.forEach(audit::record);
    return cancelled.size();
  }
}
