package dev.baton.store;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.function.Supplier;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.JdbiException;

/** Replaces all rows of a PostgreSQL database with those of a SQLite file, in one transaction. */
public final class PostgresReplacement {
  private static final String UNIQUE_VIOLATION = "23505";

  private PostgresReplacement() {}

  /**
   * Creates the tables first if needed.
   *
   * @param source a file with the latest schema
   * @param before runs while the old rows can be read but no longer changed, and may refuse
   */
  public static <T> T replace(DatabaseUrl url, Path source, Supplier<T> before) {
    new PostgresDatabase(url).close();
    Handle postgres = new PostgresConnector(url).openHandle();
    try (var file = new DatabaseFile(source)) {
      var copy = new TableCopy(file.handle, postgres);
      postgres.begin().execute("SET LOCAL lock_timeout = '10s'");
      postgres.execute("LOCK " + String.join(", ", copy.tables) + " IN EXCLUSIVE MODE");
      T result = before.get();
      copy.toPostgres();
      postgres.commit();
      return result;
    } catch (SQLException | JdbiException thrown) {
      Exception e = JdbiSetup.withoutValues(thrown);
      throw StoreException.because("Cannot restore into " + url + hintFor(e), e);
    } finally {
      PostgresConnector.disconnect(postgres);
    }
  }

  /** SQLite has enforced the same constraints, but it ignores the case only of ASCII letters. */
  private static String hintFor(Exception failure) {
    return failure instanceof SQLException sql && UNIQUE_VIOLATION.equals(sql.getSQLState())
        ? ". Nothing was changed. Two names differ only in case, such as Émile and émile, which PostgreSQL treats as one name"
        : "";
  }
}
