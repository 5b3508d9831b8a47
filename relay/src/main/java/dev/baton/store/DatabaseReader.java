package dev.baton.store;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Function;
import org.jdbi.v3.core.statement.Query;
import org.jspecify.annotations.Nullable;

/** Reads a database of any schema version without migrating it. */
public sealed interface DatabaseReader extends AutoCloseable permits DatabaseFile, PostgresReader {
  /** Opens the database at {@code url}, or without one the data folder's own. */
  static DatabaseReader open(DataFolder folder, @Nullable DatabaseUrl url) {
    return url == null ? new DatabaseFile(folder.database()) : new PostgresReader(url);
  }

  /** The number of the last migration applied, or 0. Throws if it is newer than this Baton's. */
  int schema();

  boolean hasTable(String table);

  /**
   * Fills an empty file with a SQLite copy of one moment, while others go on writing. The copy has
   * no record of running relays, which includes their secrets.
   */
  void copyTo(Path target) throws SQLException;

  <T> T query(String sql, Function<Query, T> read);

  /** The first column of each row. */
  default List<String> queryStrings(String sql) {
    return query(sql, query -> query.mapTo(String.class).list());
  }

  @Override
  void close();
}
