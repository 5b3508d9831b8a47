package dev.baton.backup;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Iterables;
import dev.baton.audit.Actor;
import dev.baton.audit.Audit;
import dev.baton.audit.AuditEvent;
import dev.baton.failure.FailureException;
import dev.baton.store.DataFolder;
import dev.baton.store.DatabaseFile;
import dev.baton.store.RelayLock;
import dev.baton.store.SqliteDatabase;
import dev.baton.store.StoreException;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A backup that has been checked and copied next to the database. Until {@link #replace}, the
 * database is unchanged. No relay can start meanwhile.
 */
public final class PreparedRestore implements AutoCloseable {
  private static final DateTimeFormatter TIMESTAMP =
      DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss").withZone(ZoneOffset.UTC);
  private static final List<String> FILE_SUFFIXES =
      Stream.concat(Stream.of(""), DataFolder.JOURNALS.stream()).toList();

  /** The file name that the relay gives to an upload or a download. */
  private static final Pattern STORED_FILE_NAME = Pattern.compile("f_[a-z2-7]{12}");

  public final @Nullable Instant madeAt;
  public final int cancelledHandoffs;
  public final List<Credential> credentials;

  private final DataFolder folder;
  private final Clock clock;
  private final Path preparedFile;
  private final RelayLock lock;

  public PreparedRestore(Path file, Path data, Clock clock) {
    var check = new BackupCheck(file);
    try {
      check.requireValidHeader();
    } catch (IOException e) {
      throw StoreException.because("Cannot read " + file, e);
    }
    this.clock = clock;
    folder = DataFolder.open(data);
    if (RelayLock.isHeld(folder)) {
      throw FailureException.invalid(
          "The relay is running on " + folder.path() + ". Stop it first. Nothing was changed.");
    }
    lock = RelayLock.acquire(folder);
    preparedFile = Path.of(folder.database() + ".restoring");
    try {
      copy(file);
      madeAt = check.requireIntact(preparedFile).orElse(null);
      cancelledHandoffs = endUnfinishedWork();
      try (var database = new DatabaseFile(preparedFile)) {
        credentials = CredentialStore.list(database, clock.instant());
      }
    } catch (IOException e) {
      close();
      throw StoreException.because("Cannot copy " + file + " into " + folder.path(), e);
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  /** A plain database can have its latest changes in a journal beside it. */
  private void copy(Path file) throws IOException {
    deletePreparedFiles();
    for (String suffix : BackupTrailer.isMarkedAsBackup(file) ? List.of("") : FILE_SUFFIXES) {
      if (Files.exists(Path.of(file + suffix))) {
        Path partial = Files.createTempFile(folder.path(), "baton.db.", ".partial");
        Path copy = Files.move(partial, Path.of(preparedFile + suffix));
        try (OutputStream out = Files.newOutputStream(copy)) {
          Files.copy(Path.of(file + suffix), out);
        }
      }
    }
  }

  private int endUnfinishedWork() {
    try (var database = new SqliteDatabase(preparedFile);
        var audit = new Audit(database, clock)) {
      RestoreStore.keepRevoked(
          database, readCurrent(CredentialStore::listRevokedDevices).orElse(List.of()));
      int cancelled = RestoreStore.endUnfinishedWork(database, audit, clock.millis());
      audit.record(
          AuditEvent.of(Actor.COMMAND_LINE, "restore")
              .withSubject(madeAt == null ? null : madeAt.toString()));
      return cancelled;
    }
  }

  public boolean wouldReplaceData() {
    return folder.hasDatabase();
  }

  /**
   * The credentials that the current database accepts. Empty if there is none, or it cannot be
   * read.
   */
  public Optional<List<Credential>> currentCredentials() {
    return readCurrent(current -> CredentialStore.list(current, clock.instant()));
  }

  private <T> Optional<T> readCurrent(Function<DatabaseFile, T> read) {
    if (!folder.hasDatabase()) {
      return Optional.empty();
    }
    try (var current = new DatabaseFile(folder.database())) {
      return current.schema() < 1 ? Optional.empty() : Optional.of(read.apply(current));
    } catch (StoreException damagedOrNewer) {
      return Optional.empty();
    }
  }

  /** Replaces the database, and returns the path that the previous one was moved to. */
  public Optional<Path> replace() {
    try {
      matchDatabaseOwner(preparedFile);
      Optional<Path> kept =
          folder.hasDatabase() ? Optional.of(moveCurrentDatabaseAside()) : Optional.empty();
      for (Path leftover : Iterables.skip(folder.databaseFiles(), 1)) {
        Files.deleteIfExists(leftover);
      }
      Files.move(preparedFile, folder.database(), ATOMIC_MOVE);
      deleteStoredFiles();
      return kept;
    } catch (IOException e) {
      throw StoreException.because("Cannot replace " + folder.database(), e);
    }
  }

  /** The restored database knows none of these files, so nothing else would remove them. */
  private void deleteStoredFiles() {
    for (File file : requireNonNullElse(folder.files().toFile().listFiles(), new File[0])) {
      if (STORED_FILE_NAME.matcher(file.getName()).matches()
          && Files.isRegularFile(file.toPath(), NOFOLLOW_LINKS)) {
        // The data is restored by now, and a file that stays only wastes space.
        boolean unused = file.delete();
      }
    }
  }

  /** Root may be restoring for the user that the service runs as. */
  private void matchDatabaseOwner(Path file) throws IOException {
    UserPrincipal owner = Files.getOwner(folder.database());
    if (!owner.equals(Files.getOwner(file))) {
      Files.setOwner(file, owner);
    }
  }

  private Path moveCurrentDatabaseAside() throws IOException {
    String name = folder.database() + ".before-" + TIMESTAMP.format(clock.instant());
    Path kept = Path.of(name);
    for (int n = 2; Files.exists(kept); n++) {
      kept = Path.of(name + "-" + n);
    }
    for (String suffix : FILE_SUFFIXES) {
      Path part = Path.of(folder.database() + suffix);
      if (Files.exists(part)) {
        Files.move(part, Path.of(kept + suffix));
      }
    }
    return kept;
  }

  private void deletePreparedFiles() throws IOException {
    for (String suffix : Iterables.concat(FILE_SUFFIXES, List.of("-shm"))) {
      Files.deleteIfExists(Path.of(preparedFile + suffix));
    }
  }

  @Override
  public void close() {
    try (lock) {
      deletePreparedFiles();
    } catch (IOException e) {
      throw StoreException.because("Cannot remove " + preparedFile, e);
    }
  }
}
