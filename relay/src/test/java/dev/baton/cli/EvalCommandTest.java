package dev.baton.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.ObjectArrays;
import dev.baton.cli.RunningRelay.Output;
import dev.baton.fixture.Json;
import dev.baton.fixture.ManualClock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EvalCommandTest {
  private static final String TASKS =
      Stream.of("Follow", "Block", "Invite")
          .flatMap(verb -> Stream.of("Ana", "Ben").map(user -> row(verb, user)))
          .collect(joining());

  @TempDir Path folder;

  private static String row(String verb, String user) {
    return """
        {"site": "club", "template_id": "%1$s", "intent": "%1$s %2$s", "values": {"user": "%2$s"}}
        """
        .formatted(verb, user);
  }

  private String file(String content) throws IOException {
    return Files.writeString(Files.createTempFile(folder, "eval", ".jsonl"), content).toString();
  }

  private Output eval(String... arguments) {
    String[] command = {"recipes", "eval", "--without-model"};
    return RunningRelay.run(
        Map.of("BATON_DATA", folder.resolve("data").toString()),
        new ManualClock(),
        ObjectArrays.concat(command, arguments, String.class));
  }

  @Test
  void aTaskFileWithoutRewordingsIsEvaluated() throws IOException {
    JsonNode figures =
        Json.parse(eval(file(TASKS), "--splits", "2", "--json").out()).get("figures");

    assertThat(figures).hasSize(1);
    assertThat(figures.get(0).get("asked").asInt()).isEqualTo(4);
    assertThat(figures.get(0).get("rightly_served").asDouble()).isEqualTo(100);
    assertThat(figures.get(0).get("offered").asDouble()).isEqualTo(100);
    assertThat(figures.get(0).get("absent").asInt()).isEqualTo(4);
    assertThat(figures.get(0).get("absent_served").asDouble()).isZero();
  }

  @Test
  void paraphrasesForASiteWithoutTasksAreRefused() throws IOException {
    String stray = file("{\"site\": \"clb\", \"template_id\": 1, \"task\": \"Go\"}");

    Output output = eval(file(TASKS), "--paraphrases", stray);

    assertThat(output.code()).isNotZero();
    assertThat(output.err()).contains(stray, "\"clb\"");
  }

  @Test
  void aFileWithOnlyOneTaskIsRefused() throws IOException {
    Output output = eval(file(row("Follow", "Ana")));

    assertThat(output.code()).isNotZero();
    assertThat(output.err()).contains("nothing to ask");
  }
}
