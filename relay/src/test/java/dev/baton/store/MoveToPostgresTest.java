package dev.baton.store;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.cli.RunningRelay;
import dev.baton.fixture.Json;
import dev.baton.fixture.ManualClock;
import dev.baton.fixture.Postgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Backups that cross between SQLite and PostgreSQL. */
class MoveToPostgresTest {
  private final String url = Postgres.newDatabase();
  private final ManualClock clock = new ManualClock();

  @TempDir Path folder;

  private RunningRelay.Output run(String data, String database, Object... words) {
    var args = new ArrayList<>(List.of("--json"));
    List.of(words).forEach(word -> args.add(word.toString()));
    return RunningRelay.run(
        Map.of("BATON_DATA", folder.resolve(data).toString(), "BATON_DATABASE", database),
        clock,
        args.toArray(String[]::new));
  }

  private JsonNode onPostgres(Object... words) {
    return succeeded(run("postgres", url, words));
  }

  private JsonNode onSqlite(Object... words) {
    return succeeded(run("sqlite", "", words));
  }

  private static JsonNode succeeded(RunningRelay.Output output) {
    assertThat(output.code()).as(output.err()).isZero();
    return Json.parse(output.out());
  }

  private Path sqliteFile() {
    return folder.resolve("sqlite/baton.db");
  }

  @ParameterizedTest
  @MethodSource("dev.baton.store.StoredFormatsTest#schemas")
  void everyRowOfEachSchemaGoesThereAndBack(int schema) throws IOException {
    Path stored = StoredFormatsTest.unpack("schema-" + schema + ".db.gz", folder.resolve("old"));
    JsonNode direct = onSqlite("restore", stored);

    assertThat(onPostgres("restore", stored)).isEqualTo(direct);
    onPostgres("backup", folder.resolve("back"));

    try (var expected = new DatabaseFile(sqliteFile());
        var back = new DatabaseFile(folder.resolve("back"))) {
      // The restore's own audit entries get a random batch number.
      assertThat(StoredFormatsTest.contentOf(expected).keySet())
          .filteredOn(query -> !query.endsWith("access_change"))
          .map(query -> query.replace(", batch", ""))
          .isNotEmpty()
          .allSatisfy(
              query ->
                  assertThat(back.queryStrings(query))
                      .containsExactlyInAnyOrderElementsOf(expected.queryStrings(query)));
      assertThat(back.queryStrings("PRAGMA foreign_key_check")).isEmpty();
    }
    assertThat(folder.resolve("postgres/baton.db")).doesNotExist();
  }

  @Test
  void aReleasedBackupServesAndComesBackWithNewRowsInOrder() throws IOException {
    Path stored = StoredFormatsTest.unpack("format-1.backup.gz", folder.resolve("old"));
    var relay = RunningRelay.onPostgres(folder.resolve("postgres"), url, clock);
    relay.close();

    assertThat(onPostgres("restore", stored).has("previous")).isFalse();
    relay.start();
    try (relay) {
      StoredFormatsTest.assertServes(relay);
      assertThat(onPostgres("workspace", "add", "later").get("id").asInt()).isEqualTo(3);
      onPostgres("identity", "add", "added", "https://example.org");
      // An update moves a row behind the others.
      onPostgres("identity", "disable", "mail");
      onPostgres("backup", folder.resolve("back"));
    }
    onSqlite("restore", folder.resolve("back"));

    assertThat(onSqlite("identity", "list").findValuesAsText("name"))
        .containsSubsequence("mail", "added");
    assertThat(onSqlite("audit", "--action", "run_recipe")).hasSize(1);
  }

  @Test
  void aMoveInTheSameFolderKeepsTheSqliteFileAndSaysSo() {
    onSqlite("agent", "add", "ada");
    onSqlite("backup", folder.resolve("backup"));

    assertThat(run("sqlite", url, "restore", folder.resolve("backup")).err())
        .contains("would still use " + sqliteFile());

    assertThat(onPostgres("agent", "list")).hasSize(1).isEqualTo(onSqlite("agent", "list"));
  }

  @Test
  void aProfileStaysWithItsFolderAndAForgottenFlagIsPointedOut() throws IOException {
    Path data = folder.resolve("moved");
    String backup = folder.resolve("with-profile.backup").toString();
    String url = Postgres.newDatabase();
    try (var relay = new RunningRelay(data)) {
      relay.cli("browser", "add", "desk");
      Files.createDirectories(
          data.resolve("browsers")
              .resolve(relay.access().browsers().getNamed("desk").id().value()));
      relay.cli("backup", backup);
      relay.close();

      relay.cli("restore", backup, "--database", url);

      assertThat(relay.run("agent", "list").err()).containsOnlyOnce("uses its old SQLite data");
      assertThat(relay.run("backup", backup, "--force").err()).contains("uses its old SQLite data");
    }
    try (var other = RunningRelay.onPostgres(folder.resolve("other"), url, new ManualClock())) {
      assertThat(other.access().browsers().getNamed("desk").folder())
          .isEqualTo(new DataFolder(data).id());
    }
  }

  @Test
  void aFailedRestoreChangesNothing() {
    onPostgres("agent", "add", "ada");
    onSqlite("agent", "add", "Émile");
    onSqlite("agent", "add", "émile");

    assertThat(run("postgres", url, "restore", sqliteFile(), "--force").err())
        .contains("differ only in case", "Nothing was changed");

    assertThat(onPostgres("agent", "list").findValuesAsText("name")).containsExactly("ada");
  }

  @Test
  void aRelayOnAnotherFolderPreventsARestore() {
    onSqlite("agent", "add", "ada");
    try (var relay = RunningRelay.onPostgres(folder.resolve("other"), url, clock)) {
      assertThat(run("postgres", url, "restore", sqliteFile(), "--force").err())
          .contains("Stop all its relays");
      assertThat(relay.cli("agent", "list")).isEmpty();
    }
  }

  @Test
  void manyRowsAndOddValuesAreCopied() throws IOException {
    try (var sqlite = new SqliteDatabase(DataFolder.open(folder.resolve("sqlite")).database())) {
      sqlite.update(
          """
          WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i != 1001)
          INSERT INTO audit (at, actor_kind, actor, action, outcome, times, subject)
          SELECT 9007199254740993, 'RELAY', '', 'odd', 'ok', i, 'a' || char(0) || '🚀' FROM n
          """);
    }

    onPostgres("restore", sqliteFile());
    onPostgres("backup", folder.resolve("back"));

    try (var back = new DatabaseFile(folder.resolve("back"))) {
      assertThat(back.queryStrings("SELECT at || subject FROM audit WHERE action = 'odd'"))
          .hasSize(1001)
          .containsOnly("9007199254740993a\uFFFD🚀");
    }
  }
}
