package dev.baton.doctor;

import dev.baton.store.DataFolder;
import dev.baton.store.DatabaseFile;
import dev.baton.store.DatabaseReader;
import dev.baton.store.DatabaseUrl;
import dev.baton.store.FilePermissions;
import dev.baton.store.StoreException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Checks the data folder, its free disk space, and the integrity of the database. */
record DataCheck(
    DataFolder folder,
    @Nullable DatabaseUrl url,
    UnaryOperator<String> command,
    UnaryOperator<String> shellQuote) {
  private static final String DATA = "data";
  private static final String DATABASE = "database";
  private static final long MIB = 1024 * 1024;
  private static final long LOW_SPACE_BYTES = 256 * MIB;

  record Result(List<Finding> findings, StoredState stored, boolean readable) {}

  Result run(Instant now, BooleanSupplier isRunning) {
    if (url != null) {
      return checkPostgres(now);
    }
    if (folder.belongsToPostgres()) {
      return unreadable(
          "The relay of " + folder.path() + " keeps its data in PostgreSQL.",
          "Give --database, or set BATON_DATABASE.");
    }
    return checkSqlite(now, isRunning.getAsBoolean());
  }

  private Result checkPostgres(Instant now) {
    try (var database = DatabaseReader.open(folder, url)) {
      int schema = database.schema();
      String state = schema == 0 ? "and has no tables yet. serve makes them." : describe(schema);
      return new Result(
          List.of(checkFolder(), Finding.ok(DATABASE, url + " answers, " + state)),
          schema == 0 ? StoredState.NONE : DoctorStore.read(database, now),
          true);
    } catch (StoreException e) {
      return unreadable(
          String.valueOf(e.getMessage()),
          "Check the URL, and that the server runs and lets this user in.");
    }
  }

  private Result unreadable(String detail, String fix) {
    return new Result(
        List.of(checkFolder(), Finding.fail(DATABASE, detail, fix)), StoredState.NONE, false);
  }

  private static String describe(int schema) {
    return "at schema "
        + schema
        + (schema < DatabaseFile.LATEST ? ", which the next start upgrades." : ".");
  }

  private Result checkSqlite(Instant now, boolean running) {
    var findings = new ArrayList<>(List.of(checkFolder()));
    if (!folder.hasDatabase()) {
      if (folder.hasEmptiedDatabase()) {
        findings.add(
            Finding.fail(
                DATABASE,
                folder.database() + " is empty, so serve refuses to start.",
                "To start with no data, delete it. Or else run: " + command.apply("restore FILE")));
      } else if (folder.hasLostDatabase()) {
        findings.add(
            Finding.fail(
                DATABASE,
                folder.database()
                    + " is gone, so "
                    + (running
                        ? "what the running relay stores will be lost."
                        : "serve would start with no data."),
                "Move it back, or else "
                    + (running ? "stop the relay and " : "")
                    + "run: "
                    + command.apply("restore FILE")));
      }
      return new Result(
          findings,
          StoredState.NONE,
          findings.stream().noneMatch(each -> each.status() == Finding.Status.FAIL));
    }
    try (var database = new DatabaseFile(folder.database())) {
      int schema = database.schema();
      database.checkIntegrity();
      StoredState stored = schema == 0 ? StoredState.NONE : DoctorStore.read(database, now);
      findings.add(Finding.ok(DATABASE, "Whole, " + describe(schema)));
      return new Result(findings, stored, true);
    } catch (StoreException e) {
      findings.add(explainFailure(e));
      return new Result(findings, StoredState.NONE, false);
    }
  }

  private Finding explainFailure(StoreException failure) {
    return StoreException.Fault.findIn(failure)
        .map(
            fault ->
                fault == StoreException.Fault.DAMAGED
                    ? Finding.fail(
                        DATABASE,
                        folder.database() + " is damaged.",
                        "Stop the relay, and run: " + command.apply("restore FILE --force"))
                    : Finding.fail(DATABASE, folder.database() + " cannot be read.", fault.message))
        .orElseGet(
            () ->
                Finding.fail(
                    DATABASE,
                    String.valueOf(failure.getMessage()),
                    "Use the Baton that wrote it, or restore a backup that this one made."));
  }

  private Finding checkFolder() {
    Path path = folder.path();
    if (Files.notExists(path)) {
      return Finding.warn(
          DATA,
          path + " does not exist yet.",
          "serve makes it. If you meant another, give --data.");
    }
    if (!Files.isDirectory(path) || !Files.isWritable(path) || !Files.isExecutable(path)) {
      return Finding.fail(
          DATA,
          path + " is not a folder that this user may write to.",
          "Run this as the relay's own user, or give another folder with --data.");
    }
    long free = path.toFile().getUsableSpace();
    if (free < LOW_SPACE_BYTES) {
      return new Finding(
          DATA,
          free < MIB ? Finding.Status.FAIL : Finding.Status.WARN,
          "The disk of %s is %s: %d MiB are free."
              .formatted(path, free < MIB ? "full" : "nearly full", free / MIB),
          "Free some space, or shorten --audit-retention and --file-retention.");
    }
    try {
      return checkPermissions(free);
    } catch (IOException e) {
      return Finding.fail(DATA, path + " cannot be read.", "Run this as the relay's own user.");
    }
  }

  /** The folder's own permissions are checked only if it holds nothing but Baton's data. */
  private Finding checkPermissions(long free) throws IOException {
    boolean isOwn = folder.holdsOnlyOwnFiles();
    var entries = new ArrayList<>(folder.databaseFiles());
    entries.add(folder.files());
    if (isOwn) {
      entries.add(folder.path());
    }
    var open = new ArrayList<String>();
    for (Path entry : entries) {
      if (FilePermissions.isOpenToOthers(entry)) {
        open.add(shellQuote.apply(entry.toString()));
      }
    }
    String what = (isOwn ? "" : "Baton's data in ") + folder.path();
    return open.isEmpty()
        ? Finding.ok(DATA, "%s is private, with %,d MiB free.".formatted(what, free / MIB))
        : Finding.warn(
            DATA, what + " is open to other users.", "Run: chmod go-rwx " + String.join(" ", open));
  }
}
