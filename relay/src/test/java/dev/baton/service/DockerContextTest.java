package dev.baton.service;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** No test builds the image, so this one notices a source that the image would not get. */
class DockerContextTest {
  @Test
  void theImageGetsEverySourceOfTheJar() throws IOException {
    List<String> exceptions =
        Files.readAllLines(Path.of("../scripts/sources.txt")).stream()
            .map(source -> "!" + source)
            .toList();

    assertThat(Files.readAllLines(Path.of("../.dockerignore"))).containsAll(exceptions);
  }
}
