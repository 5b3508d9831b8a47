package dev.baton.backup;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import dev.baton.failure.FailureException;
import dev.baton.store.DataFolder;
import dev.baton.store.DatabaseReader;
import dev.baton.store.DatabaseUrl;
import dev.baton.store.StoreException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A consistent copy of the database, in a SQLite file that only its owner can read. */
public record Backup(Path file, long bytes, int schema, Instant madeAt) {
  /**
   * Writes the backup atomically. The database is not migrated, so a new Baton can back up before
   * its first start.
   */
  public static Backup make(
      DataFolder folder, @Nullable DatabaseUrl url, Path target, boolean overwrite, Instant now) {
    if (url == null && !folder.hasDatabase()) {
      throw FailureException.invalid(
          "There is nothing to back up in " + folder.path() + ". Is --data right?");
    }
    Path file = target.toAbsolutePath().normalize();
    try (var source = DatabaseReader.open(folder, url)) {
      int schema = source.schema();
      if (url != null && schema == 0) {
        throw FailureException.invalid(
            "There is nothing to back up in " + url + ". Is --database right?");
      }
      requireUsableTarget(file, folder, overwrite);
      // A temporary file is private from the start.
      Path partial = Files.createTempFile(file.getParent(), ".baton-", ".partial");
      try {
        source.copyTo(partial);
        BackupTrailer.appendTo(partial, now);
        if (overwrite) {
          Files.move(partial, file, ATOMIC_MOVE);
        } else {
          Files.move(partial, file);
        }
      } finally {
        Files.deleteIfExists(partial);
      }
      return new Backup(file, Files.size(file), schema, now);
    } catch (IOException | SQLException e) {
      if (StoreException.Fault.findIn(e).orElse(null) == StoreException.Fault.FULL) {
        throw new StoreException("Cannot write " + file + ": its disk is full.", e);
      }
      throw StoreException.because("Cannot write " + file, e);
    }
  }

  private static void requireUsableTarget(Path file, DataFolder folder, boolean overwrite)
      throws IOException {
    Path parent = file.getParent();
    if (parent == null || Files.isDirectory(file)) {
      throw FailureException.invalid(
          file + " is a folder. Name a file, as in " + file.resolve("baton.backup") + ".");
    }
    if (folder.owns(file)) {
      throw FailureException.invalid(file + " is among the relay's own files. Name another file.");
    }
    if (!Files.isDirectory(parent)) {
      throw FailureException.invalid("There is no folder " + parent + ". Make it first.");
    }
    if (Files.exists(file) && !Files.isRegularFile(file)) {
      throw FailureException.invalid(file + " is a device or a pipe. Name a file.");
    }
    if (!overwrite && Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
      throw FailureException.invalid(
          file + " already exists. Name another file, or add --force to overwrite it.");
    }
  }
}
