package dev.baton.backup;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Iterables;
import dev.baton.access.AccessStores;
import dev.baton.access.BrowserStore;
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
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A backup that has been checked and copied into the data folder. Until {@link #replace}, the
 * database is unchanged. No relay can start on that folder meanwhile.
 */
public final class PreparedRestore implements AutoCloseable {
  private static final DateTimeFormatter TIMESTAMP =
      DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss").withZone(ZoneOffset.UTC);
  static final List<String> FILE_SUFFIXES =
      Stream.concat(Stream.of(""), DataFolder.JOURNALS.stream()).toList();

  /** The file name that the relay gives to an upload or a download. */
  private static final Pattern STORED_FILE_NAME = Pattern.compile("f_[a-z2-7]{12}");

  public final @Nullable Instant madeAt;
  public final int cancelledHandoffs;
  public final List<Credential> credentials;

  private final RestoreTarget target;
  private final DataFolder folder;
  private final Clock clock;
  private final Path preparedFile;
  private final RelayLock lock;

  public PreparedRestore(Path file, RestoreTarget target, Clock clock) {
    var check = new BackupCheck(file);
    try {
      check.requireValidHeader();
    } catch (IOException e) {
      throw StoreException.because("Cannot read " + file, e);
    }
    this.clock = clock;
    this.target = target;
    folder = target.open();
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
          database, target.read(CredentialStore::listRevokedDevices).orElse(List.of()));
      int cancelled = RestoreStore.endUnfinishedWork(database, audit, clock.millis());
      if (target instanceof PostgresTarget) {
        // Otherwise a relay that starts earlier would make empty profiles for these.
        BrowserStore browsers = AccessStores.in(database, clock).browsers();
        browsers.listManagedWithoutFolder().stream()
            .filter(browser -> Files.exists(folder.browsers().resolve(browser.id().value())))
            .forEach(browser -> browsers.claimProfile(browser.id(), folder.id()));
      }
      audit.record(
          AuditEvent.of(Actor.COMMAND_LINE, "restore")
              .withSubject(madeAt == null ? null : madeAt.toString()));
      return cancelled;
    }
  }

  /**
   * The credentials that the current database accepts. Empty if there is none, or it cannot be
   * read.
   */
  public Optional<List<Credential>> currentCredentials() {
    return target.read(current -> CredentialStore.list(current, clock.instant()));
  }

  /** Replaces the database, and returns the file that has the previous data. */
  public Optional<Path> replace() {
    try {
      Path previous = freePathForPrevious();
      boolean hadData = target.replaceWith(preparedFile, previous);
      if (target instanceof SqliteTarget) {
        Files.deleteIfExists(folder.idFile());
      }
      deleteStoredFiles();
      return hadData ? Optional.of(previous) : Optional.empty();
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

  private Path freePathForPrevious() {
    String name = folder.database() + ".before-" + TIMESTAMP.format(clock.instant());
    Path kept = Path.of(name);
    for (int n = 2; Files.exists(kept); n++) {
      kept = Path.of(name + "-" + n);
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
