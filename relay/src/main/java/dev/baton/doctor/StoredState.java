package dev.baton.doctor;

import static java.util.stream.Collectors.toMap;

import dev.baton.notify.WebhookStatus;
import dev.baton.store.DatabaseFile;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the database says that the other checks need.
 *
 * @param refusals why browsers were turned away in the last day
 */
record StoredState(
    Map<String, String> settings,
    List<PairedBrowser> browsers,
    List<String> agents,
    List<String> agentsWithoutBrowser,
    List<String> refusals,
    List<WebhookStatus> webhooks) {
  static final StoredState NONE =
      new StoredState(Map.of(), List.of(), List.of(), List.of(), List.of(), List.of());

  record PairedBrowser(String name, boolean connected, @Nullable String extensionVersion) {}

  /** The file may be of an older schema, which has no audit trail, versions or webhooks. */
  static StoredState in(DatabaseFile database, Instant now) {
    boolean audited = database.has("audit");
    return new StoredState(
        database
            .list("SELECT * FROM setting", row -> Map.entry(row.getString(1), row.getString(2)))
            .stream()
            .collect(toMap(Map.Entry::getKey, Map.Entry::getValue)),
        database.list(
            "SELECT name, away_since IS NULL, %s FROM browser WHERE NOT revoked ORDER BY rowid"
                .formatted(audited ? "extension_version" : "NULL"),
            row -> new PairedBrowser(row.getString(1), row.getBoolean(2), row.getString(3))),
        database.texts("SELECT name FROM agent WHERE NOT revoked"),
        database.texts(
            """
            SELECT name FROM agent WHERE NOT revoked AND id NOT IN
              (SELECT agent_id FROM role JOIN browser USING (workspace_id) WHERE NOT browser.revoked)
            """),
        audited
            ? database.texts(
                "SELECT DISTINCT outcome FROM audit WHERE at > ? AND action = 'auth.browser'",
                now.minus(Duration.ofDays(1)).toEpochMilli())
            : List.of(),
        database.has("webhook")
            ? database.list(WebhookStatus.ALL + "ORDER BY workspace_id", WebhookStatus::read)
            : List.of());
  }
}
