package dev.baton.web;

import com.google.common.collect.Comparators;
import dev.baton.connection.Reception;
import dev.baton.web.limits.Door;
import dev.baton.web.limits.Limits;
import dev.baton.web.limits.MemoryBudget;
import dev.baton.web.limits.Senders;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Executor;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.util.thread.Scheduler;
import org.eclipse.jetty.websocket.server.WebSocketUpgradeHandler;

/** {@code /extension}, and what its sockets share. */
final class ExtensionSockets {
  static final String PATH = "/extension";

  private static final Duration LONGEST_PATIENCE = Duration.ofSeconds(10);

  final Reception reception;
  final Door door;
  final Executor threads;
  final Scheduler scheduler;
  final MemoryBudget browsers;
  final MemoryBudget strangers;

  /** How long a socket may take to say who it is. */
  final Duration patience;

  private final Server server;

  ExtensionSockets(Server server, Reception reception, Door door, Limits limits) {
    this.server = server;
    this.reception = reception;
    this.door = door;
    this.threads = server.getThreadPool();
    this.scheduler = server.getScheduler();
    this.browsers = limits.forBrowsersFrames();
    this.strangers = limits.forStrangersFrames();
    this.patience = Comparators.min(limits.requestTimeout(), LONGEST_PATIENCE);
  }

  Handler.Wrapper handler() {
    return WebSocketUpgradeHandler.from(
        server,
        container ->
            container.addMapping(
                PATH,
                (request, response, callback) -> {
                  // Compression would hold some 300 KB outside the heap for each browser.
                  response.setExtensions(List.of());
                  return new ExtensionSocket(this, Senders.addressOf(request));
                }));
  }
}
