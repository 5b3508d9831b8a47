package dev.baton.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Ascii;
import com.google.common.base.Strings;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.baton.access.AccessStores;
import dev.baton.admin.AccessAdmin;
import dev.baton.admin.ManagedBrowserAdmin;
import dev.baton.audit.Actor;
import dev.baton.audit.Audit;
import dev.baton.cluster.RunningRelays;
import dev.baton.failure.FailureException;
import dev.baton.protocol.Failure;
import dev.baton.protocol.Wire;
import dev.baton.server.LastAddress;
import dev.baton.stdio.JsonText;
import dev.baton.store.DataFolder;
import dev.baton.store.Database;
import dev.baton.store.DatabaseUrl;
import dev.baton.store.PostgresDatabase;
import dev.baton.store.RelayLock;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Scanner;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** What every command shares: the data folder, and output for a person or as JSON. */
final class CommandContext {
  /** The stores that an admin command uses, whether or not a relay is running. */
  record Admin(
      DataFolder folder,
      Database database,
      AccessStores access,
      Audit audit,
      String relayUrl,
      boolean isRelayRunning) {
    /** Makes access changes, and records them in the audit trail as made on the command line. */
    AccessAdmin accessAdmin() {
      return new AccessAdmin(access, audit, Actor.COMMAND_LINE);
    }

    ManagedBrowserAdmin managedBrowsers() {
      return new ManagedBrowserAdmin(database, access, folder, audit, Actor.COMMAND_LINE);
    }
  }

  /** Output that is too large to hold in memory. */
  interface StreamedOutput {
    void writeTo(Writer out) throws IOException;
  }

  @Option(
      names = "--data",
      paramLabel = "DIR",
      scope = CommandLine.ScopeType.INHERIT,
      description = "The data folder. Default: BATON_DATA, or this user's application data.")
  private @Nullable Path data;

  @Option(
      names = "--database",
      paramLabel = "URL",
      scope = CommandLine.ScopeType.INHERIT,
      description =
          "postgresql://user:password@host/name. Default: BATON_DATABASE, or SQLite in the data folder.")
  private @Nullable String database;

  @Option(names = "--json", scope = CommandLine.ScopeType.INHERIT, description = "Print JSON.")
  private boolean json;

  private boolean hasWarnedOfOldData;

  final Clock clock;
  final Map<String, String> environment;
  private final PrintWriter out;
  private final PrintWriter err;

  CommandContext(Map<String, String> environment, Clock clock, PrintWriter out, PrintWriter err) {
    this.environment = environment;
    this.clock = clock;
    this.out = out;
    this.err = err;
  }

  /** The value of the flag's environment variable; null if it is unset or empty. */
  @Nullable String environmentValue(String flag) {
    return Strings.emptyToNull(environment.get(variableName(flag)));
  }

  static String variableName(String flag) {
    return "BATON_" + Ascii.toUpperCase(flag.substring("--".length()).replace('-', '_'));
  }

  /** Null for SQLite. */
  @Nullable DatabaseUrl databaseUrl() {
    String text = database != null ? database : environmentValue("--database");
    return text == null ? null : new DatabaseUrl(text);
  }

  DataFolder openFolder() {
    if (databaseUrl() != null) {
      return DataFolder.openWithoutDatabase(unopenedFolder().path());
    }
    requireDatabaseNamed();
    boolean hasLostDatabase = unopenedFolder().hasLostDatabase();
    DataFolder folder = DataFolder.open(unopenedFolder().path());
    if (hasLostDatabase) {
      warn(
          "%s was gone, so Baton starts with no data. To put a backup in its place, run: %s"
              .formatted(folder.database(), suggestedCommand("restore FILE --force")));
    }
    return folder;
  }

  /** Without this, a forgotten --database would quietly begin a second set of data in SQLite. */
  void requireDatabaseNamed() {
    DataFolder folder = unopenedFolder();
    if (databaseUrl() == null && folder.belongsToPostgres()) {
      throw FailureException.invalid(
          "The relay of %s keeps its data in PostgreSQL. Give --database, or set BATON_DATABASE. To use SQLite there, restore a backup or delete %s."
              .formatted(folder.path(), folder.idFile()));
    }
    if (databaseUrl() == null && Files.exists(folder.idFile()) && !hasWarnedOfOldData) {
      hasWarnedOfOldData = true;
      warn(
          "%s has been used with PostgreSQL, and this command uses its old SQLite data. Give --database, or set BATON_DATABASE. If SQLite is right, delete %s."
              .formatted(folder.path(), folder.idFile()));
    }
  }

  /** Whether any relay uses the database. It neither creates nor migrates one. */
  boolean isAnyRelayRunning() {
    DatabaseUrl url = databaseUrl();
    if (url == null) {
      return RelayLock.isHeld(unopenedFolder());
    }
    try (Database shared = PostgresDatabase.openWithoutMigrating(url).orElse(null)) {
      return shared != null && new RunningRelays(shared, unopenedFolder()).any();
    }
  }

  /** The data folder's paths, without creating or changing the folder. */
  DataFolder unopenedFolder() {
    return new DataFolder(dataPath().toAbsolutePath().normalize());
  }

  private Path dataPath() {
    if (data != null) {
      return data;
    }
    String named = environmentValue("--data");
    return named != null
        ? pathOf(named)
        : DataFolder.defaultPath(
            System.getProperty("os.name"), pathOf(System.getProperty("user.home")), environment);
  }

  private static Path pathOf(String text) {
    if (Terminal.isGarbled(text)) {
      throw FailureException.invalid(Terminal.GARBLED_MESSAGE);
    }
    if (SecretArguments.isDatabaseUrl(text)) {
      throw FailureException.invalid(SecretArguments.MISPLACED_MESSAGE);
    }
    try {
      return Path.of(text);
    } catch (InvalidPathException e) {
      throw FailureException.invalid("The data folder's name is no path: " + e.getMessage());
    }
  }

  /**
   * A command to suggest to the operator, with the same launcher and --data as this run. The value
   * of --database holds a password, so it is left for the operator to fill in.
   */
  String suggestedCommand(String words) {
    String line = Terminal.launcher(System.getProperties()) + " " + words;
    return line
        + (data == null ? "" : " --data " + Terminal.quoted(data.toString()))
        + (database == null ? "" : " --database URL");
  }

  /** A warning to print after a link; empty if the relay is running. */
  String warningUnlessRunning(Admin admin) {
    return admin.isRelayRunning()
        ? ""
        : "\nThe relay is not running. Start it first: " + suggestedCommand("serve");
  }

  /**
   * False for an unreadable folder too: it may hold data, and opening it reports the real error.
   */
  boolean hasNoData() {
    return databaseUrl() == null && Files.notExists(unopenedFolder().database());
  }

  /** A warning if the operator named a folder that has no data, which suggests a typo. */
  private Optional<String> wrongFolderWarning() {
    return (data != null || environmentValue("--data") != null) && hasNoData()
        ? Optional.of(
            "There is no Baton data in %s. Is %s right?"
                .formatted(
                    unopenedFolder().path(), data != null ? "--data" : variableName("--data")))
        : Optional.empty();
  }

  /** For a command that changes existing data. Refuses a folder that has no data. */
  void withExistingData(Consumer<Admin> work) {
    requireDatabaseNamed();
    if (hasNoData()) {
      unopenedFolder().requireDatabaseIfServed();
      throw FailureException.invalid(
          wrongFolderWarning()
              .orElse(
                  "There is no Baton data in %s. If it is elsewhere, give --data."
                      .formatted(unopenedFolder().path())));
    }
    withData(work);
  }

  /** For a command that reads existing data. Refuses a named folder that does not exist. */
  void readExistingData(Consumer<Admin> work) {
    wrongFolderWarning()
        .filter(warning -> Files.notExists(unopenedFolder().path()))
        .ifPresent(
            warning -> {
              throw FailureException.invalid(warning);
            });
    readData(work);
  }

  /** For a listing. Without data, it reads a temporary new database and creates no data folder. */
  void readData(Consumer<Admin> work) {
    requireDatabaseNamed();
    if (!hasNoData()) {
      withData(work);
      return;
    }
    unopenedFolder().requireDatabaseIfServed();
    wrongFolderWarning().ifPresent(this::warn);
    try {
      Path blank = Files.createTempDirectory("baton");
      try {
        withData(DataFolder.open(blank), work);
      } finally {
        MoreFiles.deleteRecursively(blank, RecursiveDeleteOption.ALLOW_INSECURE);
      }
    } catch (IOException e) {
      throw FailureException.invalid(
          "Cannot use the folder for temporary files: " + e.getMessage());
    }
  }

  /** For a command that adds data. Creates the data folder if needed. */
  void withData(Consumer<Admin> work) {
    withData(databaseUrl() == null ? openFolder() : unopenedFolder(), work);
  }

  private void withData(DataFolder folder, Consumer<Admin> work) {
    try (var database = Database.open(folder, databaseUrl());
        var audit = new Audit(database, clock)) {
      work.accept(
          new Admin(
              folder,
              database,
              AccessStores.in(database, clock),
              audit,
              LastAddress.read(database),
              new RunningRelays(database, folder).any()));
    }
  }

  void print(Object asJson, String asText) {
    out.println(json ? Wire.encode(asJson) : asText.stripTrailing());
    out.flush();
  }

  /** As for any object, without the time that an {@code ObjectMapper} takes to load. */
  void printTree(JsonNode asJson, String asText) {
    out.println(json ? JsonText.of(asJson) : asText.stripTrailing());
    out.flush();
  }

  /** For output that is JSON with or without the flag. */
  void printRaw(StreamedOutput text) {
    try {
      text.writeTo(out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    out.flush();
  }

  void printTable(List<? extends Map<String, ?>> rows, String ifEmpty) {
    print(rows, rows.isEmpty() ? ifEmpty : Table.of(rows));
  }

  void warn(String message) {
    err.println("baton: " + message);
    err.flush();
  }

  /** Asks on the terminal. Without an answer, as in a script, it is no. */
  boolean confirm(String question) {
    err.print(question + " [y/N] ");
    err.flush();
    var input = new Scanner(System.in, UTF_8);
    return input.hasNextLine() && input.nextLine().strip().matches("(?i)y|yes");
  }

  void printFailure(Failure failure) {
    warn(failure.message());
    if (json) {
      print(Map.of("error", failure), "");
    }
  }

  /** Looks for --json in {@code args} itself, since parsing may have failed before that flag. */
  void printUsageErrorIfJson(String message, String... args) {
    if (Stream.of(args).takeWhile(word -> !word.equals("--")).anyMatch("--json"::equals)) {
      out.println(Wire.encode(Map.of("error", FailureException.invalid(message).failure())));
      out.flush();
    }
  }
}
