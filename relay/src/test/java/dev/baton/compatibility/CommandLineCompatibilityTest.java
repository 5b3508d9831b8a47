package dev.baton.compatibility;

import static dev.baton.compatibility.JsonComparison.SAME_FIELDS;
import static dev.baton.compatibility.JsonComparison.SAME_VALUES;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.cli.RunningRelay;
import dev.baton.fixture.Json;
import dev.baton.fixture.SqliteOnly;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Released command lines still parse, and read a release's database, backup and recipe file. */
@SqliteOnly
class CommandLineCompatibilityTest {
  /** An unknown flag is reported last, so a line that ends with one is parsed and never run. */
  private static final String UNKNOWN_FLAG = "--no-such-flag";

  @TempDir Path folder;

  @ParameterizedTest
  @MethodSource(Release.ALL)
  void everyCommandAndFlagParses(Release release) throws IOException {
    for (JsonNode line : release.json("commands.json").required("lines")) {
      assertParses(line.asText() + " --json --data folder", Map.of());
    }
  }

  @ParameterizedTest
  @MethodSource(Release.ALL)
  void everyVariableIsListedAndParses(Release release) throws IOException {
    for (var command : release.json("commands.json").required("variables").properties()) {
      var variables = new HashMap<String, String>();
      command.getValue().forEachEntry((name, value) -> variables.put(name, value.asText()));

      String help = RunningRelay.run(Map.of(), Clock.systemUTC(), command.getKey(), "--help").out();

      assertThat(help.split("\\W+", -1)).containsAll(variables.keySet());
      assertParses(command.getKey(), variables);
    }
  }

  @ParameterizedTest
  @MethodSource(Release.ALL)
  void commandsThatChangeDataKeepTheirExitCodesAndJsonFields(Release release) throws IOException {
    release.unpack("baton.db", data());

    for (JsonNode command : release.json("commands.json").required("changes")) {
      assertRepeats(release, command, SAME_FIELDS);
    }
  }

  @ParameterizedTest
  @MethodSource(Release.ALL)
  void doctorKeepsItsChecksAndJsonFields(Release release) throws IOException {
    JsonNode released = release.json("commands.json").at("/doctor/output");
    try (var relay = release.relayOnDatabase(data())) {
      JsonNode report = Json.parse(relay.run("doctor", "--json").out());

      SAME_FIELDS.assertKeeps("doctor", released, report);
      assertThat(report.findValuesAsText("check")).containsAll(released.findValuesAsText("check"));
    }
  }

  @ParameterizedTest
  @MethodSource(Release.ALL)
  void theDatabaseOpensWhole(Release release) throws IOException {
    release.unpack("baton.db", data());

    assertHasReleasedData(release);
  }

  @ParameterizedTest
  @MethodSource(Release.ALL)
  void theBackupRestoresWhole(Release release) throws IOException {
    Files.move(release.unpack("baton.backup", folder), folder.resolve("made.backup"));

    assertRepeats(release, release.json("commands.json").required("restore"), SAME_FIELDS);

    assertHasReleasedData(release);
  }

  @ParameterizedTest
  @MethodSource(Release.ALL)
  void theRecipeFileImportsAndExportsWhole(Release release) throws IOException {
    Files.copy(release.folder().resolve("recipes.json"), folder.resolve("recipes.json"));

    assertThat(run(release, "recipes import {folder}/recipes.json").code()).isZero();

    assertExportsReleasedRecipes(release);
  }

  private void assertHasReleasedData(Release release) throws IOException {
    for (JsonNode command : release.json("commands.json").required("reads")) {
      assertRepeats(release, command, SAME_VALUES);
    }
    assertExportsReleasedRecipes(release);
  }

  private void assertExportsReleasedRecipes(Release release) throws IOException {
    JsonNode exported = Json.parse(run(release, "recipes export").out());
    SAME_VALUES.assertKeeps("the export", release.json("recipes.json"), exported);
  }

  private void assertRepeats(Release release, JsonNode command, JsonComparison comparison)
      throws IOException {
    String line = command.required("line").asText();
    var output = run(release, line);
    assertThat(output.code())
        .as("%s: %s", line, output)
        .isEqualTo(command.required("exit").asInt());
    comparison.assertKeeps(line, command.required("output"), Json.parse(output.out()));
  }

  private RunningRelay.Output run(Release release, String line) throws IOException {
    return RunningRelay.run(
        Map.of("BATON_DATA", data().toString()),
        Clock.fixed(release.recordedAt(), ZoneOffset.UTC),
        Stream.of((line + " --json").split(" ", -1))
            .map(word -> word.replace("{folder}", folder.toString()))
            .toArray(String[]::new));
  }

  private static void assertParses(String line, Map<String, String> variables) {
    String[] words = (line + " " + UNKNOWN_FLAG).split(" ", -1);
    assertThat(RunningRelay.run(variables, Clock.systemUTC(), words).err())
        .as(line)
        .startsWith("baton: Unknown option: '" + UNKNOWN_FLAG + "'");
  }

  private Path data() {
    return folder.resolve("data");
  }
}
