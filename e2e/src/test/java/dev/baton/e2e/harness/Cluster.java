package dev.baton.e2e.harness;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Three relays that share a PostgreSQL, behind nginx. They start at once, on an empty database. */
public final class Cluster implements AutoCloseable {
  /** With {@link #withFixedRoutes}, the index of the relay that has the browser's main socket. */
  public static final int BROWSER = 0;

  /** With {@link #withFixedRoutes}, the index of the relay that agents call. */
  public static final int AGENT = 1;

  /** With {@link #withFixedRoutes}, the index of the relay that a phone reaches. */
  public static final int PHONE = 2;

  private static final int SIZE = 3;
  private static final Map<String, Integer> FIXED_ROUTES =
      Map.of(
          "^/extension$", BROWSER,
          "^/extension/device/", AGENT,
          "^/(h|device)(/|$)", PHONE,
          "^/v1/transfers/", PHONE);

  public final Postgres postgres;
  public final Nginx nginx;
  private final List<Relay> relays = new ArrayList<>();

  /** nginx sends each request to the next relay. {@code serveFlags} are for every relay. */
  public Cluster(String... serveFlags) {
    this(new Postgres(), Map.of(), false, environment -> {}, serveFlags);
  }

  /**
   * nginx keeps the browser, the agent and the phone on different relays. The extension's socket
   * for a phone and its file transfers never reach the relay of its main socket.
   */
  static Cluster withFixedRoutes(String... serveFlags) {
    return new Cluster(new Postgres(), FIXED_ROUTES, false, environment -> {}, serveFlags);
  }

  static Cluster withEnvironment(Consumer<Map<String, String>> environment) {
    return new Cluster(new Postgres(), Map.of(), false, environment);
  }

  /** For measurements: see {@link Relay#asShipped}. Closing the cluster closes the server too. */
  public static Cluster asShipped(Postgres postgres, String... serveFlags) {
    return new Cluster(postgres, Map.of(), true, environment -> {}, serveFlags);
  }

  private Cluster(
      Postgres postgres,
      Map<String, Integer> fixedRoutes,
      boolean asShipped,
      Consumer<Map<String, String>> environment,
      String... serveFlags) {
    this.postgres = postgres;
    var ports = Project.freePorts(SIZE, List.of());
    var routes = new HashMap<String, Integer>();
    fixedRoutes.forEach((path, index) -> routes.put(path, ports.get(index)));
    nginx = Unchecked.get(() -> new Nginx(ports, routes));
    var common =
        Stream.of("--public-url", nginx.publicUrl(), "--metrics-token", Relay.METRICS_TOKEN);
    var flags = Stream.concat(common, Stream.of(serveFlags)).toArray(String[]::new);
    var starting = new ArrayList<CompletableFuture<Relay>>();
    for (var port : ports) {
      starting.add(
          CompletableFuture.supplyAsync(
              () -> new Relay(asShipped, port, postgres, environment, flags),
              work -> new Thread(work).start()));
    }
    starting.forEach(relay -> relays.add(relay.join()));
  }

  public List<Relay> relays() {
    return List.copyOf(relays);
  }

  /** The relay at {@code index}, which wraps around: {@code index + 1} is always another relay. */
  public Relay relay(int index) {
    return relays.get(index % SIZE);
  }

  /** The sum of a metric over the running relays. */
  public long metric(String name) {
    return relays.stream().filter(Relay::isRunning).mapToLong(relay -> relay.metric(name)).sum();
  }

  /** Waits until every relay's health check answers with this HTTP status. */
  public void awaitHealth(int status) {
    for (var relay : relays) {
      var health = relay.url() + "/healthz";
      Wait.until(health + " to answer " + status, () -> Http.get(health).statusCode() == status);
    }
  }

  /** The relays' files and PostgreSQL's logs that hold {@code text}. */
  public List<Path> filesContaining(String text) {
    var files = new ArrayList<>(postgres.filesContaining(text));
    relays.forEach(relay -> files.addAll(relay.filesContaining(text)));
    return files;
  }

  /** Copies the logs of the relays, nginx and PostgreSQL into {@code folder}. */
  public void saveLogs(Path folder) {
    var logs = new HashMap<>(Map.of("nginx", nginx.logFile(), "postgres", postgres.log()));
    relays.forEach(relay -> logs.put("relay-" + relay.port(), relay.log()));
    Unchecked.run(
        () -> {
          Files.createDirectories(folder);
          for (var log : logs.entrySet()) {
            Files.write(folder.resolve(log.getKey() + ".log"), Files.readAllBytes(log.getValue()));
          }
        });
  }

  @Override
  public void close() {
    nginx.close();
    relays.forEach(Relay::close);
    postgres.close();
  }
}
