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

/** Reads a SQLite file. */
public final class DatabaseFile implements DatabaseReader {
  /** The schema that this Baton writes. */
  public static final int LATEST = Migrations.LATEST;

  private final Path file;
  final Handle handle;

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

  @Override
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

  @Override
  public boolean hasTable(String table) {
    return query(
        "SELECT count(*) > 0 FROM sqlite_schema WHERE type = 'table' AND name = :table",
        query -> query.bind("table", table).mapTo(boolean.class).one());
  }

  @Override
  public void copyTo(Path target) throws SQLException {
    checkIntegrity();
    try (PreparedStatement copy = handle.getConnection().prepareStatement("VACUUM INTO ?")) {
      copy.setString(1, target.toString());
      copy.execute();
    }
    try (var copy = new DatabaseFile(target);
        Statement sql = copy.handle.getConnection().createStatement()) {
      sql.execute("PRAGMA secure_delete = ON");
      if (copy.hasTable("relay")) {
        sql.execute("DELETE FROM relay");
      }
    }
  }

  @Override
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
