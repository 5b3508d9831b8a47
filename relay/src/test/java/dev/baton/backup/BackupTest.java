package dev.baton.backup;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.cli.RunningRelay;
import dev.baton.fixture.Client;
import dev.baton.fixture.Operator;
import dev.baton.fixture.RawSocket;
import dev.baton.fixture.Sql;
import dev.baton.fixture.SqliteOnly;
import dev.baton.fixture.TestRelay;
import dev.baton.fixture.Wait;
import dev.baton.protocol.Event;
import dev.baton.protocol.FromExtension;
import dev.baton.protocol.FromRelay;
import dev.baton.protocol.HandoffMove;
import dev.baton.protocol.Protocol;
import dev.baton.store.DatabaseFile;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class BackupTest extends TestRelay {
  @TempDir Path elsewhere;
  private Path file;

  @BeforeEach
  void nameTheFile() {
    file = elsewhere.resolve("my 'data' #1.backup");
  }

  private JsonNode backUp(String... flags) {
    return relay.cli(
        Stream.concat(Stream.of("backup", file.toString()), Stream.of(flags))
            .toArray(String[]::new));
  }

  private JsonNode restoreAndStart() {
    relay.close();
    JsonNode result = relay.cli("restore", file.toString(), "--force");
    relay.start();
    return result;
  }

  private static void execute(Path database, String statement) throws SQLException {
    try (var connection = DriverManager.getConnection("jdbc:sqlite:" + database.toUri());
        var sql = connection.createStatement()) {
      sql.execute(statement);
    }
  }

  @Test
  void aBackupIsConsistentWhileTheRelayKeepsWriting() {
    var stop = new AtomicBoolean();
    var writing =
        CompletableFuture.runAsync(
            () -> {
              for (int i = 0; !stop.get(); i++) {
                String name = "n" + i;
                relay
                    .database()
                    .atomically(
                        () -> {
                          Sql.update(
                              relay.database(), "INSERT INTO workspace (name) VALUES (?)", name);
                          Sql.update(
                              relay.database(), "INSERT INTO setting VALUES (?, 'pair')", name);
                        });
              }
            },
            task -> new Thread(task).start());
    Wait.until(() -> relay.access().workspaces().list().size() > 1);

    backUp();
    stop.set(true);
    Wait.of(writing);

    try (var backup = new DatabaseFile(file)) {
      backup.checkIntegrity();
      assertThat(backup.queryStrings("SELECT name FROM workspace WHERE id > 1"))
          .isNotEmpty()
          .hasSameElementsAs(backup.queryStrings("SELECT name FROM setting WHERE value = 'pair'"));
    }
  }

  @Test
  @EnabledOnOs({OS.LINUX, OS.MAC})
  void aBackupIsPrivateAndOverwritesOnlyWhenToldAndNeverTheDatabase() throws IOException {
    Files.writeString(file, "precious");

    assertThat(relay.run("backup", file.toString()).err()).contains("already exists", "--force");
    assertThat(file).hasContent("precious");
    Path link = Files.createSymbolicLink(elsewhere.resolve("link"), relay.data);
    for (String own :
        List.of("./baton.db", "baton.db-journal", "relay.lock", "files/b", "extension/a/b")) {
      assertThat(relay.run("backup", link + "/" + own, "--force").err())
          .contains("relay's own files");
    }
    assertThat(relay.run("recipes", "export", link + "/baton.db").err())
        .contains("relay's own files");
    Files.delete(link);
    assertThat(relay.run("backup", elsewhere.toString()).err()).contains("is a folder");
    assertThat(relay.run("backup", elsewhere + "/no/file").err()).contains("no folder");
    assertThat(
            RunningRelay.run(
                    Map.of("BATON_DATA", elsewhere + "/typo"), relay.clock, "backup", file + "2")
                .err())
        .contains("nothing to back up");

    backUp("--force");

    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-------");
    assertThat(elsewhere.toFile().list()).containsExactly(file.getFileName().toString());
    assertThat(relay.audit("--action", "backup")).hasSize(1);
  }

  @Test
  void restoringListsCredentialsThatAreValidAgainAndKeepsThePreviousDatabase() {
    Client bob = relay.agent("bob");
    backUp();
    relay.cli("agent", "revoke", "bob");
    relay.cli("browser", "revoke", "laptop");
    Client cy = relay.agent("cy");

    JsonNode result = restoreAndStart();

    assertThat(result.get("credentials"))
        .extracting(each -> each.get("name").asText() + " " + each.get("valid_again"))
        .containsExactly("ada false", "bob true", "laptop true");
    assertThat(result.at("/credentials/1/revoke").asText()).endsWith("agent revoke bob");
    assertThat(result.get("lost").findValuesAsText("name")).containsExactly("cy");
    assertThat(bob.rpc("ping", Map.of()).has("result")).isTrue();
    assertThat(cy.rpc("ping", Map.of()).has("result")).isFalse();

    file = Path.of(result.get("previous").asText());
    restoreAndStart();

    assertThat(cy.rpc("ping", Map.of()).has("result")).isTrue();
  }

  @Test
  @EnabledOnOs({OS.LINUX, OS.MAC})
  @SqliteOnly
  void restoringKeepsUnrelatedFilesAndLeavesTheDatabaseInWalMode() throws IOException {
    relay.agent("bob b");
    backUp();
    Client.send(agent.request("/v1/files").POST(HttpRequest.BodyPublishers.ofString("upload")));
    Path files = relay.data.resolve("files");
    assertThat(files.toFile().list()).hasSize(1);
    file = Files.move(file, files.resolve("my.backup"));
    Files.createDirectories(files.resolve("f_aaaaaaaaaaaa/photos"));
    relay.close();
    Path journal = Files.createFile(relay.data.resolve("baton.db-journal"));

    JsonNode result = relay.cli("restore", file.toString(), "--force");

    assertThat(files.toFile().list()).containsOnly("my.backup", "f_aaaaaaaaaaaa");
    assertThat(journal).doesNotExist();
    assertThat(result.at("/credentials/1/revoke").asText()).endsWith("agent revoke 'bob b'");
    try (var restored = new DatabaseFile(relay.data.resolve("baton.db"))) {
      assertThat(restored.queryStrings("PRAGMA journal_mode")).containsExactly("wal");
    }
  }

  @Test
  void restoringEndsUnfinishedWorkAndLaterBrowserEventsStillApply() {
    Operator.signIn(relay);
    String code = relay.pairingCode();
    String page = agent.open(SITE);
    String old = agent.call("browser_handoff", "identity", "mail").get("handoff_id");
    backUp();
    browser.move(old, page, HandoffMove.OPEN);
    Event unacknowledged = browser.handoffMovedEvent(old, HandoffMove.DONE, page);

    assertThat(restoreAndStart().get("cancelled_handoffs").asInt()).isEqualTo(1);

    FromRelay.Welcome welcome = browser.connect(unacknowledged);
    assertThat(welcome.handoffs()).isEmpty();
    assertThat(welcome.acknowledged()).isEqualTo(unacknowledged.number());
    assertThat(stateOf(old)).isEqualTo("cancelled");
    String next = agent.call("browser_handoff", "identity", "mail").get("handoff_id");
    browser.move(next, page, HandoffMove.OPEN, HandoffMove.DONE);
    assertThat(stateOf(next)).isEqualTo("done");

    assertThat(Sql.number(relay.database(), "SELECT count(*) FROM console_session")).isZero();
    assertThat(
            new RawSocket(relay)
                .sendAndReceive(new FromExtension.Pair(Protocol.VERSION, "1", code)))
        .isInstanceOf(FromRelay.Refused.class);
    assertThat(relay.audit().findValuesAsText("action")).contains("handoff.cancelled", "restore");
  }

  @Test
  void aBackupHasNoRelaysSecretAndARestoreForgetsRelaysAndFolders() throws IOException {
    Sql.update(relay.database(), "INSERT INTO relay VALUES (99, '', 'hunter2', '', FALSE, 0)");
    Sql.update(relay.database(), "INSERT INTO lease VALUES ('held', 99)");
    Sql.update(relay.database(), "UPDATE browser SET relay = 99, folder = 'old'");

    backUp();

    assertThat(Files.readString(file, ISO_8859_1)).contains("laptop").doesNotContain("hunter2");
    try (var backup = new DatabaseFile(file)) {
      assertThat(backup.queryStrings("SELECT name FROM lease")).isEmpty();
      assertThat(backup.queryStrings("SELECT relay FROM browser")).containsOnlyNulls();
    }
    restoreAndStart();
    assertThat(Sql.texts(relay.database(), "SELECT folder FROM browser")).containsOnlyNulls();
  }

  private String stateOf(String handoff) {
    return agent.call("browser_handoff_wait", "handoff_id", handoff, "timeout_s", 0).get("state");
  }

  @Test
  void restoringNeedsAStoppedRelayAndForceToReplaceData() throws IOException {
    backUp();
    assertThat(relay.run("restore", file.toString(), "--force").err()).contains("is running");
    relay.cli("agent", "revoke", "ada");
    relay.close();
    String before = relay.dataFolderText();

    RunningRelay.Output refused = relay.run("restore", file.toString());

    assertThat(refused.code()).isEqualTo(1);
    assertThat(refused.err()).contains("--force").containsPattern("ada +edit in default +yes");
    assertThat(relay.dataFolderText()).isEqualTo(before);
  }

  @Test
  @SqliteOnly
  void aNewFolderNeedsNoForce() {
    backUp();
    String fresh = elsewhere.resolve("fresh").toString();
    relay.cli("restore", file.toString(), "--data", fresh);
    assertThat(relay.cli("agent", "list", "--data", fresh).findValuesAsText("name"))
        .containsExactly("ada");
  }

  @Test
  @SqliteOnly
  void anInvalidBackupIsRefusedWithItsCauseAndChangesNothing() throws Exception {
    backUp();
    relay.close();
    byte[] good = Files.readAllBytes(file);
    String text = new String(good, ISO_8859_1);
    Path other = elsewhere.resolve("other.db");
    execute(other, "CREATE TABLE notes (text)");
    execute(file, "PRAGMA user_version = 999");
    byte[] before = Files.readAllBytes(relay.data.resolve("baton.db"));
    List<String> entries = List.of(relay.data.toFile().list());

    Map<byte[], String> causes =
        Map.of(
            new byte[0],
            "is empty",
            "{\"recipes\": []}".getBytes(ISO_8859_1),
            "not a Baton backup",
            Files.readAllBytes(other),
            "not a Baton backup",
            Files.readAllBytes(file),
            "newer Baton",
            text.replace("baton-backup 1", "baton-backup 2").getBytes(ISO_8859_1),
            "newer Baton",
            new byte[] {0x1f, (byte) 0x8b, 8},
            "compressed",
            Arrays.copyOf(good, good.length / 2),
            "damaged",
            Arrays.copyOf(good, good.length - 1),
            "damaged",
            // A change that SQLite's own check cannot see.
            text.replace("https://example.com", "https://example.org").getBytes(ISO_8859_1),
            "damaged",
            Arrays.copyOf(before, before.length / 2),
            "damaged");
    for (var cause : causes.entrySet()) {
      Files.write(file, cause.getKey());
      assertThat(relay.run("restore", file.toString(), "--force").err())
          .contains(cause.getValue(), "Nothing was changed");
    }

    assertThat(relay.data.resolve("baton.db")).hasBinaryContent(before);
    assertThat(relay.data.toFile().list()).hasSameElementsAs(entries);
  }

  @Test
  @SqliteOnly
  void aDamagedDatabaseIsNotBackedUpAndARestoreReplacesIt() throws IOException {
    backUp();
    relay.close();
    byte[] bytes = Files.readAllBytes(relay.data.resolve("baton.db"));
    Arrays.fill(bytes, 3 * 4096, 5 * 4096, (byte) 7);
    Files.write(relay.data.resolve("baton.db"), bytes);

    for (List<String> command :
        List.of(
            List.of("serve", "--port", "0"),
            List.of("workspace", "add", "w"),
            List.of("backup", file.toString(), "--force"))) {
      assertThat(relay.run(command.toArray(String[]::new)).err())
          .contains("baton.db", "is damaged", "baton restore")
          .hasLineCount(1);
    }
    assertThat(relay.data.resolve("baton.db")).hasBinaryContent(bytes);

    restoreAndStart();
    agent.call("browser_identities");
  }
}
