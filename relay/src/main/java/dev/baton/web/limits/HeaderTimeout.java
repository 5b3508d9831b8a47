package dev.baton.web.limits;

import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.eclipse.jetty.io.Connection;
import org.eclipse.jetty.server.ConnectionMetaData;
import org.eclipse.jetty.util.component.AbstractLifeCycle;
import org.eclipse.jetty.util.thread.Scheduler;

/**
 * Closes a connection whose request headers do not arrive within the timeout. Jetty's idle timeout
 * closes only a silent connection, and its minimum data rates apply only to bodies.
 */
public final class HeaderTimeout extends AbstractLifeCycle implements Connection.Listener {
  private static final int SWEEPS_PER_TIMEOUT = 4;

  /**
   * A connection's counters from before its current request began.
   *
   * @param sweeps how many sweeps have found the same headers incomplete
   */
  private record Progress(long requests, long bytes, int sweeps) {}

  /** Matches no request count, so the next sweep takes a new byte count that includes the body. */
  private static final Progress REQUEST_OPEN = new Progress(-1, 0, 0);

  private final InFlightRequests inFlight;
  private final Scheduler scheduler;
  private final Duration sweepInterval;
  private final Map<Connection, Progress> connections = new ConcurrentHashMap<>();

  public HeaderTimeout(InFlightRequests inFlight, Scheduler scheduler, Duration timeout) {
    this.inFlight = inFlight;
    this.scheduler = scheduler;
    this.sweepInterval = timeout.dividedBy(SWEEPS_PER_TIMEOUT);
  }

  @Override
  public void onOpened(Connection connection) {
    // Only HTTP connections implement this; WebSockets do not.
    if (connection instanceof ConnectionMetaData) {
      connections.put(connection, new Progress(0, 0, 0));
    }
  }

  @Override
  public void onClosed(Connection connection) {
    connections.remove(connection);
  }

  @Override
  protected void doStart() {
    scheduler.schedule(this::sweep, sweepInterval);
  }

  private void sweep() {
    connections.replaceAll(this::measure);
    connections.forEach(
        (connection, progress) -> {
          if (progress.sweeps > SWEEPS_PER_TIMEOUT) {
            connection.getEndPoint().close();
          }
        });
    if (isRunning()) {
      scheduler.schedule(this::sweep, sweepInterval);
    }
  }

  private Progress measure(Connection connection, Progress before) {
    if (inFlight.hasOpenRequest(connection)) {
      return REQUEST_OPEN;
    }
    if (connection.getMessagesIn() != before.requests) {
      return new Progress(connection.getMessagesIn(), connection.getBytesIn(), 0);
    }
    boolean begun = connection.getBytesIn() > before.bytes;
    return new Progress(before.requests, before.bytes, begun ? before.sweeps + 1 : 0);
  }
}
