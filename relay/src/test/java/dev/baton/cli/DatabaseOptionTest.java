package dev.baton.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.fixture.LogCapture;
import dev.baton.fixture.ManualClock;
import dev.baton.fixture.Postgres;
import dev.baton.store.DatabaseUrl;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DatabaseOptionTest {
  private final String url = Postgres.newDatabase();
  private final String shown = new DatabaseUrl(url).toString();

  @TempDir Path data;

  /** Returns all that the command printed and logged, none of which may be the password. */
  private String run(String line) {
    try (var log = new LogCapture()) {
      RunningRelay.Output output =
          RunningRelay.run(
              Map.of("BATON_DATA", data.toString()), Clock.systemUTC(), line.split(" "));
      String all = output.out() + output.err() + log.text();
      assertThat(all).doesNotContain(Postgres.PASSWORD);
      return all;
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      serve --databse URL                    | Did you mean --database?
      serve --databse=URL --json             | Unknown option
      agent list URL                         | Unmatched argument
      agent list BATON_DATABASE=URL          | Unmatched argument
      URL                                    | There is no command
      serve --port URL                       | --port
      agent list --data URL                  | only in --database
      agent list --data=URL                  | only in --database
      restore URL                            | only in --database
      doctor --database URL --database=URL   | only once
      doctor --data --database=URL           | Expected parameter
      agent list --database xURL             | takes a URL of this form
      """)
  void aMistypedCommandDoesNotShowThePassword(String line, String answer) {
    assertThat(run(line.replace("URL", url))).contains(answer);
  }

  @Test
  void aUrlInTheDataFoldersVariableIsRefused() {
    assertThat(RunningRelay.run(Map.of("BATON_DATA", url), Clock.systemUTC(), "doctor").err())
        .contains("only in --database");
  }

  @Test
  void aDatabaseThatCannotBeOpenedGivesItsCause() throws IOException {
    int closedPort;
    try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      closedPort = socket.getLocalPort();
    }
    Map.of(
            url.replace("@", "x@"),
            "password authentication failed",
            url + "x",
            "does not exist",
            url.replaceFirst(":\\d+/", ":" + closedPort + "/"),
            "refused",
            // An address that is not valid is an unknown host without a look-up.
            url.replace("127.0.0.1", "[1:2]"),
            "name is unknown")
        .forEach(
            (wrong, cause) -> {
              for (String command :
                  List.of("serve --port 0", "agent list", "doctor", "backup " + data + "/b")) {
                assertThat(run(command + " --database " + wrong))
                    .contains("Cannot open the database postgresql://", cause);
              }
            });
  }

  @Test
  void commandsNeedNoDataFolderAndSuggestTheFlagWithoutItsValue() {
    assertThat(run("doctor --port 0 --database " + url)).contains(shown, "no tables yet");
    assertThat(run("backup " + data + "/b --database " + url)).contains("nothing to back up");
    assertThat(run("pair --database " + url)).contains("serve --database URL");
    run("--database " + url + " agent add ada");

    assertThat(run("agent list --database=" + url)).contains("ada");
    assertThat(run("service install --print --database " + url)).contains(shown, "not shown");
    assertThat(data).isEmptyDirectory();
  }

  @Test
  void aRelayNamesItsDatabaseAndItsFolderIsNotUsedWithoutTheFlag() {
    try (var relay = RunningRelay.onPostgres(data, url, new ManualClock())) {
      assertThat(relay.startupMessage()).contains("Database   " + shown).doesNotContain("baton:");

      for (String command : List.of("serve", "agent add ada", "agent list", "audit", "doctor")) {
        assertThat(run(command)).contains("keeps its data in PostgreSQL");
      }
      assertThat(data.resolve("baton.db")).doesNotExist();
    }
  }

  @Test
  void callAndDoctorFindTheRelayByItsFolderOrItsDatabase(@TempDir Path other) {
    try (var relay = RunningRelay.onPostgres(data, url, new ManualClock())) {
      String token = relay.agent("ada").token();
      var byFolder = Map.of("BATON_TOKEN", token, "BATON_DATA", data.toString());
      var byDatabase =
          Map.of("BATON_TOKEN", token, "BATON_DATA", other.toString(), "BATON_DATABASE", url);

      assertThat(RunningRelay.run(byFolder, relay.clock, "call").code()).isZero();
      assertThat(RunningRelay.run(byDatabase, relay.clock, "call").code()).isZero();
      assertThat(RunningRelay.run(byDatabase, relay.clock, "doctor").out())
          .contains("The relay is running", "WebSockets included")
          .doesNotContain("FAIL");
      assertThat(other).isEmptyDirectory();
    }
  }
}
