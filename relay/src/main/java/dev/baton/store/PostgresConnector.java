package dev.baton.store;

import com.google.common.base.Throwables;
import java.io.EOFException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Properties;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.JdbiException;
import org.postgresql.Driver;

/** Opens connections to PostgreSQL with the settings that the stores rely on. */
record PostgresConnector(DatabaseUrl url) {
  private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(4);

  /** This includes loading the driver and hashing the password, which a busy machine is slow at. */
  private static final Duration LOGIN_TIMEOUT = Duration.ofSeconds(20);

  /** Ends the transaction of a relay that was paused or cut off, and so releases its locks. */
  private static final String SHORT_WORK_OPTIONS =
      "-c idle_in_transaction_session_timeout=3s -c lock_timeout=10s";

  /** For a connection whose transactions are short. */
  Properties propertiesForShortWork() {
    Properties properties = properties();
    properties.merge("options", SHORT_WORK_OPTIONS, (given, own) -> own + " " + given);
    properties.putIfAbsent("socketTimeout", "60");
    // When a newer relay adds a column, a prepared "SELECT *" fails once. With a savepoint, the
    // driver can prepare it again inside a transaction too.
    properties.put("autosave", "conservative");
    properties.put("cleanupSavepoints", "true");
    return properties;
  }

  private Properties properties() {
    var properties = new Properties();
    properties.put("ApplicationName", "baton");
    properties.put("loginTimeout", Long.toString(LOGIN_TIMEOUT.toSeconds()));
    properties.put("connectTimeout", Long.toString(CONNECT_TIMEOUT.toSeconds()));
    properties.put("tcpKeepAlive", "true");
    // Of several hosts, a standby is skipped.
    properties.put("targetServerType", "primary");
    properties.put("reWriteBatchedInserts", "true");
    properties.putAll(url.properties());
    // A parameter takes its column's type, so that a name is compared without regard to case.
    properties.put("stringtype", "unspecified");
    // The detail of an error quotes values.
    properties.put("logServerErrorDetail", "false");
    return properties;
  }

  String jdbcUrl() {
    return "jdbc:" + url;
  }

  /** A connection outside the pool, with no limit on how long its work takes. */
  Connection connect() throws SQLException {
    Connection connection = new Driver().connect(jdbcUrl(), properties());
    if (connection == null) {
      throw new SQLException("The driver does not accept this URL.");
    }
    return connection;
  }

  Handle openHandle() {
    try {
      Connection connection = connect();
      return JdbiSetup.create(() -> connection, Dialect.POSTGRESQL).open();
    } catch (SQLException | JdbiException e) {
      throw cannotOpen(e);
    }
  }

  /** Closes the handle's connection at once, which rolls back its transaction. */
  static void disconnect(Handle handle) {
    try {
      handle.getConnection().abort(Runnable::run);
    } catch (SQLException alreadyClosed) {
      // There is nothing left to release.
    }
  }

  /** The driver's and the server's messages for a failed connection never quote the password. */
  StoreException cannotOpen(Exception cause) {
    Throwable root = Throwables.getRootCause(cause);
    String why = cause.getMessage();
    if (root instanceof UnknownHostException) {
      why = "Its host's name is unknown.";
    } else if (root instanceof SocketTimeoutException || root instanceof EOFException) {
      why = "No PostgreSQL answers there.";
    }
    return new StoreException(
        "Cannot open the database %s (--database). %s".formatted(url, why), null);
  }
}
