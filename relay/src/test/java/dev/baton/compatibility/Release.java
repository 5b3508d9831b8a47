package dev.baton.compatibility;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.cli.RunningRelay;
import dev.baton.fixture.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;

/** One folder of {@code compatibility/}: the files that a release produced. */
record Release(Path folder) {
  /** For {@code @MethodSource}. */
  static final String ALL = "dev.baton.compatibility.Release#all";

  static List<Release> all() throws IOException {
    try (var entries = Files.list(Path.of("..", "compatibility"))) {
      return entries.filter(Files::isDirectory).sorted().map(Release::new).toList();
    }
  }

  JsonNode json(String name) throws IOException {
    return Json.parse(Files.readString(folder.resolve(name)));
  }

  Instant recordedAt() throws IOException {
    return Instant.parse(json("session.json").required("ended_at").asText());
  }

  /** Decompresses {@code name.gz} into a folder, and returns the new file. */
  Path unpack(String name, Path target) throws IOException {
    Path file = Files.createDirectories(target).resolve(name);
    try (var content = new GZIPInputStream(Files.newInputStream(folder.resolve(name + ".gz")))) {
      Files.copy(content, file);
    }
    return file;
  }

  /** A relay on an empty data folder, with its clock at the time of the recording. */
  RunningRelay emptyRelay(Path data) throws IOException {
    var relay = new RunningRelay(data, "--no-crawl");
    relay.close();
    relay.clock.advance(Duration.between(relay.clock.instant(), recordedAt()));
    relay.start("--no-crawl");
    return relay;
  }

  /** A relay on the released database, with its clock at the time of the recording. */
  RunningRelay relayOnDatabase(Path data, String... flags) throws IOException {
    var relay = emptyRelay(data);
    relay.close();
    Files.delete(data.resolve("baton.db"));
    unpack("baton.db", data);
    relay.start(Stream.concat(Stream.of("--no-crawl"), Stream.of(flags)).toArray(String[]::new));
    return relay;
  }

  @Override
  public String toString() {
    return String.valueOf(folder.getFileName());
  }
}
