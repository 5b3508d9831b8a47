package dev.baton.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import com.google.common.io.Resources;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteException;

/**
 * Brings the schema up to date. Script n leads to version n on both databases, with the {@link
 * Dialect}'s words filled in. What only one database takes, such as its triggers, is in a second
 * script. SQLite keeps the version in its header, where released Batons look for it.
 */
final class Migrations {
  static final int LATEST = 14;

  private static final Duration MODE_CHANGE_TIMEOUT = Duration.ofSeconds(2);

  private Migrations() {}

  /** Writes nothing to a database that a newer Baton made. */
  static void applyToSqlite(Connection connection, Path file) throws SQLException {
    try (Statement sql = connection.createStatement()) {
      int found = knownVersion(sql, file);
      // A restored copy has the latest schema but a rollback journal, where readers stall writers.
      useWriteAheadLog(sql);
      if (found < LATEST) {
        sql.execute("BEGIN IMMEDIATE");
        // Another process may have migrated while this one waited for the lock.
        migrateSqlite(sql, knownVersion(sql, file), LATEST);
        sql.execute("COMMIT");
      }
    }
  }

  /** Fills an empty file with the schema of that version. */
  static void createSqlite(Connection connection, int version) throws SQLException {
    try (Statement sql = connection.createStatement()) {
      sql.execute("BEGIN");
      migrateSqlite(sql, 0, version);
      sql.execute("COMMIT");
    }
  }

  private static void migrateSqlite(Statement sql, int from, int to) throws SQLException {
    for (int next = from + 1; next <= to; next++) {
      sql.executeUpdate(scriptOf(next, Dialect.SQLITE));
      sql.execute("PRAGMA user_version = " + next);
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
      return requireKnown(row.getInt(1), file);
    }
  }

  /**
   * Migrates in one transaction, while older relays go on serving. So a migration may only add to
   * the schema, and what it adds needs a default.
   */
  static void applyToPostgres(Connection connection, DatabaseUrl url) throws SQLException {
    try (Statement sql = connection.createStatement()) {
      if (knownVersion(sql, url) == LATEST) {
        return;
      }
      connection.setAutoCommit(false);
      sql.execute("SELECT pg_advisory_xact_lock(hashtextextended('migration', 0))");
      // Another process may have migrated while this one waited for the lock.
      int found = knownVersion(sql, url);
      if (found == 0) {
        requireUnicode(sql);
        sql.execute(
            """
            CREATE EXTENSION IF NOT EXISTS citext;
            CREATE TABLE schema_version AS SELECT 0 AS version
            """);
      }
      for (int next = found + 1; next <= LATEST; next++) {
        sql.execute(scriptOf(next, Dialect.POSTGRESQL));
      }
      sql.execute("UPDATE schema_version SET version = " + LATEST);
      connection.commit();
    }
  }

  /** SQL_ASCII stores the bytes that it is sent, so it holds UTF-8 too. */
  private static void requireUnicode(Statement sql) throws SQLException {
    try (ResultSet row = sql.executeQuery("SHOW server_encoding")) {
      row.next();
      if (!row.getString(1).matches("UTF8|SQL_ASCII")) {
        throw new SQLException(
            "Its encoding is %s, which cannot hold all text. Create it with ENCODING 'UTF8'."
                .formatted(row.getString(1)));
      }
    }
  }

  /** 0 for a database without Baton's tables. */
  static int knownVersion(Statement sql, DatabaseUrl url) throws SQLException {
    try (ResultSet table =
        sql.executeQuery(
            "SELECT 1 FROM pg_tables WHERE schemaname = current_schema() AND tablename = 'schema_version'")) {
      if (!table.next()) {
        return 0;
      }
    }
    try (ResultSet row = sql.executeQuery("SELECT version FROM schema_version")) {
      row.next();
      return requireKnown(row.getInt(1), url);
    }
  }

  private static int requireKnown(int version, Object database) {
    if (version > LATEST) {
      throw new StoreException(
          "%s was written by a newer Baton (schema %d; this one knows %d). Update Baton."
              .formatted(database, version, LATEST),
          null);
    }
    return version;
  }

  private static String scriptOf(int version, Dialect dialect) {
    String name = "migration-" + version;
    URL own = Migrations.class.getResource(name + "." + Ascii.toLowerCase(dialect.name()) + ".sql");
    try {
      return dialect.render(
              Resources.toString(Resources.getResource(Migrations.class, name + ".sql"), UTF_8))
          + (own == null ? "" : Resources.toString(own, UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
