package dev.baton.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Lists;
import dev.baton.access.AccessStores;
import dev.baton.audit.AuditEntry;
import dev.baton.audit.AuditQuery;
import dev.baton.cluster.Cluster;
import dev.baton.fixture.Client;
import dev.baton.fixture.Json;
import dev.baton.fixture.ManualClock;
import dev.baton.fixture.Postgres;
import dev.baton.fixture.TestDatabase;
import dev.baton.fixture.Wait;
import dev.baton.recipe.EnvelopeStore;
import dev.baton.recipe.matching.Matcher;
import dev.baton.server.Relay;
import dev.baton.store.Database;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** A real relay on a free port and a real database, with its command line. */
public final class RunningRelay implements AutoCloseable {
  /** A command's exit code and output. */
  public record Output(int code, String out, String err) {}

  public final ManualClock clock;
  public final Path data;
  private final @Nullable String databaseUrl;
  private final Supplier<Matcher> matcher;
  private Relay relay;

  public RunningRelay(Path data, String... flags) {
    this(data, Matcher::withModel, flags);
  }

  public RunningRelay(Path data, Supplier<Matcher> matcher, String... flags) {
    this(data, TestDatabase.urlFor(data), new ManualClock(), matcher, flags);
  }

  private RunningRelay(
      Path data,
      @Nullable String databaseUrl,
      ManualClock clock,
      Supplier<Matcher> matcher,
      String... flags) {
    this.data = data;
    this.databaseUrl = databaseUrl;
    this.clock = clock;
    this.matcher = matcher;
    start(flags);
  }

  /** Several relays may share the URL and the clock. Each needs a data folder of its own. */
  public static RunningRelay onPostgres(Path data, String url, ManualClock clock, String... flags) {
    return new RunningRelay(data, url, clock, Matcher::withModel, flags);
  }

  /** The variables that point a command at this relay's data, and {@code others}. */
  public Map<String, String> environment(Map<String, String> others) {
    var all = new HashMap<>(others);
    all.put("BATON_DATA", data.toString());
    if (databaseUrl != null) {
      all.put("BATON_DATABASE", databaseUrl);
    }
    return all;
  }

  public void restart(String... flags) {
    close();
    start(flags);
  }

  /** Starts the relay again after {@link #close}. */
  public void start(String... flags) {
    var context =
        new CommandContext(
            environment(Map.of("BATON_PORT", "0", "BATON_STOP_TIMEOUT", "0")),
            clock,
            new PrintWriter(new StringWriter()),
            new PrintWriter(new StringWriter()));
    relay =
        new Relay(
            context.openFolder(),
            context.databaseUrl(),
            serveCommand(context, flags).settings,
            context.environment,
            clock,
            matcher);
  }

  private static ServeCommand serveCommand(CommandContext context, String... flags) {
    CommandLine baton = Baton.commandLine(context);
    baton.parseArgs(Lists.asList("serve", flags).toArray(String[]::new));
    return baton.getSubcommands().get("serve").getCommand();
  }

  /** What {@code serve} would print on starting now. */
  public String startupMessage(String... flags) {
    var out = new StringWriter();
    var context =
        new CommandContext(
            environment(Map.of()), clock, new PrintWriter(out), new PrintWriter(out));
    serveCommand(context, flags).printStartupMessage(relay, context.openFolder());
    return out.toString();
  }

  public String url() {
    return relay.listening.url();
  }

  public int port() {
    return relay.listening.address().port();
  }

  public Socket socket() throws IOException {
    return new Socket(InetAddress.getLoopbackAddress(), port());
  }

  public AccessStores access() {
    return relay.access;
  }

  public Cluster cluster() {
    return relay.cluster;
  }

  public EnvelopeStore envelopes() {
    return relay.services.envelopes;
  }

  public int runningCalls() {
    return relay.services.dispatcher.runningCalls();
  }

  public int waitingCalls() {
    return relay.services.locator.waitingCount();
  }

  public Database database() {
    return relay.database;
  }

  /**
   * The audit trail as {@code baton audit} gives it, with all that the relay has recorded so far.
   */
  public JsonNode audit(String... filters) {
    List<AuditEntry> unusedButFlushesAudit = relay.audit.find(AuditQuery.latest(1));
    return cli(Lists.asList("audit", filters).toArray(String[]::new));
  }

  public static Output run(Map<String, String> environment, Clock clock, String... args) {
    var out = new StringWriter();
    var err = new StringWriter();
    int code =
        Baton.commandLine(
                new CommandContext(environment, clock, new PrintWriter(out), new PrintWriter(err)),
                args)
            .setOut(new PrintWriter(out))
            .setErr(new PrintWriter(err))
            .execute(args);
    return new Output(code, out.toString(), err.toString());
  }

  public Output run(String... args) {
    return run(environment(Map.of()), clock, args);
  }

  /** Runs an admin command that must succeed, on a database connection of its own. */
  public JsonNode cli(String... args) {
    Output output = run(Stream.concat(Stream.of(args), Stream.of("--json")).toArray(String[]::new));
    assertThat(output.code).as(output.err).isZero();
    return Json.parse(output.out);
  }

  public String pairingCode(String... flags) {
    return cli(Lists.asList("pair", flags).toArray(String[]::new))
        .get("link")
        .asText()
        .replaceAll(".*/", "");
  }

  public Client agent(String name, String... flags) {
    return new Client(
        this,
        cli(Stream.concat(Stream.of("agent", "add", name), Stream.of(flags)).toArray(String[]::new))
            .get("token")
            .asText());
  }

  /** Moves the clock, and runs the tasks that become due. */
  public void advanceTime(Duration time) {
    clock.advance(time);
    relay.jobs.runDue();
    relay.scheduler.runDue();
  }

  /** Starts the deliveries that are due, without moving the clock. */
  public void sendDue() {
    relay.services.notifications.sendDue();
  }

  /** Advances one second. The relay must notice an admin command's change within two. */
  public void advanceOneSecond() {
    advanceTime(Duration.ofSeconds(1));
  }

  /** Advances the clock until the future is complete. */
  public <T> T advanceUntilDone(CompletableFuture<T> future) {
    Wait.until(
        () -> {
          advanceTime(Duration.ofMillis(250));
          return future.isDone();
        });
    return future.join();
  }

  /** Everything in the data folder and in a PostgreSQL database, as text. */
  public String dataFolderText() throws IOException {
    var all = new StringBuilder();
    try (Stream<Path> paths = Files.walk(data)) {
      for (Path file : paths.filter(Files::isRegularFile).toList()) {
        all.append(new String(Files.readAllBytes(file), UTF_8));
      }
    }
    if (databaseUrl != null) {
      all.append(Postgres.textOf(databaseUrl));
    }
    return all.toString();
  }

  @Override
  public void close() {
    relay.close();
  }
}
