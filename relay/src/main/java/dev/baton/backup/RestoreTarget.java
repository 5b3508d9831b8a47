package dev.baton.backup;

import dev.baton.store.DataFolder;
import dev.baton.store.DatabaseReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;

/** The database that a restore replaces. */
public sealed interface RestoreTarget permits SqliteTarget, PostgresTarget {
  /** The folder or the database, for a message. */
  String name();

  /** Creates the data folder if needed. Throws if a relay uses the database. */
  DataFolder open();

  boolean hasData();

  /** Empty if there is no data that can be read. */
  <T> Optional<T> read(Function<DatabaseReader, T> read);

  /** Returns whether there was data, which is then in {@code previous}. */
  boolean replaceWith(Path prepared, Path previous) throws IOException;
}
