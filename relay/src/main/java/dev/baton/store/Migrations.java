package dev.baton.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteException;

/** Brings the schema up to date. Script n leads to version n, kept in SQLite's user_version. */
final class Migrations {
  static final int LATEST = 13;

  private static final Duration MODE_CHANGE_TIMEOUT = Duration.ofSeconds(2);

  private Migrations() {}

  /** Writes nothing to a database that a newer Baton made. */
  static void apply(Connection connection, Path file) throws SQLException, IOException {
    try (Statement sql = connection.createStatement()) {
      int found = knownVersion(sql, file);
      // A restored copy has the latest schema but a rollback journal, where readers stall writers.
      useWriteAheadLog(sql);
      if (found < LATEST) {
        sql.execute("BEGIN IMMEDIATE");
        // Another process may have migrated while this one waited for the lock.
        for (int next = knownVersion(sql, file) + 1; next <= LATEST; next++) {
          sql.executeUpdate(
              Resources.toString(
                  Resources.getResource(Migrations.class, "migration-" + next + ".sql"), UTF_8));
          sql.execute("PRAGMA user_version = " + next);
        }
        sql.execute("COMMIT");
      }
    }
  }

  /** When two connections change the mode at once, SQLite refuses one without its usual wait. */
  private static void useWriteAheadLog(Statement sql) throws SQLException {
    long deadline = System.nanoTime() + MODE_CHANGE_TIMEOUT.toNanos();
    while (true) {
      try {
        sql.execute("PRAGMA journal_mode = WAL");
        return;
      } catch (SQLiteException e) {
        if (e.getResultCode() != SQLiteErrorCode.SQLITE_BUSY || deadline - System.nanoTime() < 0) {
          throw e;
        }
        Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(10));
      }
    }
  }

  static int knownVersion(Statement sql, Path file) throws SQLException {
    try (ResultSet row = sql.executeQuery("PRAGMA user_version")) {
      row.next();
      int found = row.getInt(1);
      if (found > LATEST) {
        throw new StoreException(
            "%s was written by a newer Baton (schema %d; this one knows %d). Update Baton."
                .formatted(file, found, LATEST),
            null);
      }
      return found;
    }
  }
}
