package dev.baton.store;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteOpenMode;

/** A database as it lies on the disk, of whatever version: looked at, and never migrated. */
public final class DatabaseFile implements AutoCloseable {
  /** The schema that this Baton writes. */
  public static final int LATEST = Migrations.LATEST;

  private final Path file;
  private final Connection connection;

  public DatabaseFile(Path file) {
    this.file = file;
    SQLiteConfig config = Database.config();
    config.resetOpenMode(SQLiteOpenMode.CREATE);
    try {
      connection = config.createConnection(Database.urlOf(file));
    } catch (SQLException e) {
      throw Database.cannotOpen(file, e);
    }
  }

  /** The number of the last migration that it has had. A newer one than ours is refused. */
  public int schema() {
    try (Statement sql = connection.createStatement()) {
      return Migrations.knownVersion(sql, file);
    } catch (SQLException e) {
      throw Database.cannotOpen(file, e);
    }
  }

  /** Reads every page and index, and fails if one is damaged. */
  public void requireWhole() {
    if (!texts("PRAGMA integrity_check(1)").equals(List.of("ok"))) {
      throw Database.damaged(file);
    }
  }

  public boolean has(String table) {
    return !texts("SELECT name FROM sqlite_schema WHERE type = 'table' AND name = ?", table)
        .isEmpty();
  }

  /** Writes a compact copy of one moment into an empty file, while others go on writing. */
  public void copyTo(Path target) throws SQLException {
    try (PreparedStatement copy = connection.prepareStatement("VACUUM INTO ?")) {
      copy.setString(1, target.toString());
      copy.execute();
    }
  }

  /** The first column of each row. */
  public List<String> texts(String sql, Object... values) {
    return list(sql, row -> row.getString(1), values);
  }

  public <T> List<T> list(String sql, Database.Row<T> row, Object... values) {
    try (PreparedStatement query = connection.prepareStatement(sql)) {
      for (int i = 0; i < values.length; i++) {
        query.setObject(i + 1, values[i]);
      }
      var all = new ArrayList<T>();
      try (ResultSet rows = query.executeQuery()) {
        while (rows.next()) {
          all.add(row.read(rows));
        }
      }
      return all;
    } catch (SQLException e) {
      throw Database.cannotOpen(file, e);
    }
  }

  @Override
  public void close() {
    try {
      connection.close();
    } catch (SQLException e) {
      throw StoreException.because("Cannot close the database " + file, e);
    }
  }
}
