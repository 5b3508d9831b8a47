package dev.baton.doctor;

import static java.util.stream.Collectors.toMap;

import dev.baton.doctor.StoredState.PairedBrowser;
import dev.baton.notify.WebhookStore;
import dev.baton.store.DatabaseFile;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/**
 * Reads what the doctor's checks need from a database file. The file may have an older schema, with
 * no audit trail, extension versions, webhooks or managed browsers.
 */
final class DoctorStore {
  private record Setting(String name, String value) {}

  private DoctorStore() {}

  static StoredState read(DatabaseFile file, Instant now) {
    boolean hasAudit = file.hasTable("audit");
    return new StoredState(
        file.query(
            "SELECT * FROM setting",
            query -> query.mapTo(Setting.class).collect(toMap(Setting::name, Setting::value))),
        file.query(
            """
            SELECT name, away_since IS NULL AS connected, %s AS extension_version, %s
            FROM browser WHERE NOT revoked ORDER BY rowid
            """
                .formatted(
                    hasAudit ? "extension_version" : "NULL",
                    file.hasTable("browser_request")
                        ? "managed, start_failure"
                        : "FALSE AS managed, NULL AS start_failure"),
            query -> query.mapTo(PairedBrowser.class).list()),
        file.queryStrings("SELECT name FROM agent WHERE NOT revoked"),
        file.queryStrings(
            """
            SELECT name FROM agent WHERE NOT revoked AND id NOT IN
              (SELECT agent_id FROM role JOIN browser USING (workspace_id) WHERE NOT browser.revoked)
            """),
        hasAudit ? refusalsSince(file, now.minus(Duration.ofDays(1))) : List.of(),
        WebhookStore.listIn(file));
  }

  private static List<String> refusalsSince(DatabaseFile file, Instant since) {
    return file.query(
        "SELECT DISTINCT outcome FROM audit WHERE at > :since AND action = 'auth.browser'",
        query -> query.bind("since", since.toEpochMilli()).mapTo(String.class).list());
  }
}
