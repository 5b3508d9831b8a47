package dev.baton.store;

import dev.baton.store.StoreException.Fault;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.PreparedBatch;
import org.jdbi.v3.core.statement.Query;
import org.jdbi.v3.core.statement.Update;
import org.jspecify.annotations.Nullable;

/** Runs the stores' Jdbi statements, which are the same for SQLite and PostgreSQL. */
public abstract sealed class Database implements AutoCloseable
    permits SqliteDatabase, PostgresDatabase {
  /** The subject of the transactions that name none. */
  private static final String GENERAL = "general";

  /** Opens and migrates the database at {@code url}, or without one the data folder's own. */
  public static Database open(DataFolder folder, @Nullable DatabaseUrl url) {
    return url == null ? new SqliteDatabase(folder.database()) : new PostgresDatabase(url);
  }

  /**
   * Runs a query, which {@code read} binds and maps. A statement that writes and has a {@code
   * RETURNING} clause must be inside a {@link #transaction}.
   */
  public abstract <T> T query(String sql, Function<Query, T> read);

  /** Runs a query that may take long on a connection of its own, so that it delays no other. */
  public abstract <T> T slowQuery(String sql, Function<Query, T> read);

  static <T> T run(Handle handle, String sql, Function<Query, T> read) {
    try (Query query = handle.createQuery(sql)) {
      return read.apply(query);
    }
  }

  /** Returns how many rows changed. */
  public abstract int update(String sql, UnaryOperator<Update> bind);

  public int update(String sql) {
    return update(sql, UnaryOperator.identity());
  }

  /** Runs a statement once for each set of values that {@code fill} adds, in one transaction. */
  public abstract void batch(String sql, Consumer<PreparedBatch> fill);

  /**
   * Runs {@code work} in a transaction. Transactions on the same subject, such as a browser's id,
   * run one at a time in all processes, so what {@code work} reads about that subject stays true. A
   * nested call joins the outer transaction.
   */
  public abstract <T> T transactionOn(Object subject, Supplier<T> work);

  public void atomicallyOn(Object subject, Runnable work) {
    transactionOn(
        subject,
        () -> {
          work.run();
          return true;
        });
  }

  /** For rare changes, which all share one subject. */
  public <T> T transaction(Supplier<T> work) {
    return transactionOn(GENERAL, work);
  }

  public void atomically(Runnable work) {
    atomicallyOn(GENERAL, work);
  }

  /** Runs {@code listener} after the current transaction has committed and released its locks. */
  public abstract void afterCommit(Runnable listener);

  /** Whether several relays can use this database at once. */
  public abstract boolean isShared();

  /** Tells the other relays, once the current transaction has committed. */
  public abstract void signal(Signal signal, String key);

  /** Passes other processes' signals to {@code signals} from now on. */
  public abstract void watch(Signals signals);

  /** What is wrong with the database or its disk, as far as is known without a statement. */
  public abstract Optional<Fault> fault();

  /** Clears the fault if the database works again. */
  public abstract void recheckFault();

  public abstract long sizeInBytes();

  /** The space that deleted rows have freed, and that is filled before the data folder grows. */
  public abstract long reusableBytes();

  @Override
  public abstract void close();
}
