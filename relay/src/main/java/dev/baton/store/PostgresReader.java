package dev.baton.store;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.function.Function;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.JdbiException;
import org.jdbi.v3.core.statement.Query;

/** Reads a PostgreSQL database on one connection. */
final class PostgresReader implements DatabaseReader {
  private final PostgresConnector connector;
  private final Handle handle;

  PostgresReader(DatabaseUrl url) {
    connector = new PostgresConnector(url);
    handle = connector.openHandle();
  }

  @Override
  public int schema() {
    try (Statement sql = handle.getConnection().createStatement()) {
      return Migrations.knownVersion(sql, connector.url());
    } catch (SQLException e) {
      throw connector.cannotOpen(e);
    }
  }

  @Override
  public boolean hasTable(String table) {
    return query(
        "SELECT to_regclass(:table) IS NOT NULL",
        query -> query.bind("table", table).mapTo(boolean.class).one());
  }

  @Override
  public void copyTo(Path target) throws SQLException {
    try (Connection empty =
        SqliteDatabase.config().createConnection(SqliteDatabase.urlOf(target))) {
      Migrations.createSqlite(empty, schema());
    }
    try (var file = new DatabaseFile(target)) {
      var copy = new TableCopy(file.handle, handle);
      handle.begin().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY");
      // A restore's TRUNCATE would empty the tables for this snapshot too.
      handle.execute("LOCK " + String.join(", ", copy.tables) + " IN ACCESS SHARE MODE");
      copy.toSqlite();
      handle.commit();
    } catch (JdbiException e) {
      throw new SQLException(JdbiSetup.withoutValues(e));
    }
  }

  @Override
  public <T> T query(String sql, Function<Query, T> read) {
    try {
      return Database.run(handle, sql, read);
    } catch (JdbiException e) {
      throw connector.cannotOpen(JdbiSetup.withoutValues(e));
    }
  }

  @Override
  public void close() {
    PostgresConnector.disconnect(handle);
  }
}
