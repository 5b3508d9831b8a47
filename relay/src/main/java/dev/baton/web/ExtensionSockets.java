package dev.baton.web;

import com.google.common.collect.Comparators;
import dev.baton.connection.Handshake;
import dev.baton.web.limits.ClientIdentifier;
import dev.baton.web.limits.InFlightRequests;
import dev.baton.web.limits.Limits;
import dev.baton.web.limits.MemoryBudget;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Executor;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.eclipse.jetty.util.thread.Scheduler;
import org.eclipse.jetty.websocket.server.WebSocketUpgradeHandler;

/** {@code /extension}, and what its sockets share. */
final class ExtensionSockets {
  static final String PATH = "/extension";

  private static final Duration LONGEST_PATIENCE = Duration.ofSeconds(10);

  /**
   * With more jobs queued, a browser is turned away, and dials again. After a restart thousands
   * would otherwise queue for longer than they wait, and the relay would greet only those that had
   * left.
   */
  private static final int LONGEST_QUEUE = 200;

  final Handshake handshake;
  final InFlightRequests inFlight;
  final Executor threads;
  final Scheduler scheduler;
  final MemoryBudget browsers;
  final MemoryBudget strangers;

  /** How long a socket may take to say who it is. */
  final Duration patience;

  private final Server server;

  ExtensionSockets(Server server, Handshake handshake, InFlightRequests inFlight, Limits limits) {
    this.server = server;
    this.handshake = handshake;
    this.inFlight = inFlight;
    this.threads = server.getThreadPool();
    this.scheduler = server.getScheduler();
    this.browsers = limits.forBrowsersFrames();
    this.strangers = limits.forStrangersFrames();
    this.patience = Comparators.min(limits.requestTimeout(), LONGEST_PATIENCE);
  }

  private boolean isSwamped() {
    return threads instanceof QueuedThreadPool pool && pool.getQueueSize() > LONGEST_QUEUE;
  }

  Handler.Wrapper handler() {
    return WebSocketUpgradeHandler.from(
        server,
        container ->
            container.addMapping(
                PATH,
                (request, response, callback) -> {
                  if (isSwamped()) {
                    Response.writeError(
                        request, response, callback, HttpStatus.SERVICE_UNAVAILABLE_503);
                    return null;
                  }
                  // Compression would hold some 300 KB outside the heap for each browser.
                  response.setExtensions(List.of());
                  return new ExtensionSocket(this, ClientIdentifier.addressOf(request));
                }));
  }
}
