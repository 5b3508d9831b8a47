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
 * The first part of a stop, after which every call has had an answer and every browser has been
 * told.
 *
 * @param grace how long the calls in flight may run on
 */
record GracefulShutdown(
    InFlightRequests inFlight,
    HandoffWaits waits,
    Dispatcher dispatcher,
    Connections connections,
    Duration grace)
    implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(GracefulShutdown.class);

  /** For the last answers to be written. */
  private static final Duration LAST_WORDS = Duration.ofSeconds(1);

  @Override
  public void close() {
    LOG.info("Stopping; calls in flight: {}", dispatcher.runningCalls());
    inFlight.shut();
    waits.endAll();
    await(() -> dispatcher.runningCalls() == 0, grace);
    try {
      connections.close();
    } finally {
      await(inFlight::isClear, LAST_WORDS);
    }
  }

  private static void await(BooleanSupplier condition, Duration patience) {
    long deadline = System.nanoTime() + patience.toNanos();
    while (!condition.getAsBoolean() && deadline - System.nanoTime() > 0) {
      LockSupport.parkNanos(Duration.ofMillis(5).toNanos());
    }
  }
}
