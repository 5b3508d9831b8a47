package dev.baton.e2e.harness;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The built jar, serving on loopback from a data folder of its own. */
public final class Relay implements AutoCloseable {
  /** The {@code --metrics-token} that {@link #metric} needs. */
  public static final String METRICS_TOKEN = "for-the-tests-alone";

  private final Path folder = Project.createTempFolder("relay");
  private final boolean asShipped;
  private final @Nullable Postgres postgres;
  private final Consumer<Map<String, String>> environment;
  private List<String> flags;
  private ChildProcess program;
  private int port;

  /** Starts a relay on a free port. */
  public Relay(String... serveFlags) {
    this(false, 0, null, environment -> {}, serveFlags);
  }

  /** Starts a relay whose links are on {@code localhost}, which can have passkeys without TLS. */
  public static Relay onLocalhost(String... serveFlags) {
    return onLocalhost(false, environment -> {}, serveFlags);
  }

  static Relay onLocalhost(
      boolean asShipped, Consumer<Map<String, String>> environment, String... serveFlags) {
    var port = Project.freePort();
    var flags =
        Stream.concat(Stream.of("--public-url", "http://localhost:" + port), Stream.of(serveFlags));
    return new Relay(asShipped, port, null, environment, flags.toArray(String[]::new));
  }

  /**
   * Starts a relay through {@code ./baton}, for measurements. Other relays use {@link
   * FastStartJvm}.
   */
  public static Relay asShipped(String... serveFlags) {
    return new Relay(true, 0, null, environment -> {}, serveFlags);
  }

  Relay(
      boolean asShipped,
      int port,
      @Nullable Postgres postgres,
      Consumer<Map<String, String>> environment,
      String... serveFlags) {
    this.port = port;
    this.postgres = postgres;
    this.environment = environment;
    this.asShipped = asShipped;
    flags = List.of(serveFlags);
    Unchecked.run(() -> Files.writeString(folder.resolve("hosts"), "127.0.0.1 localhost\n"));
    start();
  }

  /** Starts again after {@link #kill}, on the same port and data. */
  public void start() {
    var properties = new ArrayList<>(flags.stream().filter(Relay::isProperty).toList());
    // With a hosts file the JVM asks no name server. A killed JVM leaves its temporary files.
    properties.add("-Djdk.net.hosts.file=" + folder.resolve("hosts"));
    properties.add("-Djava.io.tmpdir=" + folder);
    var builder = new ProcessBuilder(new ArrayList<String>());
    environment.accept(builder.environment());
    if (postgres != null) {
      builder.environment().put("BATON_DATABASE", postgres.url());
    }
    var command = builder.command();
    if (asShipped) {
      command.add(Project.ROOT.resolve("baton").toString());
      builder.environment().put("JDK_JAVA_OPTIONS", String.join(" ", properties));
    } else {
      command.addAll(FastStartJvm.command());
      command.addAll(properties);
      command.addAll(List.of("-jar", Project.JAR.toString()));
    }
    command.addAll(List.of("serve", "--port", Integer.toString(port), "--data", data().toString()));
    flags.stream().filter(flag -> !isProperty(flag)).forEach(command::add);
    program = new ChildProcess(builder, log());
    port = URI.create(program.awaitOutput("listening on (http://[\\w.]+:\\d+)\\D")).getPort();
  }

  /**
   * Kills and starts the relay with other flags of {@code serve}, or {@code -D} ones of the JVM.
   */
  public void restartWith(String... otherFlags) {
    kill();
    flags = List.of(otherFlags);
    start();
  }

  /** Starts again, with these hosts resolving to loopback and named as recipe hosts. */
  public void allowRecipesOn(String... hosts) {
    var line = "127.0.0.1 localhost " + String.join(" ", hosts) + "\n";
    Unchecked.run(() -> Files.writeString(folder.resolve("hosts"), line));
    restartWith("--recipe-host", String.join(",", hosts));
  }

  /** Makes the relay resolve a name that it has not looked up yet. */
  public void addHost(String host, String address) {
    var line = address + " " + host + "\n";
    Unchecked.run(
        () -> Files.writeString(folder.resolve("hosts"), line, StandardOpenOption.APPEND));
  }

  private static boolean isProperty(String flag) {
    return flag.startsWith("-D") || flag.startsWith("-X");
  }

  /** As {@code kill -9}. */
  public void kill() {
    program.kill();
  }

  /** Sends SIGTERM and waits for the graceful shutdown. */
  public void stop() {
    program.stop();
  }

  public boolean isRunning() {
    return program.isRunning();
  }

  public ChildProcess program() {
    return program;
  }

  public int port() {
    return port;
  }

  /** Whether {@code baton browser list} shows a browser that is online. */
  public boolean hasBrowserOnline() {
    return cli("browser", "list").findValuesAsText("online").contains("true");
  }

  /** The address, without a trailing slash. */
  public String url() {
    return "http://127.0.0.1:" + port;
  }

  /** Runs an admin command, such as {@code cli("identity", "list")}, and returns its JSON. */
  public JsonNode cli(String... arguments) {
    var all = new ArrayList<>(List.of(arguments));
    all.addAll(List.of("--json", "--data", data().toString()));
    if (postgres != null) {
      all.addAll(List.of("--database", postgres.url()));
    }
    return Json.parse(Cli.run(all.toArray(String[]::new)));
  }

  /** The value of a metric without labels. */
  public long metric(String name) {
    var request = Http.to(url() + "/metrics").header("Authorization", "Bearer " + METRICS_TOKEN);
    return Http.send(request)
        .body()
        .lines()
        .filter(line -> line.startsWith(name + " "))
        .mapToLong(line -> (long) Double.parseDouble(line.substring(name.length())))
        .findFirst()
        .orElseThrow();
  }

  /** A new pairing link; {@code flags} are those of {@code baton pair}. */
  public String pairingLink(String... flags) {
    return cli(Stream.concat(Stream.of("pair"), Stream.of(flags)).toArray(String[]::new))
        .required("link")
        .asText();
  }

  public Path data() {
    return folder.resolve("data");
  }

  /** The address of its database. */
  public String jdbcUrl() {
    return postgres == null ? jdbcUrlOf(data()) : postgres.jdbcUrl();
  }

  /** The address of the SQLite file in a data folder. */
  public static String jdbcUrlOf(Path data) {
    return "jdbc:sqlite:" + data.resolve("baton.db") + "?busy_timeout=30000";
  }

  /** The output of every run so far. */
  public Path log() {
    return folder.resolve("relay.log");
  }

  /** The log and the files of the data folder that hold {@code text}. */
  public List<Path> filesContaining(String text) {
    return Project.filesContaining(text, log(), data());
  }

  @Override
  public void close() {
    kill();
    Project.delete(folder);
  }
}
