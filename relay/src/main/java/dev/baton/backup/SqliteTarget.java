package dev.baton.backup;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import com.google.common.collect.Iterables;
import dev.baton.store.DataFolder;
import dev.baton.store.DatabaseFile;
import dev.baton.store.DatabaseReader;
import dev.baton.store.StoreException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;
import java.util.Optional;
import java.util.function.Function;

/** The data folder's own database, which a restore replaces by moving files. */
public record SqliteTarget(DataFolder folder) implements RestoreTarget {
  @Override
  public String name() {
    return folder.path().toString();
  }

  @Override
  public DataFolder open() {
    return DataFolder.open(folder.path());
  }

  @Override
  public boolean hasData() {
    return folder.hasDatabase();
  }

  @Override
  public <T> Optional<T> read(Function<DatabaseReader, T> read) {
    if (!hasData()) {
      return Optional.empty();
    }
    try (var current = new DatabaseFile(folder.database())) {
      return current.schema() < 1 ? Optional.empty() : Optional.of(read.apply(current));
    } catch (StoreException damagedOrNewer) {
      return Optional.empty();
    }
  }

  @Override
  public boolean replaceWith(Path prepared, Path previous) throws IOException {
    matchDatabaseOwner(prepared);
    boolean hadData = hasData();
    if (hadData) {
      moveDatabaseTo(previous);
    }
    for (Path leftover : Iterables.skip(folder.databaseFiles(), 1)) {
      Files.deleteIfExists(leftover);
    }
    Files.move(prepared, folder.database(), ATOMIC_MOVE);
    return hadData;
  }

  /** Root may be restoring for the user that the service runs as. */
  private void matchDatabaseOwner(Path file) throws IOException {
    UserPrincipal owner = Files.getOwner(folder.database());
    if (!owner.equals(Files.getOwner(file))) {
      Files.setOwner(file, owner);
    }
  }

  private void moveDatabaseTo(Path target) throws IOException {
    for (String suffix : PreparedRestore.FILE_SUFFIXES) {
      Path part = Path.of(folder.database() + suffix);
      if (Files.exists(part)) {
        Files.move(part, Path.of(target + suffix));
      }
    }
  }
}
