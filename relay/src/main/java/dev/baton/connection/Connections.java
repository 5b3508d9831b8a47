package dev.baton.connection;

import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.baton.access.AccessChanges;
import dev.baton.access.AccessStores;
import dev.baton.access.Browser;
import dev.baton.cluster.Cluster;
import dev.baton.cluster.Members;
import dev.baton.cluster.PeerException;
import dev.baton.protocol.BrowserId;
import dev.baton.protocol.Command;
import dev.baton.protocol.FromExtension;
import dev.baton.protocol.FromRelay;
import dev.baton.store.Database;
import dev.baton.store.Signal;
import dev.baton.store.StoreException;
import dev.baton.time.Scheduler;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The browsers that are connected to this relay, at most one connection each. */
public final class Connections implements CommandSender, AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Connections.class);

  private final Database database;
  private final AccessStores access;
  private final Members members;
  private final Scheduler scheduler;
  private final Map<BrowserId, Connection> live = new ConcurrentHashMap<>();
  private final Map<BrowserId, Connection> notStoredAsOffline = new ConcurrentHashMap<>();
  private final List<Consumer<BrowserId>> onlineListeners = new CopyOnWriteArrayList<>();
  private volatile boolean closed;

  public Connections(Database database, AccessStores access, Cluster cluster, Scheduler scheduler) {
    this.database = database;
    this.access = access;
    this.members = cluster.members();
    this.scheduler = scheduler;
    access.changes().listenInBatches(this::refresh);
    members.onLeaseLost(() -> live.values().forEach(this::drop));
    cluster
        .signals()
        .listen(
            Signal.BROWSER_CONNECTED, id -> find(new BrowserId(id)).ifPresent(this::dropIfMoved));
    cluster.signals().onReconnect(this::dropAllMoved);
  }

  /** While the relay stops, a command for a browser that has left it fails as not run. */
  @Override
  public <R> CompletableFuture<R> call(BrowserId browserId, Caller caller, Command<R> command) {
    // The roster must arrive before a call that depends on it.
    access.changes().notifyPending();
    Connection connection = live.get(browserId);
    if (connection != null) {
      return connection.call(caller, command);
    }
    Browser browser = access.browsers().get(browserId);
    return failedFuture(
        members.isStopping() && !closed && !browser.managed()
            ? PeerException.notRun()
            : NoAnswerFailures.offline(browser.name()));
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
    var connection =
        new Connection(browser, hello, members.self().number(), socket, scheduler, this::remove);
    Connection previous = live.put(browser.id(), connection);
    if (previous != null) {
      previous.close();
    }
    return connection;
  }

  void onWelcomeSent(Connection connection) {
    if (members.isStopping() && !connection.browser.managed()) {
      // Its hello was late, and the others may already have been sent away.
      connection.close();
      return;
    }
    LOG.info("Browser {} is online", connection.browser.name());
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

  /**
   * A replaced connection is no longer in the map, so its late close removes nothing. A relay that
   * stops marks its remaining browsers offline when it leaves.
   */
  private void remove(Connection connection) {
    if (live.remove(connection.browser.id(), connection) && !closed && !members.isStopping()) {
      LOG.info("Browser {} is offline", connection.browser.name());
      storeAsOffline(connection);
    }
  }

  private void storeAsOffline(Connection connection) {
    BrowserId id = connection.browser.id();
    try {
      database.atomicallyOn(
          id,
          () -> {
            if (!isOnline(id)) {
              access.browsers().setOffline(id, connection.relay);
            }
          });
      notStoredAsOffline.remove(id, connection);
    } catch (StoreException e) {
      notStoredAsOffline.put(id, connection);
    }
  }

  /** The periodic job: stores the disconnects that happened while the database was away. */
  public void retryFailedWrites() {
    notStoredAsOffline.values().forEach(this::storeAsOffline);
  }

  /**
   * Closes a socket that another relay's has replaced, or soon will. It is not stored as offline.
   */
  void drop(Connection connection) {
    live.remove(connection.browser.id(), connection);
    connection.close();
  }

  private void dropIfMoved(Connection connection) {
    if (connection.isWelcomed()
        && !Objects.equals(
            access.browsers().get(connection.browser.id()).relay(), connection.relay)) {
      drop(connection);
    }
  }

  private void dropAllMoved() {
    Set<BrowserId> here = access.browsers().listIdsOn(members.self().number());
    live.values().stream()
        .filter(connection -> !here.contains(connection.browser.id()))
        .forEach(this::dropIfMoved);
  }

  private void refresh(List<AccessChanges.Change> changes) {
    Set<AccessChanges.Change> all = Set.copyOf(changes);
    for (Connection connection : live.values()) {
      Browser browser = connection.browser;
      boolean isNamed = all.contains(new AccessChanges.Change(browser.workspaceId(), browser.id()));
      if (isNamed && access.browsers().get(browser.id()).revoked()) {
        connection.send(Handshake.notPaired(browser.workspaceId()));
        connection.close();
      } else if (isNamed || all.contains(new AccessChanges.Change(browser.workspaceId(), null))) {
        connection.send(new FromRelay.RosterChanged(access.rosterOf(browser)));
      }
    }
  }

  /**
   * For a relay that stops while others go on: sends the idle browsers to those. A managed browser
   * cannot move. True once none is left to send.
   */
  public boolean releaseIdle() {
    List<Connection> movable =
        live.values().stream().filter(connection -> !connection.browser.managed()).toList();
    movable.forEach(Connection::closeIfStillIdle);
    return movable.isEmpty();
  }

  /** Closes the sockets that {@link #releaseIdle} found busy, and so fails their calls. */
  public void releaseBusy() {
    live.values().stream()
        .filter(connection -> !connection.browser.managed())
        .forEach(connection -> connection.close(NoAnswerFailures::stopped));
  }

  @Override
  public void close() {
    closed = true;
    live.values().forEach(connection -> connection.close(NoAnswerFailures::stopped));
  }
}
