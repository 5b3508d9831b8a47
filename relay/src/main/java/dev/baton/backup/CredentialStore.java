package dev.baton.backup;

import dev.baton.access.StoredDevice;
import dev.baton.store.DatabaseReader;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Reads the valid credentials from a database, which may have an older schema. */
final class CredentialStore {
  private static final String AGENTS =
      """
      SELECT 'AGENT' AS kind, agent.id, agent.name, agent.name AS holder,
        string_agg(lower(role) || ' in ' || workspace.name, ', ' ORDER BY position) AS access
      FROM agent JOIN role ON agent_id = agent.id JOIN workspace ON workspace.id = workspace_id
      WHERE NOT revoked GROUP BY agent.id, agent.name ORDER BY min(agent.rowid)
      """;
  private static final String BROWSERS =
      """
      SELECT 'BROWSER' AS kind, browser.id, browser.name, browser.name AS holder,
        'in ' || workspace.name AS access
      FROM browser JOIN workspace ON workspace.id = workspace_id
      WHERE NOT revoked ORDER BY browser.rowid
      """;
  private static final String DEVICES =
      """
      SELECT 'DEVICE' AS kind, device.id, device.name, device.id AS holder,
        'of the browser ' || browser.name || %s AS access
      FROM device JOIN browser ON browser.id = browser_id
      WHERE NOT device.revoked AND NOT browser.revoked ORDER BY added_at
      """;
  private static final String OAUTH_CLIENTS =
      """
      SELECT 'OAUTH_CLIENT' AS kind, oauth_approval.id, client_name AS name, agent.name AS holder,
        'as the agent ' || agent.name AS access
      FROM oauth_approval JOIN agent ON agent.id = agent_id
      WHERE NOT revoked AND EXISTS (
        SELECT 1 FROM oauth_token
        WHERE approval_id = oauth_approval.id AND oauth_token.kind != 'ROTATED' AND expires_at > :now)
      ORDER BY approved_at
      """;

  private CredentialStore() {}

  static List<Credential> list(DatabaseReader database, Instant now) {
    var all = new ArrayList<Credential>();
    all.addAll(database.query(AGENTS, query -> query.mapTo(Credential.class).list()));
    all.addAll(database.query(BROWSERS, query -> query.mapTo(Credential.class).list()));
    if (database.hasTable("device")) {
      String needs =
          database.hasTable("browser_request")
              ? "CASE WHEN managed THEN ', if its profile is in this data folder' ELSE '' END"
              : "''";
      all.addAll(
          database.query(DEVICES.formatted(needs), query -> query.mapTo(Credential.class).list()));
    }
    if (database.hasTable("oauth_approval")) {
      all.addAll(
          database.query(
              OAUTH_CLIENTS,
              query -> query.bind("now", now.toEpochMilli()).mapTo(Credential.class).list()));
    }
    return all;
  }

  /** The revoked devices that their extensions have yet to drop. */
  static List<StoredDevice> listRevokedDevices(DatabaseReader database) {
    return database.hasTable("device")
        ? database.query(
            "SELECT * FROM device WHERE revoked", query -> query.mapTo(StoredDevice.class).list())
        : List.of();
  }
}
