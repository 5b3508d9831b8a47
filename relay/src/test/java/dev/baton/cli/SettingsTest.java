package dev.baton.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Checks every flag of {@code serve}, so that new flags are covered automatically. */
class SettingsTest {
  private static CommandSpec serve(Map<String, String> environment) {
    var nowhere = new PrintWriter(new StringWriter());
    CommandLine baton =
        Baton.commandLine(
            new CommandContext(environment, Clock.systemUTC(), nowhere, nowhere), "serve");
    baton.parseArgs("serve");
    return baton.getSubcommands().get("serve").getCommandSpec();
  }

  private static List<OptionSpec> flags() {
    return serve(Map.of()).options().stream()
        .filter(flag -> !flag.inherited() && !flag.usageHelp() && !flag.versionHelp())
        .toList();
  }

  @Test
  void everyFlagIsInTheManualWithItsDefault() throws IOException {
    List<String> manual = Files.readAllLines(Path.of("../docs/reference/configuration.md"));

    assertThat(flags())
        .hasSizeGreaterThan(15)
        .allSatisfy(
            flag ->
                assertThat(manual)
                    .filteredOn(line -> line.startsWith("| `" + flag.longestName() + "`"))
                    .as(flag.longestName())
                    .singleElement()
                    .asString()
                    .contains(
                        flag.defaultValue() == null ? "" : "| `" + flag.defaultValue() + "` |"));
  }

  @Test
  void everyDurationAndNumberFlagHasAnEnvironmentVariable() {
    Map<Class<?>, String> samples =
        Map.of(Duration.class, "77s", int.class, "77", Integer.class, "77", long.class, "77k");

    assertThat(flags())
        .filteredOn(flag -> samples.containsKey(flag.type()))
        .hasSizeGreaterThan(10)
        .allSatisfy(
            flag -> {
              String variable =
                  "BATON"
                      + flag.longestName().substring(1).replace('-', '_').toUpperCase(Locale.ROOT);
              Object value =
                  serve(Map.of(variable, samples.get(flag.type())))
                      .findOption(flag.longestName())
                      .getValue();
              assertThat(value).as(variable).isIn(Duration.ofSeconds(77), 77, 77L * 1024);
            });
  }

  @ParameterizedTest
  @CsvSource({
    "--rate-limit,      -1,   whole number",
    "--file-quota,      100,  as in 500m",
    "--request-timeout, 0s,   as in 20s",
    "--audit-retention, 3 months, as in 20s",
    "--log-level,       loud, --log-level"
  })
  void aBadValueIsReportedWithItsFlag(String flag, String value, String cause) {
    RunningRelay.Output output =
        RunningRelay.run(Map.of(), Clock.systemUTC(), "serve", flag + "=" + value);

    assertThat(output.code()).isEqualTo(2);
    assertThat(output.err()).contains(flag, cause);
  }
}
