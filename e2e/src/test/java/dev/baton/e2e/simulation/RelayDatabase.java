package dev.baton.e2e.simulation;

import dev.baton.e2e.harness.Unchecked;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.ArrayList;
import java.util.List;

/** Direct access to a running relay's SQLite file, as an admin command has. */
public final class RelayDatabase implements AutoCloseable {
  private final Connection connection;

  public RelayDatabase(Path data) {
    var url = "jdbc:sqlite:" + data.resolve("baton.db") + "?busy_timeout=30000";
    connection = Unchecked.get(() -> DriverManager.getConnection(url));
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
