package dev.baton.web.limits;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.eclipse.jetty.io.Connection;
import org.eclipse.jetty.server.ConnectionMetaData;
import org.eclipse.jetty.server.Connector;
import org.eclipse.jetty.server.NetworkConnectionLimit;
import org.eclipse.jetty.util.thread.Scheduler;
import org.jspecify.annotations.Nullable;

/**
 * Extends Jetty's connection limit: at the limit, it closes the connection that has been idle
 * longest, so that idle sockets cannot lock clients out. Jetty alone can only shorten the idle
 * timeout of every connection, including WebSockets and those that await a response.
 */
public final class IdleConnectionEvictor extends NetworkConnectionLimit {
  /** The time that a client gets to send a request after connecting or after a response. */
  private static final Duration MIN_IDLE_TIME = Duration.ofMillis(500);

  private static final Duration RETRY_INTERVAL = Duration.ofMillis(50);

  private final InFlightRequests inFlight;
  private final Scheduler scheduler;

  /** When each connection was opened or got its last response, earliest first. */
  private final Map<Connection, Long> idleSince = new LinkedHashMap<>();

  private Scheduler.@Nullable Task nextEviction;
  private volatile boolean full;

  public IdleConnectionEvictor(int maxConnections, Connector connector, InFlightRequests inFlight) {
    super(maxConnections, connector);
    this.inFlight = inFlight;
    this.scheduler = connector.getScheduler();
    inFlight.onCompleted(this::resetIdleTime);
    connector.addEventListener(
        new Connection.Listener() {
          @Override
          public void onOpened(Connection connection) {
            // Only HTTP connections implement this; WebSockets do not.
            if (connection instanceof ConnectionMetaData) {
              track(connection);
            }
          }

          @Override
          public void onClosed(Connection connection) {
            untrack(connection);
          }
        });
  }

  private synchronized void track(Connection connection) {
    idleSince.put(connection, System.nanoTime());
  }

  private synchronized boolean untrack(Connection connection) {
    return idleSince.remove(connection) != null;
  }

  private synchronized void resetIdleTime(Connection connection) {
    if (untrack(connection)) {
      track(connection);
    }
  }

  @Override
  protected void limit() {
    super.limit();
    full = true;
    scheduleEviction(Duration.ZERO);
  }

  @Override
  protected void unlimit() {
    full = false;
    super.unlimit();
  }

  private synchronized void scheduleEviction(Duration delay) {
    if (nextEviction != null) {
      nextEviction.cancel();
    }
    nextEviction = scheduler.schedule(this::evict, delay);
  }

  private void evict() {
    if (full) {
      scheduleEviction(RETRY_INTERVAL);
      longestIdle().ifPresent(connection -> connection.getEndPoint().close());
    }
  }

  private synchronized Optional<Connection> longestIdle() {
    long now = System.nanoTime();
    return idleSince.entrySet().stream()
        .takeWhile(each -> now - each.getValue() >= MIN_IDLE_TIME.toNanos())
        .map(Map.Entry::getKey)
        .filter(
            connection ->
                connection.getEndPoint().isOpen() && !inFlight.isAwaitingResponse(connection))
        .findFirst();
  }
}
