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
 * The limit on connections. Once it is reached, the connection that has gone longest without a
 * request makes way, so that silent sockets keep nobody out.
 */
public final class IdleConnectionEvictor extends NetworkConnectionLimit {
  /** Time to send a request, after connecting or after an answer. */
  private static final Duration GRACE = Duration.ofMillis(500);

  private static final Duration RETRY = Duration.ofMillis(50);

  private final InFlightRequests inFlight;
  private final Scheduler scheduler;

  /** When each was opened or last answered, the earliest first. */
  private final Map<Connection, Long> since = new LinkedHashMap<>();

  private Scheduler.@Nullable Task next;
  private volatile boolean full;

  public IdleConnectionEvictor(int most, Connector connector, InFlightRequests inFlight) {
    super(most, connector);
    this.inFlight = inFlight;
    this.scheduler = connector.getScheduler();
    inFlight.onAnswered(this::renew);
    connector.addEventListener(
        new Connection.Listener() {
          @Override
          public void onOpened(Connection connection) {
            // A WebSocket is a connection of another kind.
            if (connection instanceof ConnectionMetaData) {
              remember(connection);
            }
          }

          @Override
          public void onClosed(Connection connection) {
            forget(connection);
          }
        });
  }

  private synchronized void remember(Connection connection) {
    since.put(connection, System.nanoTime());
  }

  private synchronized boolean forget(Connection connection) {
    return since.remove(connection) != null;
  }

  private synchronized void renew(Connection connection) {
    if (forget(connection)) {
      remember(connection);
    }
  }

  @Override
  protected void limit() {
    super.limit();
    full = true;
    makeWayIn(Duration.ZERO);
  }

  @Override
  protected void unlimit() {
    full = false;
    super.unlimit();
  }

  private synchronized void makeWayIn(Duration delay) {
    if (next != null) {
      next.cancel();
    }
    next = scheduler.schedule(this::makeWay, delay);
  }

  private void makeWay() {
    if (full) {
      makeWayIn(RETRY);
      longestIdle().ifPresent(connection -> connection.getEndPoint().close());
    }
  }

  private synchronized Optional<Connection> longestIdle() {
    long now = System.nanoTime();
    return since.entrySet().stream()
        .takeWhile(each -> now - each.getValue() >= GRACE.toNanos())
        .map(Map.Entry::getKey)
        .filter(connection -> connection.getEndPoint().isOpen() && !inFlight.owesAnswer(connection))
        .findFirst();
  }
}
