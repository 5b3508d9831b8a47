package dev.baton.web.limits;

import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.eclipse.jetty.io.Connection;
import org.eclipse.jetty.server.ConnectionMetaData;
import org.eclipse.jetty.util.component.AbstractLifeCycle;
import org.eclipse.jetty.util.thread.Scheduler;

/**
 * Closes a connection that sends a request's head a little at a time. Jetty's idle timeout closes
 * only one that falls silent.
 */
public final class HeaderTimeout extends AbstractLifeCycle implements Connection.Listener {
  private static final int SWEEPS = 4;

  /**
   * @param sweeps how many have found the same head unfinished
   */
  private record Seen(long requests, long bytes, int sweeps) {}

  /** Matches no count, so the bytes are counted afresh once the body is surely among them. */
  private static final Seen IN_HAND = new Seen(-1, 0, 0);

  private final InFlightRequests inFlight;
  private final Scheduler scheduler;
  private final Duration period;
  private final Map<Connection, Seen> connections = new ConcurrentHashMap<>();

  public HeaderTimeout(InFlightRequests inFlight, Scheduler scheduler, Duration timeout) {
    this.inFlight = inFlight;
    this.scheduler = scheduler;
    this.period = timeout.dividedBy(SWEEPS);
  }

  @Override
  public void onOpened(Connection connection) {
    // A WebSocket is a connection of another kind.
    if (connection instanceof ConnectionMetaData) {
      connections.put(connection, new Seen(0, 0, 0));
    }
  }

  @Override
  public void onClosed(Connection connection) {
    connections.remove(connection);
  }

  @Override
  protected void doStart() {
    scheduler.schedule(this::sweep, period);
  }

  private void sweep() {
    connections.replaceAll(this::look);
    connections.forEach(
        (connection, seen) -> {
          if (seen.sweeps > SWEEPS) {
            connection.getEndPoint().close();
          }
        });
    if (isRunning()) {
      scheduler.schedule(this::sweep, period);
    }
  }

  private Seen look(Connection connection, Seen before) {
    if (inFlight.hasInHand(connection)) {
      return IN_HAND;
    }
    if (connection.getMessagesIn() != before.requests) {
      return new Seen(connection.getMessagesIn(), connection.getBytesIn(), 0);
    }
    boolean begun = connection.getBytesIn() > before.bytes;
    return new Seen(before.requests, before.bytes, begun ? before.sweeps + 1 : 0);
  }
}
