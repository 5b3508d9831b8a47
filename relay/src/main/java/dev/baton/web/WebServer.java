package dev.baton.web;

import dev.baton.access.RelayAddress;
import dev.baton.connection.Reception;
import io.javalin.Javalin;
import io.javalin.compression.CompressionStrategy;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.ServerSocketChannel;
import java.util.List;
import java.util.Map;
import org.eclipse.jetty.server.Connector;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/** Every route, on one port and behind the {@link Gate}. */
public final class WebServer implements AutoCloseable {
  private static final int MIN_THREADS = 4;
  private static final int MAX_THREADS = 200;

  private final QueuedThreadPool threads = new QueuedThreadPool(MAX_THREADS, MIN_THREADS);
  private final Gate gate;
  private final Javalin javalin;

  /** Gets ready to serve on {@code socket}, which is bound already, since links need its port. */
  public WebServer(ServerSocketChannel socket, RelayAddress address, List<String> extensionIds) {
    var front = new Gate(address, extensionIds);
    gate = front;
    javalin =
        Javalin.create(
            config -> {
              config.startup.showJavalinBanner = false;
              config.startup.showOldJavalinVersionWarning = false;
              config.startup.startupWatcherEnabled = false;
              config.http.compressionStrategy = CompressionStrategy.NONE;
              config.http.prefer405over404 = true;
              config.jetty.threadPool = threads;
              config.jetty.addConnector((server, http) -> connector(server, http, socket));
              config.jetty.modifyServer(server -> server.setHandler(front));
              config.routes.get(
                  "/healthz", context -> JsonAnswer.send(context, 200, Map.of("status", "ok")));
              config.routes.exception(EOFException.class, (hungUp, context) -> context.status(400));
              config.routes.exception(Exception.class, JsonAnswer::fail);
            });
  }

  private static Connector connector(
      Server server, HttpConfiguration http, ServerSocketChannel socket) {
    http.setSendServerVersion(false);
    var connector = new ServerConnector(server, new HttpConnectionFactory(http));
    try {
      connector.open(socket);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return connector;
  }

  public void start(Handler.Wrapper mcp, Reception reception, List<Routes> families) {
    gate.setHandler(mcp);
    ExtensionSocket.addTo(javalin.unsafe.routes, reception, threads);
    families.forEach(family -> family.addTo(javalin.unsafe.routes));
    javalin.start();
  }

  @Override
  public void close() {
    javalin.stop();
  }
}
