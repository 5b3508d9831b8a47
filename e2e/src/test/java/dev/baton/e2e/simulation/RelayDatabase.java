package dev.baton.e2e.simulation;

import dev.baton.e2e.harness.Unchecked;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.ArrayList;
import java.util.List;

/** Direct access to a running relay's database, as an admin command has. */
public final class RelayDatabase implements AutoCloseable {
  private final Connection connection;
  private final boolean isSqlite;

  public RelayDatabase(String jdbcUrl) {
    connection = Unchecked.get(() -> DriverManager.getConnection(jdbcUrl));
    isSqlite = jdbcUrl.startsWith("jdbc:sqlite:");
  }

  public boolean isSqlite() {
    return isSqlite;
  }

  public void update(String sql, Object... values) {
    Unchecked.run(
        () -> {
          try (var statement = connection.prepareStatement(sql)) {
            for (var i = 0; i < values.length; i++) {
              statement.setObject(i + 1, values[i]);
            }
            statement.execute();
          }
        });
  }

  /** The first column of each row. */
  public List<String> texts(String sql) {
    return Unchecked.get(
        () -> {
          try (var statement = connection.createStatement();
              var rows = statement.executeQuery(sql)) {
            var texts = new ArrayList<String>();
            while (rows.next()) {
              texts.add(rows.getString(1));
            }
            return texts;
          }
        });
  }

  public long number(String sql) {
    return Long.parseLong(texts(sql).get(0));
  }

  @Override
  public void close() {
    Unchecked.run(connection::close);
  }
}
