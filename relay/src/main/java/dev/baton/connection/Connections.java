package dev.baton.connection;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.baton.access.AccessChanges;
import dev.baton.access.AccessStores;
import dev.baton.access.Browser;
import dev.baton.protocol.BrowserId;
import dev.baton.protocol.Command;
import dev.baton.protocol.FromExtension;
import dev.baton.protocol.FromRelay;
import dev.baton.store.Database;
import dev.baton.time.Scheduler;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The browsers that are connected to this relay, at most one connection each. */
public final class Connections implements CommandSender, AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Connections.class);

  /** How long calls wait for a browser after it disconnects or the relay starts. */
  private static final Duration RECONNECT_TIMEOUT = Duration.ofSeconds(4);

  private final Database database;
  private final AccessStores access;
  private final Scheduler scheduler;
  private final Map<BrowserId, Connection> live = new ConcurrentHashMap<>();
  private final Map<BrowserId, CompletableFuture<Boolean>> reconnects = new ConcurrentHashMap<>();
  private final List<Consumer<BrowserId>> onlineListeners = new CopyOnWriteArrayList<>();
  private final long startedAt;
  private volatile boolean stopping;

  public Connections(Database database, AccessStores access, Scheduler scheduler) {
    this.database = database;
    this.access = access;
    this.scheduler = scheduler;
    access.browsers().setAllOffline();
    access.changes().listen(this::refresh);
    this.startedAt = scheduler.now();
  }

  @Override
  public <R> CompletableFuture<R> call(BrowserId browserId, Caller caller, Command<R> command) {
    // The roster must arrive before a call that depends on it.
    access.changes().notifyPending();
    return awaitReconnect(browserId, caller)
        .thenCompose(
            reconnected -> {
              Connection connection = live.get(browserId);
              return connection == null
                  ? failedFuture(NoAnswerFailures.offline(access.browsers().get(browserId).name()))
                  : connection.call(caller, command);
            });
  }

  private CompletableFuture<Boolean> awaitReconnect(BrowserId id, Caller caller) {
    if (isOnline(id)) {
      return completedFuture(true);
    }
    long offlineSince =
        requireNonNullElse(access.browsers().get(id).offlineSince(), scheduler.now());
    long expectedBy = Math.max(offlineSince, startedAt) + RECONNECT_TIMEOUT.toMillis();
    if (stopping || scheduler.now() >= expectedBy) {
      return completedFuture(false);
    }
    CompletableFuture<Boolean> reconnected =
        reconnects.computeIfAbsent(id, absent -> new CompletableFuture<>());
    if (isOnline(id)) {
      reconnected.complete(true);
    }
    var unused =
        scheduler
            .completeOnDeadline(expectedBy, reconnected, false)
            .whenComplete((result, error) -> reconnects.remove(id, reconnected));
    // Other calls wait for the same browser, each until its own deadline.
    return scheduler.completeOnDeadline(caller.deadline(), reconnected.copy(), false);
  }

  @Override
  public boolean sendFrame(BrowserId browserId, FromRelay frame) {
    Connection connection = live.get(browserId);
    if (connection != null) {
      connection.send(frame);
    }
    return connection != null;
  }

  @Override
  public boolean isOnline(BrowserId browserId) {
    return live.containsKey(browserId);
  }

  @Override
  public boolean isPaused(BrowserId browserId) {
    return find(browserId).filter(Connection::isPaused).isPresent();
  }

  @Override
  public boolean isTooOldForDevices(BrowserId browserId) {
    return find(browserId).filter(connection -> !connection.supportsDevices).isPresent();
  }

  public int count() {
    return live.size();
  }

  Optional<Connection> find(BrowserId browserId) {
    return Optional.ofNullable(live.get(browserId));
  }

  /** Makes this the browser's connection, and closes the previous one. */
  Connection add(Browser browser, FromExtension.Hello hello, BrowserSocket socket) {
    var connection = new Connection(browser, hello, socket, scheduler, this::remove);
    Connection previous = live.put(browser.id(), connection);
    if (previous != null) {
      previous.close();
    }
    return connection;
  }

  /** Releases the calls that were waiting for this browser to reconnect. */
  void onWelcomeSent(Connection connection) {
    LOG.info("Browser {} is online", connection.browser.name());
    Optional.ofNullable(reconnects.get(connection.browser.id()))
        .ifPresent(reconnected -> reconnected.complete(true));
    onlineListeners.forEach(listener -> listener.accept(connection.browser.id()));
  }

  /** Calls {@code listener} each time that a browser has been welcomed. */
  public void listenForOnline(Consumer<BrowserId> listener) {
    onlineListeners.add(listener);
  }

  /**
   * Needs no query for a browser that is online, and then has the values from when it connected.
   */
  public Browser browserOf(BrowserId id) {
    return find(id)
        .map(connection -> connection.browser)
        .orElseGet(() -> access.browsers().get(id));
  }

  /** A replaced connection is no longer in the map, so its late close removes nothing. */
  private void remove(Connection connection) {
    BrowserId id = connection.browser.id();
    if (live.remove(id, connection) && !stopping) {
      database.atomically(() -> access.browsers().setOnline(id, isOnline(id)));
      LOG.info("Browser {} is offline", connection.browser.name());
    }
  }

  private void refresh(AccessChanges.Change change) {
    BrowserId browserId = change.browserId();
    List<Connection> affected =
        browserId != null
            ? find(browserId).stream().toList()
            : access.browsers().listIn(change.workspaceId()).stream()
                .flatMap(browser -> find(browser.id()).stream())
                .toList();
    for (Connection connection : affected) {
      if (browserId != null && access.browsers().get(browserId).revoked()) {
        connection.send(Handshake.notPaired(connection.browser.workspaceId()));
        connection.close();
      } else {
        connection.send(new FromRelay.RosterChanged(access.rosterOf(connection.browser)));
      }
    }
  }

  @Override
  public void close() {
    stopping = true;
    reconnects.values().forEach(reconnected -> reconnected.complete(false));
    live.values().forEach(connection -> connection.close(NoAnswerFailures::stopped));
    access.browsers().setAllOffline();
  }
}
