package dev.baton.backup;

import dev.baton.failure.FailureException;
import dev.baton.store.DataFolder;
import dev.baton.store.DatabaseReader;
import dev.baton.store.DatabaseUrl;
import dev.baton.store.PostgresReplacement;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Function;

/** A PostgreSQL database, whose rows a restore replaces. */
public record PostgresTarget(
    DataFolder folder, DatabaseUrl url, BooleanSupplier isAnyRelayRunning, Clock clock)
    implements RestoreTarget {
  @Override
  public String name() {
    return url.toString();
  }

  @Override
  public DataFolder open() {
    requireNoRelay();
    return DataFolder.openWithoutDatabase(folder.path());
  }

  private void requireNoRelay() {
    if (isAnyRelayRunning.getAsBoolean()) {
      throw FailureException.invalid(
          "A relay is running on " + url + ". Stop all its relays first. Nothing was changed.");
    }
  }

  @Override
  public boolean hasData() {
    return read(RestoreStore::hasData).orElse(false);
  }

  @Override
  public <T> Optional<T> read(Function<DatabaseReader, T> read) {
    try (var current = DatabaseReader.open(folder, url)) {
      return current.schema() < 1 ? Optional.empty() : Optional.of(read.apply(current));
    }
  }

  @Override
  public boolean replaceWith(Path prepared, Path previous) {
    return PostgresReplacement.replace(
        url,
        prepared,
        () -> {
          // A relay on another data folder may have started meanwhile.
          requireNoRelay();
          boolean hadData = hasData();
          if (hadData) {
            Backup.make(folder, url, previous, false, clock.instant());
          }
          return hadData;
        });
  }
}
