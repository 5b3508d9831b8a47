package dev.baton.store;

import static java.util.Objects.requireNonNullElse;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.pool.HikariPool.PoolInitializationException;
import dev.baton.store.StoreException.Fault;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import javax.sql.DataSource;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.JdbiException;
import org.jdbi.v3.core.statement.PreparedBatch;
import org.jdbi.v3.core.statement.Query;
import org.jdbi.v3.core.statement.Update;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteConnection;
import org.sqlite.SQLiteDataSource;
import org.sqlite.SQLiteOpenMode;

/**
 * Runs the stores' Jdbi statements on the SQLite file, which admin commands also write to from
 * other processes.
 *
 * <p>SQLite allows one writer at a time, so all writes share one connection under a lock. Reads use
 * a pool and never wait for a write. Every statement inside a transaction uses the writing
 * connection, and a read inside another read reuses that read's connection, so no thread that holds
 * a connection waits for the pool.
 */
public final class SqliteDatabase extends Database {
  private static final int BUSY_TIMEOUT_MS = 10_000;
  static final int MAX_READERS = 4;

  /** A larger file would take too long to check whenever it is opened. */
  private static final long MAX_CHECKED_BYTES = 32L * 1024 * 1024;

  private final Path file;
  private final Object fileKey;
  private final Jdbi unpooled;
  private final Handle writer;
  private final HikariDataSource pool;
  private final Jdbi readers;
  private final ReentrantLock writeLock = new ReentrantLock();
  private final List<Runnable> afterCommit = new ArrayList<>();
  private volatile @Nullable Fault fault;

  public SqliteDatabase(Path file) {
    this.file = file;
    if (DataFolder.isEmptied(file)) {
      throw new StoreException(
          file
              + " is empty. If it had data, run: baton restore FILE. To start with none, delete it.",
          null);
    }
    try (Connection first = config().createConnection(urlOf(file))) {
      requireUndamaged(first, file);
      Migrations.applyToSqlite(first, file);
      Files.deleteIfExists(DataFolder.newDatabaseMarkerOf(file));
      fileKey = keyOf(file);
      DataSource connections = new SameFileDataSource();
      unpooled = JdbiSetup.create(connections, Dialect.SQLITE);
      writer = unpooled.open();
      pool = createPool(connections);
      readers = JdbiSetup.create(pool, Dialect.SQLITE);
    } catch (SQLException | IOException | JdbiException | PoolInitializationException e) {
      throw cannotOpen(file, e);
    }
  }

  /** Connections are never retired, because none can be opened once the file has been moved. */
  private static HikariDataSource createPool(DataSource connections) {
    var config = new HikariConfig();
    config.setDataSource(connections);
    config.setMinimumIdle(1);
    config.setMaximumPoolSize(MAX_READERS);
    config.setIdleTimeout(0);
    config.setMaxLifetime(0);
    config.setKeepaliveTime(0);
    return new HikariDataSource(config);
  }

  /** Refuses to open a file that has replaced ours, which would delete our write-ahead log. */
  private final class SameFileDataSource extends SQLiteDataSource {
    SameFileDataSource() {
      super(configForExistingFile());
      setUrl(urlOf(file));
    }

    @Override
    public SQLiteConnection getConnection(String user, String password) throws SQLException {
      if (fault().equals(Optional.of(Fault.GONE))) {
        throw new StoreException(Fault.GONE.message, Fault.GONE, null);
      }
      return super.getConnection(user, password);
    }
  }

  private static void requireUndamaged(Connection connection, Path file)
      throws SQLException, IOException {
    try (Statement sql = connection.createStatement()) {
      // A newer schema may not even parse.
      Migrations.knownVersion(sql, file);
      if (Files.size(file) <= MAX_CHECKED_BYTES) {
        try (ResultSet result = sql.executeQuery("PRAGMA quick_check(1)")) {
          if (!result.next() || !result.getString(1).equals("ok")) {
            throw damaged(file);
          }
        }
      }
    }
  }

  static StoreException damaged(Path file) {
    return cannotOpen(file, new StoreException("", Fault.DAMAGED, null));
  }

  static StoreException cannotOpen(Path file, Exception cause) {
    return StoreException.because("Cannot open the database " + file, cause);
  }

  static String urlOf(Path file) {
    return "jdbc:sqlite:" + file.toUri();
  }

  static SQLiteConfig config() {
    var config = new SQLiteConfig();
    config.setBusyTimeout(BUSY_TIMEOUT_MS);
    config.enforceForeignKeys(true);
    config.setGetGeneratedKeys(false);
    // The browser drops an acknowledged event, so a commit must survive a power cut.
    config.setSynchronous(SQLiteConfig.SynchronousMode.FULL);
    return config;
  }

  static SQLiteConfig configForExistingFile() {
    SQLiteConfig config = config();
    config.resetOpenMode(SQLiteOpenMode.CREATE);
    return config;
  }

  @Override
  public <T> T query(String sql, Function<Query, T> read) {
    return translateErrors(
        () ->
            writeLock.isHeldByCurrentThread()
                ? run(writer, sql, read)
                : readers.withHandle(handle -> run(handle, sql, read)));
  }

  @Override
  public <T> T slowQuery(String sql, Function<Query, T> read) {
    return translateErrors(() -> unpooled.withHandle(handle -> run(handle, sql, read)));
  }

  @Override
  public int update(String sql, UnaryOperator<Update> bind) {
    writeLock.lock();
    try {
      return translateErrors(() -> bind.apply(writer.createUpdate(sql)).execute());
    } finally {
      writeLock.unlock();
    }
  }

  @Override
  public void batch(String sql, Consumer<PreparedBatch> fill) {
    transaction(
        () ->
            translateErrors(
                () -> {
                  try (PreparedBatch batch = writer.prepareBatch(sql)) {
                    fill.accept(batch);
                    return batch.execute();
                  }
                }));
  }

  @Override
  public <T> T transactionOn(Object subject, Supplier<T> work) {
    if (writeLock.isHeldByCurrentThread()) {
      return work.get();
    }
    T result;
    List<Runnable> listeners;
    writeLock.lock();
    try {
      result = commit(work);
      listeners = List.copyOf(afterCommit);
    } finally {
      afterCommit.clear();
      writeLock.unlock();
    }
    listeners.forEach(Runnable::run);
    return result;
  }

  @Override
  public void afterCommit(Runnable listener) {
    atomically(() -> afterCommit.add(listener));
  }

  /**
   * Jdbi's own transactions do not fit: in JDBC's commit, the SQLite driver at once begins the next
   * transaction, which can wait for another process and then fail although the work is stored.
   */
  private <T> T commit(Supplier<T> work) {
    update("BEGIN IMMEDIATE");
    try {
      T result = work.get();
      update("COMMIT");
      return result;
    } catch (RuntimeException | Error e) {
      try {
        writer.execute("ROLLBACK");
      } catch (JdbiException alreadyRolledBack) {
        e.addSuppressed(alreadyRolledBack);
      }
      throw e;
    }
  }

  /** Remembers a fault of the disk or the file, and throws it with a message for the operator. */
  private <T> T translateErrors(Supplier<T> statement) {
    try {
      return statement.get();
    } catch (JdbiException thrown) {
      Exception e = JdbiSetup.withoutValues(thrown);
      Fault found = Fault.findIn(e).orElseThrow(() -> new IllegalStateException(e));
      if (fault != Fault.DAMAGED) {
        fault = found;
      }
      throw new StoreException(found.message, e);
    }
  }

  @Override
  public long reusableBytes() {
    return query(
        "SELECT freelist_count * page_size FROM pragma_freelist_count, pragma_page_size",
        query -> query.mapTo(long.class).one());
  }

  @Override
  public Optional<Fault> fault() {
    try {
      if (!keyOf(file).equals(fileKey)) {
        return Optional.of(Fault.GONE);
      }
      return Files.size(file) == 0 ? Optional.of(Fault.DAMAGED) : Optional.ofNullable(fault);
    } catch (IOException e) {
      return Optional.of(e instanceof NoSuchFileException ? Fault.GONE : Fault.FAILING);
    }
  }

  /**
   * Identifies the file, to detect a replacement. Windows has no key, but cannot replace an open
   * file.
   */
  private static Object keyOf(Path file) throws IOException {
    return requireNonNullElse(Files.readAttributes(file, BasicFileAttributes.class).fileKey(), "");
  }

  /** Tries a write, and clears the fault if that works. A damaged file stays marked as damaged. */
  @Override
  public void recheckFault() {
    if (fault != null && fault != Fault.DAMAGED) {
      try {
        update("INSERT OR REPLACE INTO setting VALUES ('probe', hex(randomblob(32768)))");
        update("DELETE FROM setting WHERE name = 'probe'");
        fault = null;
      } catch (StoreException stillFailing) {
        // The fault is remembered.
      }
    }
  }

  @Override
  public long sizeInBytes() {
    return file.toFile().length();
  }

  @Override
  public boolean isShared() {
    return false;
  }

  /** Only one relay uses the file, so there is nobody to tell. */
  @Override
  public void signal(Signal signal, String key) {}

  @Override
  public void watch(Signals signals) {}

  @Override
  public void close() {
    writeLock.lock();
    try (writer) {
      pool.close();
    } catch (JdbiException e) {
      throw StoreException.because("Cannot close the database " + file, e);
    } finally {
      writeLock.unlock();
    }
  }
}
