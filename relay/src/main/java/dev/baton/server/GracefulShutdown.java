package dev.baton.server;

import dev.baton.connection.Connections;
import dev.baton.handoff.HandoffWaits;
import dev.baton.tools.Dispatcher;
import dev.baton.web.limits.InFlightRequests;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The first phase of shutdown: rejects new requests, lets running calls finish, and closes the
 * browsers' sockets. Afterwards every call has had a response.
 *
 * @param stopTimeout how long running calls get to finish
 */
record GracefulShutdown(
    InFlightRequests inFlight,
    HandoffWaits waits,
    Dispatcher dispatcher,
    Connections connections,
    Duration stopTimeout)
    implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(GracefulShutdown.class);

  /** How long to wait for the last responses and close frames to be written. */
  private static final Duration FLUSH_TIMEOUT = Duration.ofSeconds(1);

  @Override
  public void close() {
    LOG.info("Stopping; calls in flight: {}", dispatcher.runningCalls());
    inFlight.startShutdown();
    waits.endAll();
    await(() -> dispatcher.runningCalls() == 0, stopTimeout);
    try {
      connections.close();
    } finally {
      await(inFlight::isIdle, FLUSH_TIMEOUT);
    }
  }

  private static void await(BooleanSupplier condition, Duration timeout) {
    long deadline = System.nanoTime() + timeout.toNanos();
    while (!condition.getAsBoolean() && deadline - System.nanoTime() > 0) {
      LockSupport.parkNanos(Duration.ofMillis(5).toNanos());
    }
  }
}
