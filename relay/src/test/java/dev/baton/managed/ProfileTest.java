package dev.baton.managed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import dev.baton.fixture.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProfileTest {
  @Test
  void aNearlyFullDiskIsRefused() throws IOException {
    try (var disk =
        Jimfs.newFileSystem(Configuration.unix().toBuilder().setMaxSize(10_000_000).build())) {
      var folder = new BrowserFolder(Files.createDirectory(disk.getPath("/desk")));

      assertThatThrownBy(new Profile(folder)::prepare)
          .hasMessageContaining("disk that holds Baton's data is full");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{\"search\": {\"suggest_enabled\": true, \"engine\": 7}}|7",
        "{\"search\": {\"eng|0",
        "''|0",
        "[1]|0"
      })
  void chromiumsOwnPreferencesAreKeptUnlessTheyAreDamaged(
      String stored, int engine, @TempDir Path path) throws Exception {
    Path file = Files.createDirectories(path.resolve("profile/Default")).resolve("Preferences");
    Files.writeString(file, stored);

    new Profile(new BrowserFolder(path)).prepare();

    JsonNode search = Json.parse(Files.readString(file)).get("search");
    assertThat(search.path("engine").asInt()).isEqualTo(engine);
    assertThat(search.get("suggest_enabled").asBoolean()).isFalse();
  }
}
