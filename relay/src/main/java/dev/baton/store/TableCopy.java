package dev.baton.store;

import static java.util.Collections.nCopies;

import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jdbi.v3.core.Handle;

/**
 * Copies all rows between a SQLite file and a PostgreSQL database of the same schema version. It
 * reads the tables and their columns from the schemas, so a migration needs no change here.
 */
final class TableCopy {
  /** Their rows matter only to running relays, and include those relays' secrets. */
  private static final List<String> LIVE_TABLES = List.of("access_change", "lease", "relay");

  private static final int ROWS_PER_BATCH = 200;

  private record Column(String name, String type) {}

  /** Each table comes after those that it refers to. */
  final Set<String> tables = new LinkedHashSet<>();

  private final Handle sqlite;
  private final Handle postgres;

  TableCopy(Handle sqlite, Handle postgres) {
    this.sqlite = sqlite;
    this.postgres = postgres;
    sqlite
        .select("SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'")
        .mapTo(String.class)
        .list()
        .forEach(this::addAfterParents);
  }

  private void addAfterParents(String table) {
    sqlite
        .select(
            "SELECT \"table\" FROM pragma_foreign_key_list(?) WHERE \"table\" != ?", table, table)
        .mapTo(String.class)
        .list()
        .forEach(this::addAfterParents);
    tables.add(table);
  }

  /** PostgreSQL's connection must be in a transaction, or the driver reads each table whole. */
  void toSqlite() throws SQLException {
    // A browser refers to its relay, which is left out.
    sqlite.execute("PRAGMA foreign_keys = OFF");
    sqlite.begin();
    tables.forEach(table -> sqlite.execute("DELETE FROM " + table));
    copyRows(postgres, sqlite);
    sqlite.execute("UPDATE browser SET relay = NULL");
    sqlite.commit();
  }

  /** PostgreSQL's connection must be in a transaction, which the caller commits. */
  void toPostgres() throws SQLException {
    postgres.execute("TRUNCATE " + String.join(", ", tables));
    postgres.execute("SET CONSTRAINTS ALL IMMEDIATE");
    copyRows(sqlite, postgres);
    tables.forEach(this::advanceSequences);
  }

  private void copyRows(Handle from, Handle to) throws SQLException {
    for (String table : tables) {
      if (!LIVE_TABLES.contains(table)) {
        copyRows(table, from, to);
      }
    }
    // The triggers have reported each copied row as a change.
    to.execute("DELETE FROM access_change");
  }

  private void copyRows(String table, Handle from, Handle to) throws SQLException {
    List<Column> columns = columnsOf(table);
    String names = String.join(", ", columns.stream().map(Column::name).toList());
    String values = String.join(", ", nCopies(columns.size(), "?"));
    try (Statement select = from.getConnection().createStatement();
        PreparedStatement insert =
            to.getConnection()
                .prepareStatement(
                    "INSERT INTO %s (%s) VALUES (%s)".formatted(table, names, values))) {
      select.setFetchSize(ROWS_PER_BATCH);
      try (ResultSet row = select.executeQuery("SELECT " + names + " FROM " + table)) {
        for (long count = 1; row.next(); count++) {
          for (int i = 1; i <= columns.size(); i++) {
            insert.setObject(i, row.getObject(i) == null ? null : read(row, i, columns.get(i - 1)));
          }
          insert.addBatch();
          if (count % ROWS_PER_BATCH == 0) {
            insert.executeBatch();
          }
        }
      }
      insert.executeBatch();
    }
  }

  /** PostgreSQL's list is the one with the exact types, and with {@code rowid} where it matters. */
  private List<Column> columnsOf(String table) {
    return postgres
        .select(
            """
            SELECT quote_ident(column_name) AS name, udt_name AS type FROM information_schema.columns
            WHERE table_schema = current_schema() AND table_name = ?
            """,
            table)
        .mapTo(Column.class)
        .list();
  }

  private static Object read(ResultSet row, int position, Column column) throws SQLException {
    return switch (column.type) {
      case "bool" -> row.getBoolean(position);
      case "int8" -> row.getLong(position);
      case "text", "citext" -> JdbiSetup.withoutNul(row.getString(position));
      default -> row.getObject(position);
    };
  }

  /** A sequence never goes back: a rollback would not undo that, and relays' numbers are fences. */
  private void advanceSequences(String table) {
    postgres
        .select(
            """
            SELECT format('SELECT setval(%2$L, max(%1$I)) FROM %3$I HAVING max(%1$I) >= (SELECT last_value FROM %2$s)',
              column_name, pg_get_serial_sequence(table_name, column_name), table_name)
            FROM information_schema.columns
            WHERE table_schema = current_schema() AND table_name = ? AND is_identity = 'YES'
            """,
            table)
        .mapTo(String.class)
        .list()
        .forEach(postgres::execute);
  }
}
