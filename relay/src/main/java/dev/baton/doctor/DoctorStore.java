package dev.baton.doctor;

import static java.util.stream.Collectors.toMap;

import dev.baton.doctor.StoredState.PairedBrowser;
import dev.baton.notify.WebhookStore;
import dev.baton.store.DatabaseReader;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/**
 * Reads what the doctor's checks need from a database, which may have an older schema, with no
 * audit trail, extension versions, webhooks or managed browsers.
 */
final class DoctorStore {
  private record Setting(String name, String value) {}

  private DoctorStore() {}

  static StoredState read(DatabaseReader database, Instant now) {
    boolean hasAudit = database.hasTable("audit");
    return new StoredState(
        database.query(
            "SELECT * FROM setting",
            query -> query.mapTo(Setting.class).collect(toMap(Setting::name, Setting::value))),
        database.query(
            """
            SELECT name, away_since IS NULL AS connected, %s AS extension_version, %s
            FROM browser WHERE NOT revoked ORDER BY rowid
            """
                .formatted(
                    hasAudit ? "extension_version" : "NULL",
                    database.hasTable("browser_request")
                        ? "managed, start_failure"
                        : "FALSE AS managed, NULL AS start_failure"),
            query -> query.mapTo(PairedBrowser.class).list()),
        database.queryStrings("SELECT name FROM agent WHERE NOT revoked ORDER BY rowid"),
        database.queryStrings(
            """
            SELECT name FROM agent WHERE NOT revoked AND id NOT IN
              (SELECT agent_id FROM role JOIN browser USING (workspace_id) WHERE NOT browser.revoked)
            """),
        hasAudit ? refusalsSince(database, now.minus(Duration.ofDays(1))) : List.of(),
        WebhookStore.listIn(database),
        database.hasTable("relay")
            ? database.queryStrings("SELECT url FROM relay WHERE serving ORDER BY number")
            : List.of());
  }

  private static List<String> refusalsSince(DatabaseReader database, Instant since) {
    return database.query(
        "SELECT DISTINCT outcome FROM audit WHERE at > :since AND action = 'auth.browser'",
        query -> query.bind("since", since.toEpochMilli()).mapTo(String.class).list());
  }
}
