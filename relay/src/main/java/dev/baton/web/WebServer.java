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
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/** Every route, on one port and behind the {@link Gate}. */
public final class WebServer implements AutoCloseable {
  private static final int MIN_THREADS = 4;
  private static final int MAX_THREADS = 200;

  private final Javalin javalin;

  /** Serves on {@code socket}, which is bound already, since the relay's links need its port. */
  public WebServer(
      ServerSocketChannel socket,
      RelayAddress address,
      List<String> extensionIds,
      Handler.Wrapper mcp,
      Reception reception,
      List<Routes> families) {
    var threads = new QueuedThreadPool(MAX_THREADS, MIN_THREADS);
    javalin =
        Javalin.create(
                config -> {
                  config.jetty.threadPool = threads;
                  config.startup.showJavalinBanner = false;
                  config.startup.showOldJavalinVersionWarning = false;
                  config.startup.startupWatcherEnabled = false;
                  config.http.compressionStrategy = CompressionStrategy.NONE;
                  config.http.prefer405over404 = true;
                  config.jetty.addConnector(
                      (server, http) -> {
                        http.setSendServerVersion(false);
                        var connector =
                            new ServerConnector(server, new HttpConnectionFactory(http));
                        try {
                          connector.open(socket);
                        } catch (IOException e) {
                          throw new UncheckedIOException(e);
                        }
                        return connector;
                      });
                  config.jetty.modifyServer(
                      server -> {
                        var gate = new Gate(address, extensionIds);
                        gate.setHandler(mcp);
                        server.setHandler(gate);
                      });
                  config.routes.get(
                      "/healthz", context -> JsonAnswer.send(context, 200, Map.of("status", "ok")));
                  config.routes.exception(
                      EOFException.class, (hungUp, context) -> context.status(400));
                  config.routes.exception(Exception.class, JsonAnswer::fail);
                  ExtensionSocket.addTo(config.routes, reception, threads);
                  families.forEach(family -> family.addTo(config.routes));
                })
            .start();
  }

  @Override
  public void close() {
    javalin.stop();
  }
}
