package dev.baton.store;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.cli.RunningRelay;
import dev.baton.fixture.Client;
import dev.baton.fixture.RawSocket;
import dev.baton.fixture.Sql;
import dev.baton.fixture.SqliteOnly;
import dev.baton.protocol.BrowserId;
import dev.baton.protocol.FromExtension;
import dev.baton.protocol.FromRelay;
import dev.baton.protocol.HandoffState;
import dev.baton.protocol.Protocol;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Databases and backups of every release must open without loss in later ones. Never edit this
 * test's resource files. For a new migration, unpack the latest database, migrate it with any
 * command, insert a row that uses the new schema, and add the file under the new number.
 */
@SqliteOnly
class StoredFormatsTest {
  private static final String SCHEMA = "SELECT sql FROM sqlite_schema WHERE sql NOT NULL";

  @TempDir Path folder;

  static IntStream schemas() {
    return IntStream.rangeClosed(1, DatabaseFile.LATEST);
  }

  static Path unpack(String name, Path file) throws IOException {
    InputStream packed = StoredFormatsTest.class.getResourceAsStream(name);
    assertThat(packed)
        .as("the stored " + name + "; this test's comment says how to add it")
        .isNotNull();
    try (var content = new GZIPInputStream(packed)) {
      Files.copy(content, file);
    }
    return file;
  }

  /** For each table, a query for all its present columns, and the rows that it gives. */
  static Map<String, List<String>> contentOf(DatabaseFile database) {
    var content = new LinkedHashMap<String, List<String>>();
    for (String table :
        database.queryStrings(
            "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite_%'")) {
      String query =
          database.queryStrings("SELECT name FROM pragma_table_info('" + table + "')").stream()
              .collect(joining(", ", "SELECT json_array(", ") FROM " + table));
      content.put(query, database.queryStrings(query));
    }
    return content;
  }

  @ParameterizedTest
  @MethodSource("schemas")
  void aDatabaseOfEachSchemaKeepsEveryRowAndServes(int schema) throws IOException {
    Path file = unpack("schema-" + schema + ".db.gz", folder.resolve("baton.db"));
    Map<String, List<String>> before;
    try (var stored = new DatabaseFile(file)) {
      assertThat(stored.schema()).isEqualTo(schema);
      before = contentOf(stored);
    }

    new SqliteDatabase(file).close();

    try (var migrated = new DatabaseFile(file);
        var fresh = new SqliteDatabase(folder.resolve("fresh.db"))) {
      before.forEach(
          (query, rows) -> assertThat(migrated.queryStrings(query)).hasSameElementsAs(rows));
      assertThat(migrated.queryStrings("PRAGMA foreign_key_check")).isEmpty();
      assertThat(migrated.queryStrings(SCHEMA))
          .as("the schema, which differs if a released migration was edited")
          .hasSameElementsAs(Sql.texts(fresh, SCHEMA));
    }
    try (var relay = new RunningRelay(folder)) {
      FromRelay.Welcome welcome = assertServes(relay);
      assertThat(welcome.handoffs())
          .singleElement()
          .satisfies(handoff -> assertThat(handoff.state()).isEqualTo(HandoffState.OPENED));
      assertThat(relay.cli("recipes", "export").findValuesAsText("site"))
          .hasSize(schema < 2 ? 0 : 1);
    }
  }

  @Test
  void migrationSchedulesOnlyTheReminderForAnAlreadyAnnouncedHandoff()
      throws IOException, SQLException {
    Path file = unpack("schema-7.db.gz", folder.resolve("baton.db"));
    try (var older = SqliteDatabase.config().createConnection(SqliteDatabase.urlOf(file));
        var sql = older.createStatement()) {
      sql.executeUpdate("UPDATE handoff SET announced = 1");
    }

    try (var migrated = new SqliteDatabase(file)) {
      assertThat(
              Sql.number(
                  migrated,
                  "SELECT due_at - created_at FROM notification JOIN handoff ON id = handoff_id WHERE reminder = 1"))
          .isEqualTo(600_000);
    }
  }

  @Test
  void aBackupOfTheFirstFormatIsRestored() throws IOException {
    Path file = unpack("format-1.backup.gz", folder.resolve("old.backup"));
    try (var relay = new RunningRelay(folder.resolve("data"))) {
      relay.close();

      JsonNode restored = relay.cli("restore", file.toString(), "--force");
      relay.start();

      assertThat(restored.get("credentials").findValuesAsText("kind"))
          .containsExactly("agent", "agent", "browser", "oauth_client");
      assertThat(assertServes(relay).handoffs()).isEmpty();
      assertThat(relay.audit("--action", "run_recipe")).hasSize(1);
    }
  }

  static FromRelay.Welcome assertServes(RunningRelay relay) {
    JsonNode seen = new Client(relay, "bt_stored").call("browser_identities").fields();
    assertThat(seen.at("/identities/0/name").asText()).isEqualTo("mail");
    assertThat(seen.get("workspaces")).hasSize(2);
    BrowserId browser = relay.access().browsers().find("laptop").orElseThrow().id();
    return (FromRelay.Welcome)
        new RawSocket(relay)
            .sendAndReceive(
                new FromExtension.Hello(
                    Protocol.OLDEST_VERSION,
                    "0.1.0",
                    browser,
                    "bs_stored",
                    "run",
                    List.of(),
                    List.of(),
                    null));
  }
}
