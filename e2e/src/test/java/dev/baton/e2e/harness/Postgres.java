package dev.baton.e2e.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A PostgreSQL server on loopback, in a temporary folder. It has one empty database, whose owner is
 * not a superuser.
 */
public final class Postgres implements AutoCloseable {
  public static final String PASSWORD = "password-of-the-test-database";

  /** PostgreSQL refuses to run as root. */
  private static final int NOBODY = 65_534;

  private final Path folder = Project.createTempFolder("postgres");
  private final int port = Project.freePort();
  private final List<String> settings;
  private ChildProcess program;

  /** Starts a server with further settings, such as {@code work_mem=8MB}. */
  public Postgres(String... settings) {
    this.settings = List.of(settings);
    Unchecked.run(this::createFiles);
    start();
    Unchecked.run(this::createDatabase);
  }

  private void createFiles() throws Exception {
    var password = Files.writeString(folder.resolve("password"), PASSWORD);
    if (Project.AS_ROOT) {
      Files.setAttribute(folder, "unix:uid", NOBODY);
      Files.setAttribute(password, "unix:uid", NOBODY);
    }
    var flags = "-U postgres -A scram-sha-256 --pwfile password -E UTF8 --no-locale --no-sync";
    var initdb = command("initdb", List.of(flags.split(" "))).redirectErrorStream(true).start();
    var output = new String(initdb.getInputStream().readAllBytes(), UTF_8);
    assertThat(initdb.waitFor()).as(output).isZero();
  }

  private void createDatabase() throws Exception {
    try (var connection = DriverManager.getConnection(superuserJdbcUrl());
        var statement = connection.createStatement()) {
      statement.execute("CREATE ROLE baton LOGIN PASSWORD '" + PASSWORD + "'");
      statement.execute("CREATE DATABASE baton OWNER baton");
    }
  }

  /** Starts again after {@link #stop} or {@link #crash}, on the same port and data. */
  public void start() {
    var flags = new ArrayList<>(List.of("-h", "127.0.0.1", "-p", "" + port, "-k", ""));
    settings.forEach(setting -> flags.addAll(List.of("-c", setting)));
    program = new ChildProcess(command("postgres", flags), log());
    program.awaitOutput("(ready) to accept connections");
  }

  /** Ends every connection, and shuts down cleanly. */
  public void stop() {
    program.stop("INT");
  }

  /** Quits without a checkpoint, so that the next start recovers from the write-ahead log. */
  public void crash() {
    program.stop("QUIT");
  }

  private ProcessBuilder command(String name, List<String> flags) {
    var command = new ArrayList<String>();
    if (Project.AS_ROOT) {
      command.addAll(
          List.of("setpriv", "--reuid=" + NOBODY, "--regid=" + NOBODY, "--clear-groups"));
    }
    command.addAll(List.of(find(name).toString(), "-D", "data"));
    command.addAll(flags);
    return new ProcessBuilder(command).directory(folder.toFile());
  }

  /** Debian keeps the server's programs off the PATH, in a folder for each version. */
  private static Path find(String name) {
    var versions = Optional.ofNullable(new File("/usr/lib/postgresql").listFiles());
    var debian =
        versions.stream()
            .flatMap(Arrays::stream)
            .map(version -> version.toPath().resolve("bin").resolve(name))
            .filter(Files::isExecutable);
    return debian
        .max(Comparator.naturalOrder())
        .or(() -> Project.findProgram(name))
        .orElseThrow(() -> new IllegalStateException("Put PostgreSQL's " + name + " on the PATH."));
  }

  /** The value for {@code --database}. */
  public String url() {
    return "postgresql://baton:%s@127.0.0.1:%d/baton".formatted(PASSWORD, port);
  }

  public String jdbcUrl() {
    return jdbcUrlOf("baton");
  }

  public String superuserJdbcUrl() {
    return jdbcUrlOf("postgres");
  }

  private String jdbcUrlOf(String user) {
    return "jdbc:postgresql://127.0.0.1:%d/%s?user=%s&password=%s"
        .formatted(port, user, user, PASSWORD);
  }

  /** The processor time of the server's running processes. */
  public Duration processorTime() {
    return Stream.concat(Stream.of(program.handle()), program.descendants())
        .flatMap(process -> process.info().totalCpuDuration().stream())
        .reduce(Duration.ZERO, Duration::plus);
  }

  /** The files of the server's log and its write-ahead log that hold {@code text}. */
  List<Path> filesContaining(String text) {
    return Project.filesContaining(text, log(), folder.resolve("data/pg_wal"));
  }

  Path log() {
    return folder.resolve("postgres.log");
  }

  /** Does not use {@code kill -9}, after which the server's shared memory would stay allocated. */
  @Override
  public void close() {
    if (program.isRunning()) {
      crash();
    }
    Project.delete(folder);
  }
}
