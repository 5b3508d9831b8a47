package dev.baton.web;

import com.google.common.collect.Comparators;
import dev.baton.connection.Handshake;
import dev.baton.protocol.SharedRules;
import dev.baton.web.limits.ClientAddresses;
import dev.baton.web.limits.InFlightRequests;
import dev.baton.web.limits.Limits;
import dev.baton.web.limits.MemoryBudget;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Executor;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.eclipse.jetty.util.thread.Scheduler;
import org.eclipse.jetty.websocket.server.ServerWebSocketContainer;

/** Accepts WebSockets at {@code /extension}, and holds the state that they share. */
final class ExtensionSockets {

  private static final Duration MAX_HELLO_TIMEOUT = Duration.ofSeconds(10);

  /**
   * With more jobs queued, a browser gets 503 and reconnects later. Otherwise, after a restart,
   * thousands would queue for longer than their timeout, and the relay would answer only browsers
   * that had already given up.
   */
  private static final int MAX_QUEUED_JOBS = 200;

  final Handshake handshake;
  final InFlightRequests inFlight;
  final Executor threads;
  final Scheduler scheduler;
  final MemoryBudget browserFrames;
  final MemoryBudget anonymousFrames;

  /** How long a socket may take to send its first frame, or to answer a close frame. */
  final Duration helloTimeout;

  ExtensionSockets(Server server, Handshake handshake, InFlightRequests inFlight, Limits limits) {
    this.handshake = handshake;
    this.inFlight = inFlight;
    this.threads = server.getThreadPool();
    this.scheduler = server.getScheduler();
    this.browserFrames = limits.newBrowserFrameBudget();
    this.anonymousFrames = limits.newAnonymousFrameBudget();
    this.helloTimeout = Comparators.min(limits.requestTimeout(), MAX_HELLO_TIMEOUT);
  }

  private boolean isOverloaded() {
    return threads instanceof QueuedThreadPool pool && pool.getQueueSize() > MAX_QUEUED_JOBS;
  }

  void addTo(ServerWebSocketContainer container) {
    container.addMapping(
        SharedRules.SOCKET_PATH,
        (request, response, callback) -> {
          if (isOverloaded()) {
            Response.writeError(request, response, callback, HttpStatus.SERVICE_UNAVAILABLE_503);
            return null;
          }
          // Compression would hold some 300 KB outside the heap for each browser.
          response.setExtensions(List.of());
          return new ExtensionSocket(this, ClientAddresses.of(request));
        });
  }
}
