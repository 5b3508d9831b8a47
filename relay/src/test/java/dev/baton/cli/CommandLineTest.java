package dev.baton.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.fixture.Json;
import dev.baton.server.Settings;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

class CommandLineTest {
  @TempDir Path data;

  private RunningRelay.Output run(String... args) {
    return RunningRelay.run(Map.of("BATON_DATA", data.toString()), Clock.systemUTC(), args);
  }

  @Test
  void dataAndJsonWorkBeforeAndAfterTheCommand() {
    String other = data.resolve("a folder?#%").toString();

    assertThat(
            Json.parse(run("--data", other, "--json", "workspace", "add", "one").out())
                .get("id")
                .asInt())
        .isEqualTo(2);
    assertThat(
            Json.parse(run("workspace", "--json", "add", "two", "--data", other).out())
                .get("id")
                .asInt())
        .isEqualTo(3);
    assertThat(run("workspace", "list").out().lines()).containsExactly("ID  NAME", "1   default");
  }

  @Test
  void anAgentIsAddedWithReadyConfiguration() {
    assertThat(run("agent", "add", "ada").out())
        .contains("http://127.0.0.1:7331/mcp", "Bearer bt_", "\"mcpServers\"");
    assertThat(run("agent", "list").out())
        .containsPattern("ada +edit +default")
        .doesNotContain("bt_");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      agent add ADA                                  | already an agent
      agent add bob --workspace nowhere              | no workspace nowhere
      agent add bob --role admin                     | --role
      agent revoke bob                               | no agent named bob
      workspace add default                          | already a workspace
      workspace add 7                                | cannot be a number
      browser revoke laptop                          | no browser named laptop
      identity add uk https://co.uk                  | public suffix
      identity add io example.com --also github.io   | public suffix
      identity add disk file:///home                 | Only http and https
      identity add mail example.com --browser laptop | no browser named laptop
      identity disable mail                          | no identity mail
      serve --port 0 --handoff-ttl soon              | as in 20s
      serve --port 70000                             | 0 to 65535
      serve --port 0 --public-url http://localhost/x | only a scheme, a host and a port
      serve --port 0 --notify-url http://a_b.localhost | has the host a_b.localhost
      stdio --url http://a_b.localhost               | has the host a_b.localhost
      stdio --url http://ada:pw@localhost            | no user name or password
      """)
  void badInputIsReportedWithoutAStackTrace(String command, String cause) {
    run("agent", "add", "ada");

    RunningRelay.Output output = run(command.split(" "));

    assertThat(output.code()).isNotZero();
    assertThat(output.err()).contains(cause).doesNotContain("\tat ");
    assertThat(run("identity", "list", "--json").out()).startsWith("[]");
  }

  @Test
  void environmentVariablesSetServeFlagsUnlessTheFlagIsGiven() {
    var environment =
        Map.of(
            "BATON_PORT",
            "1",
            "BATON_HANDOFF_TTL",
            "20s",
            "BATON_FILE_RETENTION",
            "2d",
            "BATON_EXTENSION_ID",
            "a,b");
    var nowhere = new PrintWriter(new StringWriter());
    CommandLine baton =
        Baton.commandLine(new CommandContext(environment, Clock.systemUTC(), nowhere, nowhere));

    baton.parseArgs("serve", "--port", "2");

    Settings settings = baton.getSubcommands().get("serve").<ServeCommand>getCommand().settings;
    assertThat(settings.port).isEqualTo(2);
    assertThat(settings.handoffTtl).hasSeconds(20);
    assertThat(settings.fileRetention).hasDays(2);
    assertThat(settings.extensionIds).containsExactly("a", "b");
  }

  @Test
  void aPortOrDataFolderInUseIsReported() {
    try (var relay = new RunningRelay(data)) {
      assertThat(run("serve", "--port", "" + relay.port()).err())
          .contains("port " + relay.port(), "--port");
      assertThat(run("serve", "--port", "0").err()).contains("Another relay is already serving");
    }
  }

  @Test
  void linksUseTheAddressLastServedOn() {
    new RunningRelay(data, "--public-url", "https://baton.example.com").close();

    assertThat(run("pair").out())
        .contains("https://baton.example.com/pair/bp_", "Paste", "not running");
  }

  @Test
  void aNewerDatabaseIsRefusedUntouched() throws Exception {
    Path file = data.resolve("baton.db");
    try (var connection = DriverManager.getConnection("jdbc:sqlite:" + file);
        var sql = connection.createStatement()) {
      sql.execute("PRAGMA user_version = 999");
    }
    byte[] before = Files.readAllBytes(file);

    assertThat(run("agent", "add", "ada").err()).contains("newer Baton");
    assertThat(file).hasBinaryContent(before);
  }

  @Test
  void aDamagedDatabaseIsReported() throws Exception {
    Files.writeString(data.resolve("baton.db"), "not a database ".repeat(100));

    assertThat(run("agent", "list").err()).contains("Cannot open the database", "baton.db");
  }

  @Test
  void aMistypedFolderIsNotMadeByACommandThatNeedsData() {
    Path typo = data.resolve("typo");

    for (String command :
        List.of(
            "audit",
            "agent revoke a",
            "agent role a view",
            "browser revoke b",
            "console --sign-out",
            "identity disable i",
            "identity remove i",
            "recipes export",
            "recipes remove r")) {
      RunningRelay.Output output =
          RunningRelay.run(
              Map.of("BATON_DATA", typo.toString()), Clock.systemUTC(), command.split(" "));
      assertThat(output.code()).isEqualTo(1);
      assertThat(output.err()).contains("no Baton data in " + typo, "BATON_DATA");
    }
    assertThat(run("audit", "--data", typo.toString()).err()).contains("Is --data right?");

    RunningRelay.Output inEmptyFolder = run("audit");
    assertThat(inEmptyFolder.code()).isZero();
    assertThat(inEmptyFolder.err()).contains("no Baton data in " + data);
    assertThat(data).isEmptyDirectory();
  }

  @Test
  void installPrintShowsFlagsAndVariablesAndCreatesNothing() {
    var variables =
        Map.of("BATON_DATA", data + "/new", "BATON_HANDOFF_TTL", "2h", "BATON_PORT", "1");
    String line = "service install --print --port 7400 --no-crawl --recipe-host a.test,b.test";

    String file = RunningRelay.run(variables, Clock.systemUTC(), line.split(" ")).out();

    assertThat(file.replaceAll("</string>\\s*<string>", " "))
        .contains(
            "serve --no-setup-link --data",
            "--port 7400 --handoff-ttl 2h --recipe-host a.test,b.test --no-crawl")
        .doesNotContain("--print", "--host");
    assertThat(data).isEmptyDirectory();
  }

  @Test
  void outputThatCannotBeWrittenIsAFailure() {
    var closed = new PrintWriter(new StringWriter());
    closed.close();
    var err = new StringWriter();

    assertThat(Baton.run(closed, new PrintWriter(err), "--version")).isEqualTo(1);
    assertThat(err.toString()).contains("Cannot write all of the output");
  }

  @Test
  void aChangeIsRefusedInAFolderThatHasNoData() {
    String export = data.resolve("recipes.json").toString();

    for (var output :
        List.of(
            run("console", "--sign-out"),
            run("notify", "remove"),
            run("recipes", "export", export))) {
      assertThat(output.code()).isEqualTo(1);
      assertThat(output.err()).contains("no Baton data in " + data);
    }
    assertThat(data).isEmptyDirectory();
  }

  @ParameterizedTest
  @CsvSource({"agent, 0", "browser, 0", "identity, 0", "recipes, 0", "workspace, 1"})
  void listingAMissingFolderShowsDefaultsAndDoesNotCreateIt(String noun, int rows) {
    Path typo = data.resolve("typo");

    RunningRelay.Output output = run(noun, "list", "--json", "--data", typo.toString());

    assertThat(output.code()).isZero();
    assertThat(Json.parse(output.out())).hasSize(rows);
    assertThat(output.err()).contains("no Baton data in " + typo);
    assertThat(data).isEmptyDirectory();
  }
}
