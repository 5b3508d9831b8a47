package dev.baton.store;

import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.function.Function;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.JdbiException;
import org.jdbi.v3.core.statement.Query;
import org.sqlite.SQLiteDataSource;

/** Reads a database file of any schema version without migrating it. */
public final class DatabaseFile implements AutoCloseable {
  /** The schema that this Baton writes. */
  public static final int LATEST = Migrations.LATEST;

  private final Path file;
  private final Handle handle;

  public DatabaseFile(Path file) {
    this.file = file;
    var connections = new SQLiteDataSource(SqliteDatabase.configForExistingFile());
    connections.setUrl(SqliteDatabase.urlOf(file));
    try {
      handle = JdbiSetup.create(connections, Dialect.SQLITE).open();
    } catch (JdbiException e) {
      throw SqliteDatabase.cannotOpen(file, e);
    }
  }

  /**
   * The number of the last migration applied to the file. Throws if it is newer than this Baton's.
   */
  public int schema() {
    try (Statement sql = handle.getConnection().createStatement()) {
      return Migrations.knownVersion(sql, file);
    } catch (SQLException e) {
      throw SqliteDatabase.cannotOpen(file, e);
    }
  }

  /** Reads every page and index, and fails if one is damaged. */
  public void checkIntegrity() {
    if (!queryStrings("PRAGMA integrity_check(1)").equals(List.of("ok"))) {
      throw SqliteDatabase.damaged(file);
    }
  }

  public boolean hasTable(String table) {
    return query(
        "SELECT count(*) > 0 FROM sqlite_schema WHERE type = 'table' AND name = :table",
        query -> query.bind("table", table).mapTo(boolean.class).one());
  }

  /** Writes a compact copy of one moment into an empty file, while others go on writing. */
  public void copyTo(Path target) throws SQLException {
    try (PreparedStatement copy = handle.getConnection().prepareStatement("VACUUM INTO ?")) {
      copy.setString(1, target.toString());
      copy.execute();
    }
  }

  /** The first column of each row. */
  public List<String> queryStrings(String sql) {
    return query(sql, query -> query.mapTo(String.class).list());
  }

  public <T> T query(String sql, Function<Query, T> read) {
    try {
      return Database.run(handle, sql, read);
    } catch (JdbiException e) {
      throw SqliteDatabase.cannotOpen(file, JdbiSetup.withoutValues(e));
    }
  }

  @Override
  public void close() {
    try {
      handle.close();
    } catch (JdbiException e) {
      throw StoreException.because("Cannot close the database " + file, e);
    }
  }
}
