package dev.baton.server;

import com.google.common.collect.Comparators;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.baton.cluster.Cluster;
import dev.baton.connection.BrowserLocator;
import dev.baton.files.FileHandover;
import dev.baton.store.StoreException;
import dev.baton.web.WebServer;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The first phase of shutdown: lets running calls finish, and closes the browsers' sockets.
 * Afterwards every call has had a response. If other relays go on, this one first hands its
 * browsers and files over to them, and refuses no call meanwhile.
 *
 * @param stopTimeout how long running calls get to finish
 */
record GracefulShutdown(WebServer server, Services services, Cluster cluster, Duration stopTimeout)
    implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(GracefulShutdown.class);

  /** How long to wait for the last responses and close frames to be written. */
  private static final Duration FLUSH_TIMEOUT = Duration.ofSeconds(1);

  /** How long a client that has just connected gets to send its request. */
  private static final Duration LAST_REQUEST_TIMEOUT = Duration.ofMillis(250);

  private static final Duration MIN_HANDOVER_TIMEOUT = Duration.ofSeconds(2);
  private static final Duration POLL_INTERVAL = Duration.ofMillis(20);

  @Override
  public void close() {
    LOG.info("Stopping; calls in flight: {}", services.dispatcher.runningCalls());
    boolean handedOver = cluster.members().isShared() && handOver();
    server.inFlight.startShutdown();
    services.handoffs.waits().endAll();
    if (!handedOver) {
      await(() -> services.dispatcher.runningCalls() == 0, stopTimeout);
    }
    try {
      services.connections.close();
      services.locator.stopWaiting();
      await(cluster.peers()::closeIdleIncoming, FLUSH_TIMEOUT);
      cluster.peers().close();
    } finally {
      await(server.inFlight::isIdle, FLUSH_TIMEOUT);
    }
  }

  /** False if no other relay serves, or the database is away, without which no browser can move. */
  private boolean handOver() {
    Duration timeout = Comparators.max(stopTimeout, MIN_HANDOVER_TIMEOUT);
    var files = new FileHandover(services.fileStore, cluster);
    try {
      if (!cluster.members().hasServingOther()) {
        return false;
      }
      cluster.members().markStopping();
      server.inFlight.startHandover();
      await(services.connections::releaseIdle, timeout);
      services.connections.releaseBusy();
      files.run(timeout);
      server.stopListening();
      services.handoffs.waits().endAll();
      Uninterruptibles.sleepUninterruptibly(LAST_REQUEST_TIMEOUT);
      await(() -> services.locator.waitingCount() == 0, BrowserLocator.MOVE_TIMEOUT);
      await(() -> server.inFlight.isIdle() && services.dispatcher.runningCalls() == 0, timeout);
      // Those that have arrived meanwhile.
      files.run(MIN_HANDOVER_TIMEOUT);
      return true;
    } catch (StoreException e) {
      LOG.warn("Not everything was handed over. {}", e.getMessage());
      return false;
    }
  }

  private static void await(BooleanSupplier condition, Duration timeout) {
    long deadline = System.nanoTime() + timeout.toNanos();
    while (!condition.getAsBoolean() && deadline - System.nanoTime() > 0) {
      Uninterruptibles.sleepUninterruptibly(POLL_INTERVAL);
    }
  }
}
