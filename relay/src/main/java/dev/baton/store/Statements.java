package dev.baton.store;

import dev.baton.protocol.Id;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One connection, for one thread at a time. It keeps its statements prepared, since preparing one
 * takes several times as long as running it.
 */
final class Statements implements AutoCloseable {
  /** Only a backstop: SQL is written in the source, and values are bound. */
  private static final int MAX_KEPT = 500;

  private interface Use<T> {
    T of(PreparedStatement statement) throws SQLException;
  }

  private final Connection connection;
  private final Map<String, PreparedStatement> idle = new HashMap<>();

  Statements(Connection connection) {
    this.connection = connection;
  }

  synchronized <T> List<T> query(String sql, Database.Row<T> row, @Nullable Object... values)
      throws SQLException {
    return use(
        sql,
        values,
        statement -> {
          try (ResultSet result = statement.executeQuery()) {
            var rows = new ArrayList<T>();
            while (result.next()) {
              rows.add(row.read(result));
            }
            return rows;
          }
        });
  }

  /** Returns how many rows changed. */
  synchronized int update(String sql, @Nullable Object... values) throws SQLException {
    return use(sql, values, PreparedStatement::executeUpdate);
  }

  /** A statement is not idle while it runs, since reading a row may run the same SQL again. */
  private <T> T use(String sql, @Nullable Object[] values, Use<T> use) throws SQLException {
    PreparedStatement kept = idle.remove(sql);
    PreparedStatement statement = kept != null ? kept : connection.prepareStatement(sql);
    boolean keep = false;
    try {
      for (int i = 0; i < values.length; i++) {
        statement.setObject(i + 1, plain(values[i]));
      }
      T result = use.of(statement);
      statement.clearParameters();
      keep = idle.size() < MAX_KEPT && idle.putIfAbsent(sql, statement) == null;
      return result;
    } finally {
      if (!keep) {
        statement.close();
      }
    }
  }

  private static @Nullable Object plain(@Nullable Object value) {
    if (value instanceof Id id) {
      return id.value();
    }
    return value instanceof Enum<?> constant ? constant.name() : value;
  }

  @Override
  public synchronized void close() throws SQLException {
    idle.clear();
    connection.close();
  }
}
