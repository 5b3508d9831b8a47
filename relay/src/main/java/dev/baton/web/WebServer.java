package dev.baton.web;

import com.google.common.primitives.Longs;
import dev.baton.access.BearerAuthenticator;
import dev.baton.audit.Audit;
import dev.baton.cluster.IncomingLink;
import dev.baton.cluster.Peers;
import dev.baton.connection.Handshake;
import dev.baton.url.RelayAddress;
import dev.baton.web.forwarding.RequestForwarder;
import dev.baton.web.limits.BodyLimitHandler;
import dev.baton.web.limits.ClientAddresses;
import dev.baton.web.limits.HeaderTimeout;
import dev.baton.web.limits.IdleConnectionEvictor;
import dev.baton.web.limits.InFlightRequests;
import dev.baton.web.limits.Limits;
import dev.baton.web.limits.RateLimitHandler;
import dev.baton.web.pipes.DevicePipes;
import io.javalin.Javalin;
import io.javalin.compression.CompressionStrategy;
import io.javalin.config.SizeUnit;
import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;
import io.javalin.http.MethodNotAllowedResponse;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.ServerSocketChannel;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Connector;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.eclipse.jetty.websocket.server.ServerWebSocketContainer;
import org.eclipse.jetty.websocket.server.WebSocketUpgradeHandler;

/**
 * The HTTP server. It serves every route on one port, behind the {@link HostOriginFilter} and the
 * limits.
 */
public final class WebServer implements AutoCloseable {
  /**
   * The largest file that a form may upload. The file stays in memory, since it may hold typed
   * values.
   */
  public static final int MAX_FORM_FILE_BYTES = 8 << 20;

  private static final int MIN_THREADS = 4;

  /**
   * No call holds a thread while it waits, and each file transfer adds a thread to the pool. More
   * threads would only contend for locks, and take CPU from the JIT compiler just after a restart.
   */
  private static final int MAX_THREADS = 8 + 2 * Runtime.getRuntime().availableProcessors();

  public final InFlightRequests inFlight = new InFlightRequests();
  public final Limits limits;
  private final HostOriginFilter hostOriginFilter;
  private final CompletableFuture<ClosableConnector> listener = new CompletableFuture<>();
  private final Javalin javalin;

  /** Configures the server. {@code socket} is already bound, because links need its port. */
  public WebServer(
      ServerSocketChannel socket, RelayAddress address, List<String> extensionIds, Limits limits) {
    this.limits = limits;
    hostOriginFilter = new HostOriginFilter(address, extensionIds);
    javalin =
        Javalin.create(
            config -> {
              config.startup.showJavalinBanner = false;
              config.startup.showOldJavalinVersionWarning = false;
              config.startup.startupWatcherEnabled = false;
              config.http.compressionStrategy = CompressionStrategy.NONE;
              config.http.prefer405over404 = true;
              config.jetty.multipartConfig.maxInMemoryFileSize(MAX_FORM_FILE_BYTES, SizeUnit.BYTES);
              config.jetty.multipartConfig.maxTotalRequestSize(MAX_FORM_FILE_BYTES, SizeUnit.BYTES);
              config.jetty.threadPool = new QueuedThreadPool(MAX_THREADS, MIN_THREADS);
              config.jetty.addConnector((server, http) -> connector(server, http, socket));
              config.routes.exception(Exception.class, JsonResponse::fail);
              config.routes.exception(HttpResponseException.class, WebServer::sendRoutingError);
            });
  }

  private Connector connector(Server server, HttpConfiguration http, ServerSocketChannel socket) {
    http.setSendServerVersion(false);
    var connector = new ClosableConnector(server, http, socket);
    listener.complete(connector);
    connector.setIdleTimeout(limits.requestTimeout().toMillis());
    connector.addBean(new HeaderTimeout(inFlight, server.getScheduler(), limits.requestTimeout()));
    server.addBean(new IdleConnectionEvictor(limits.connections(), connector, inFlight));
    try {
      connector.open(socket);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return connector;
  }

  public void start(
      BearerAuthenticator authenticator,
      Audit audit,
      Handler.Wrapper mcp,
      ClientAddresses addresses,
      Peers peers,
      RequestForwarder forwarder,
      Handshake handshake,
      DevicePipes pipes,
      List<Routes> routeGroups) {
    Server server = javalin.jettyServer().server();
    List<Handler.Wrapper> chain =
        List.of(
            inFlight,
            addresses,
            new RateLimitHandler(limits, authenticator, audit),
            hostOriginFilter,
            WebSocketUpgradeHandler.from(
                server,
                container -> {
                  new ExtensionSockets(server, handshake, inFlight, limits).addTo(container);
                  pipes.addTo(container);
                  addRelayLinks(container, peers);
                }),
            new BodyLimitHandler(limits, audit),
            mcp,
            forwarder);
    for (int i = 1; i < chain.size(); i++) {
      chain.get(i - 1).setHandler(chain.get(i));
    }
    server.setHandler(inFlight);
    server.setErrorHandler(WebServer::sendJettyError);
    routeGroups.forEach(group -> group.addTo(javalin.unsafe.routes));
    javalin.start();
  }

  private static void addRelayLinks(ServerWebSocketContainer container, Peers peers) {
    container.addMapping(
        Peers.LINK_PATH + "*",
        (request, response, callback) -> {
          String path = Request.getPathInContext(request);
          Optional<IncomingLink> link =
              Optional.ofNullable(Longs.tryParse(path.substring(path.lastIndexOf('/') + 1)))
                  .flatMap(peers::accept);
          if (link.isEmpty()) {
            Response.writeError(request, response, callback, HttpStatus.FORBIDDEN_403);
          }
          return link.orElse(null);
        });
  }

  /** Open connections go on. */
  public void stopListening() {
    listener.join().stopListening();
  }

  /** Replaces Javalin's error response, which would quote the path. */
  private static void sendRoutingError(HttpResponseException error, Context context) {
    if (error instanceof MethodNotAllowedResponse) {
      context.header("Allow", String.join(", ", error.getDetails().values()));
    }
    context
        .status(error.getStatus())
        .contentType("text/plain; charset=utf-8")
        .result(HttpStatus.getMessage(error.getStatus()) + "\n");
  }

  /** Replaces Jetty's error page, which would quote the request. */
  private static boolean sendJettyError(Request request, Response response, Callback callback) {
    response.getHeaders().put(HttpHeader.CONTENT_TYPE, "text/plain; charset=utf-8");
    Content.Sink.write(
        response, true, HttpStatus.getMessage(response.getStatus()) + "\n", callback);
    return true;
  }

  @Override
  public void close() {
    javalin.stop();
  }
}
