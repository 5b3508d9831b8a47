package dev.baton.store;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Enums;
import com.google.common.base.Splitter;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.PGNotification;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps one connection that listens for signals. It also shows whether the database is there, so
 * that no request has to wait to find out.
 */
final class PostgresWatcher {
  static final String CHANNEL = "baton";

  private static final Logger LOG = LoggerFactory.getLogger(PostgresWatcher.class);
  private static final int PING_INTERVAL_MS = 1000;
  private static final int PING_TIMEOUT_S = 3;
  private static final Duration RETRY_DELAY = Duration.ofMillis(200);

  private final PostgresConnector connector;
  private final Runnable onLost;

  /** Marks this process's own signals, which it skips. */
  private final String sender = Long.toHexString(ThreadLocalRandom.current().nextLong());

  private final ScheduledExecutorService listeners =
      Executors.newSingleThreadScheduledExecutor(
          new ThreadFactoryBuilder().setDaemon(true).setNameFormat("signals").build());

  private final AtomicBoolean catchUpScheduled = new AtomicBoolean();
  private volatile @Nullable Connection connection;
  private volatile boolean away;
  private volatile boolean stopped;

  PostgresWatcher(PostgresConnector connector, Runnable onLost) {
    this.connector = connector;
    this.onLost = onLost;
  }

  boolean isAway() {
    return away;
  }

  String payloadOf(Signal signal, String key) {
    return signal + " " + sender + " " + key;
  }

  /** Returns once it listens. */
  void start(Signals signals) {
    try {
      listen();
    } catch (SQLException e) {
      throw connector.cannotOpen(e);
    }
    var thread = new Thread(() -> watch(signals), "database watcher");
    thread.setDaemon(true);
    thread.start();
  }

  private void listen() throws SQLException {
    Connection opened = connector.connect();
    connection = opened;
    opened.setNetworkTimeout(Runnable::run, PING_TIMEOUT_S * 1000);
    try (Statement sql = opened.createStatement()) {
      sql.execute("LISTEN " + CHANNEL);
    }
  }

  private void watch(Signals signals) {
    while (!stopped) {
      try {
        if (away) {
          listen();
          away = false;
          scheduleCatchUp(signals, Duration.ZERO);
        }
        receive(requireNonNull(connection), signals);
      } catch (SQLException | RejectedExecutionException e) {
        disconnect();
        if (!away && !stopped) {
          away = true;
          onLost.run();
        } else {
          Uninterruptibles.sleepUninterruptibly(RETRY_DELAY);
        }
      }
    }
    disconnect();
  }

  private void receive(Connection listening, Signals signals) throws SQLException {
    PGNotification[] received =
        listening.unwrap(PGConnection.class).getNotifications(PING_INTERVAL_MS);
    if (received.length == 0 && !listening.isValid(PING_TIMEOUT_S)) {
      throw new SQLException("No answer");
    }
    for (PGNotification notification : received) {
      List<String> words = Splitter.on(' ').limit(3).splitToList(notification.getParameter());
      // A newer relay may send a signal that this one does not know.
      Signal signal = Enums.getIfPresent(Signal.class, words.get(0)).orNull();
      // A trigger's signal has neither a sender nor a key.
      boolean isOwn = words.size() > 1 && words.get(1).equals(sender);
      String key = words.size() > 2 ? words.get(2) : "";
      if (signal != null && !isOwn) {
        listeners.execute(() -> runOrCatchUp(signals, () -> signals.deliver(signal, key)));
      }
    }
  }

  /** A signal whose listener failed is as good as lost. */
  private void runOrCatchUp(Signals signals, Runnable work) {
    try {
      work.run();
    } catch (RuntimeException e) {
      if (!stopped && !(e instanceof StoreException)) {
        LOG.error("A listener failed", e);
      } else if (!stopped && !away) {
        scheduleCatchUp(signals, RETRY_DELAY);
      }
    }
  }

  private void scheduleCatchUp(Signals signals, Duration delay) {
    if (!catchUpScheduled.getAndSet(true)) {
      Runnable catchUp =
          () -> {
            catchUpScheduled.set(false);
            runOrCatchUp(signals, signals::catchUp);
          };
      var unused = listeners.schedule(catchUp, delay.toMillis(), TimeUnit.MILLISECONDS);
    }
  }

  private void disconnect() {
    Connection open = connection;
    try {
      if (open != null) {
        open.abort(Runnable::run);
      }
    } catch (SQLException alreadyClosed) {
      // There is nothing left to release.
    }
  }

  void stop() {
    stopped = true;
    listeners.shutdownNow();
    disconnect();
  }
}
