package dev.baton.store;

import static java.util.Objects.requireNonNull;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import dev.baton.store.StoreException.Fault;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.JdbiException;
import org.jdbi.v3.core.statement.PreparedBatch;
import org.jdbi.v3.core.statement.Query;
import org.jdbi.v3.core.statement.Update;
import org.jspecify.annotations.Nullable;
import org.postgresql.Driver;

/**
 * A PostgreSQL database, which any number of relays and commands use at once. A transaction locks
 * its subject with an advisory lock. A statement inside a transaction or inside a read uses that
 * one's connection, so no thread that holds a connection waits for the pool.
 */
public final class PostgresDatabase extends Database {
  static final int MAX_CONNECTIONS = 10;

  private static final Duration POOL_TIMEOUT = Duration.ofSeconds(5);
  private static final int ROWS_PER_FETCH = 200;

  private record Transaction(Set<String> locked, List<Runnable> afterCommit) {}

  private final PostgresConnector connector;
  private final HikariDataSource pool;
  private final Jdbi pooled;
  private final Jdbi unpooled;
  private final PostgresWatcher watcher;
  private final Set<Handle> busyHandles = ConcurrentHashMap.newKeySet();

  @SuppressWarnings("ThreadLocalUsage") // Each database has transactions of its own.
  private final ThreadLocal<Transaction> current = new ThreadLocal<>();

  private volatile @Nullable Fault fault;

  public PostgresDatabase(DatabaseUrl url) {
    this(migrated(new PostgresConnector(url)));
  }

  /** For a command that must change nothing. Empty if the database has no tables yet. */
  public static Optional<Database> openWithoutMigrating(DatabaseUrl url) {
    try (var reader = new PostgresReader(url)) {
      return reader.schema() == 0
          ? Optional.empty()
          : Optional.of(new PostgresDatabase(new PostgresConnector(url)));
    }
  }

  private static PostgresConnector migrated(PostgresConnector connector) {
    try (Connection first = connector.connect()) {
      Migrations.applyToPostgres(first, connector.url());
      return connector;
    } catch (SQLException e) {
      throw connector.cannotOpen(e);
    }
  }

  private PostgresDatabase(PostgresConnector connector) {
    this.connector = connector;
    pool = createPool();
    pooled = JdbiSetup.create(pool, Dialect.POSTGRESQL);
    unpooled = JdbiSetup.create(connector::connect, Dialect.POSTGRESQL);
    watcher = new PostgresWatcher(connector, this::dropConnections);
  }

  private HikariDataSource createPool() {
    var config = new HikariConfig();
    config.setDriverClassName(Driver.class.getName());
    config.setJdbcUrl(connector.jdbcUrl());
    config.setDataSourceProperties(connector.propertiesForShortWork());
    config.setMinimumIdle(0);
    config.setMaximumPoolSize(MAX_CONNECTIONS);
    config.setConnectionTimeout(POOL_TIMEOUT.toMillis());
    config.setValidationTimeout(1000);
    config.setInitializationFailTimeout(-1);
    return new HikariDataSource(config);
  }

  /** Ends the statements that wait for a database that has stopped answering. */
  private void dropConnections() {
    pool.getHikariPoolMXBean().softEvictConnections();
    busyHandles.forEach(PostgresConnector::disconnect);
  }

  @Override
  public <T> T query(String sql, Function<Query, T> read) {
    return withHandle(handle -> run(handle, sql, read));
  }

  /** The driver reads a result piece by piece only in a transaction. */
  @Override
  public <T> T slowQuery(String sql, Function<Query, T> read) {
    return translateErrors(
        () ->
            unpooled.inTransaction(
                handle ->
                    run(handle, sql, query -> read.apply(query.setFetchSize(ROWS_PER_FETCH)))));
  }

  @Override
  public int update(String sql, UnaryOperator<Update> bind) {
    return withHandle(handle -> bind.apply(handle.createUpdate(sql)).execute());
  }

  @Override
  public void batch(String sql, Consumer<PreparedBatch> fill) {
    inTransaction(
        () ->
            withHandle(
                handle -> {
                  try (PreparedBatch batch = handle.prepareBatch(sql)) {
                    fill.accept(batch);
                    return batch.execute();
                  }
                }));
  }

  @Override
  public <T> T transactionOn(Object subject, Supplier<T> work) {
    return inTransaction(
        () -> {
          if (requireNonNull(current.get()).locked.add(subject.toString())) {
            query(
                "SELECT pg_advisory_xact_lock(hashtextextended(:subject, 0))",
                query -> query.bind("subject", subject.toString()).mapTo(String.class).list());
          }
          return work.get();
        });
  }

  private <T> T inTransaction(Supplier<T> work) {
    if (current.get() != null) {
      return work.get();
    }
    var transaction = new Transaction(new HashSet<>(), new ArrayList<>());
    current.set(transaction);
    T result;
    try {
      result = withHandle(handle -> handle.inTransaction(same -> work.get()));
    } finally {
      current.remove();
    }
    transaction.afterCommit.forEach(Runnable::run);
    return result;
  }

  @Override
  public void afterCommit(Runnable listener) {
    Transaction transaction = current.get();
    if (transaction == null) {
      listener.run();
    } else {
      transaction.afterCommit.add(listener);
    }
  }

  private <T> T withHandle(Function<Handle, T> work) {
    return translateErrors(
        () ->
            pooled.withHandle(
                handle -> {
                  boolean outermost = busyHandles.add(handle);
                  try {
                    return work.apply(handle);
                  } finally {
                    if (outermost) {
                      busyHandles.remove(handle);
                    }
                  }
                }));
  }

  /** Fails at once while the database is known to be away. */
  private <T> T translateErrors(Supplier<T> statement) {
    if (watcher.isAway()) {
      throw new StoreException(Fault.UNREACHABLE.message, Fault.UNREACHABLE, null);
    }
    try {
      return statement.get();
    } catch (JdbiException thrown) {
      Exception e = JdbiSetup.withoutValues(thrown);
      Fault found = Fault.findIn(e).orElseThrow(() -> new IllegalStateException(e));
      if (found == Fault.DATABASE_FULL) {
        fault = found;
      }
      throw new StoreException(found.message, found, e);
    }
  }

  @Override
  public boolean isShared() {
    return true;
  }

  @Override
  public void signal(Signal signal, String key) {
    query(
        "SELECT pg_notify(:channel, :payload)",
        query ->
            query
                .bind("channel", PostgresWatcher.CHANNEL)
                .bind("payload", watcher.payloadOf(signal, key))
                .mapTo(String.class)
                .list());
  }

  @Override
  public void watch(Signals signals) {
    watcher.start(signals);
  }

  @Override
  public Optional<Fault> fault() {
    return watcher.isAway() ? Optional.of(Fault.UNREACHABLE) : Optional.ofNullable(fault);
  }

  @Override
  public void recheckFault() {
    if (fault != null) {
      try {
        new SettingStore(this).put("probe", UUID.randomUUID().toString().repeat(1000));
        update("DELETE FROM setting WHERE name = 'probe'");
        fault = null;
      } catch (StoreException stillFailing) {
        // The fault is remembered.
      }
    }
  }

  @Override
  public long sizeInBytes() {
    return query(
        "SELECT pg_database_size(current_database())", query -> query.mapTo(long.class).one());
  }

  /** Its rows take no space in the data folder. */
  @Override
  public long reusableBytes() {
    return Long.MAX_VALUE;
  }

  @Override
  public void close() {
    watcher.stop();
    pool.close();
  }
}
