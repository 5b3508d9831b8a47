package dev.baton.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.fixture.Json;
import dev.baton.server.Version;
import java.io.PrintWriter;
import java.io.Writer;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

class HelpTest {
  private static CommandLine baton(String... args) {
    var nowhere = new PrintWriter(Writer.nullWriter());
    return Baton.commandLine(
        new CommandContext(Map.of(), Clock.systemUTC(), nowhere, nowhere), args);
  }

  private static Stream<CommandLine> withSubcommands(CommandLine command) {
    return Stream.concat(
        Stream.of(command),
        command.getSubcommands().values().stream().flatMap(HelpTest::withSubcommands));
  }

  private static RunningRelay.Output run(String line) {
    String[] words = line.isEmpty() ? new String[0] : line.split(" ");
    return RunningRelay.run(Map.of(), Clock.systemUTC(), Help.helpAndVersionAsFlags(words));
  }

  @Test
  void everyCommandHasAnExampleAndDescribesItsFlags() {
    assertThat(withSubcommands(baton()).map(CommandLine::getCommandSpec))
        .allSatisfy(
            command -> {
              assertThat(command.commandLine().getUsageMessage())
                  .as("add one to examples.txt")
                  .contains("Examples:", "\n  " + command.qualifiedName());
              assertThat(command.options()).allMatch(flag -> flag.description().length > 0);
            });
  }

  @Test
  void everyExampleParses() {
    for (HelpExample example : HelpExample.all()) {
      String[] words = example.line().substring("baton ".length()).split(" ");

      assertThat(baton(words).parseArgs(words).hasSubcommand()).as(example.line()).isTrue();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      --version           | baton unpackaged
      version             | baton unpackaged
      agent add --version | baton unpackaged
      help                | Commands:
      help agent add      | baton agent add claude
      serve -h            | BATON_PUBLIC_URL
      """)
  void helpAndVersionExitWithZero(String line, String answer) {
    assertThat(run(line).code()).isZero();
    assertThat(run(line).out()).contains(answer.replace("unpackaged", Version.CURRENT));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      ''            | baton serve
      agent         | baton agent add claude
      sevre         | Did you mean serve?
      agents list   | Did you mean agent?
      agent delete  | no command 'delete'. Choose from: add,
      serve --prot  | Did you mean --port?
      agent add     | For more: baton agent add --help
      """)
  void aUsageErrorSuggestsWhatToType(String line, String answer) {
    RunningRelay.Output output = run(line);

    assertThat(output.code()).isEqualTo(2);
    assertThat(output.err()).contains(answer);
    assertThat(output.out()).isEmpty();
  }

  @Test
  void aBadEnvironmentValueIsReportedWithItsVariable() {
    assertThat(RunningRelay.run(Map.of("BATON_PORT", "many"), Clock.systemUTC(), "serve").err())
        .contains("many", "BATON_PORT");
  }

  @Test
  void usageErrorsAndTheVersionCanBePrintedAsJson() {
    for (String line :
        List.of("agent --json", "sevre --json", "serve --port many --json", "--json agent add")) {
      RunningRelay.Output output = run(line);
      assertThat(output.code()).isEqualTo(2);
      assertThat(Json.parse(output.out()).at("/error/code").asText()).isEqualTo("invalid_argument");
    }
    for (String line : List.of("--version --json", "version --json", "agent add --json -V")) {
      assertThat(Json.parse(run(line).out()).get("version").asText()).isEqualTo(Version.CURRENT);
    }
  }
}
