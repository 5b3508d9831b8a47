package dev.baton.cluster;

import static java.util.concurrent.CompletableFuture.failedFuture;

import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.eclipse.jetty.client.HttpClient;
import org.eclipse.jetty.client.Request;
import org.eclipse.jetty.client.WWWAuthenticationProtocolHandler;
import org.eclipse.jetty.http.HttpCookieStore;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.util.component.LifeCycle;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.eclipse.jetty.websocket.api.Session;
import org.eclipse.jetty.websocket.client.ClientUpgradeRequest;
import org.eclipse.jetty.websocket.client.WebSocketClient;

/** Connects to other relays. Each request carries the receiver's secret. */
public final class PeerClient implements AutoCloseable {
  /** The routes under this path answer only other relays. */
  public static final String PATH = "/relays/";

  public static final String SECRET_HEADER = "Baton-Relay-Secret";

  /** On a request that is passed on: the address of the client that made it. */
  public static final String CLIENT_HEADER = "Baton-Relay-Client";

  private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(2);

  /** Longer than the console takes to start a managed browser. */
  private static final Duration IDLE_TIMEOUT = Duration.ofSeconds(70);

  private final HttpClient http = new HttpClient();
  private final WebSocketClient sockets = new WebSocketClient(http);

  PeerClient() {
    var threads = new QueuedThreadPool(16, 2);
    threads.setName("peer-io");
    threads.setDaemon(true);
    http.setExecutor(threads);
    http.setConnectTimeout(CONNECT_TIMEOUT.toMillis());
    http.setIdleTimeout(IDLE_TIMEOUT.toMillis());
    http.setMaxConnectionsPerDestination(256);
    // Requests of many clients are passed on unchanged.
    http.setHttpCookieStore(new HttpCookieStore.Empty());
    http.setFollowRedirects(false);
    http.setUserAgentField(null);
    LifeCycle.start(http);
    http.getContentDecoderFactories().clear();
    http.getProtocolHandlers().remove(WWWAuthenticationProtocolHandler.NAME);
    LifeCycle.start(sockets);
  }

  public Request newRequest(Member relay, String pathAndQuery) {
    URI url = URI.create(relay.url());
    return http.newRequest(url).path(pathAndQuery);
  }

  /**
   * Call it after any headers have been copied to the request. No connection is used twice, since a
   * relay that stops closes its idle ones.
   */
  public static void authenticate(HttpFields.Mutable headers, Member relay, String clientAddress) {
    headers
        .put(SECRET_HEADER, relay.secret())
        .put(CLIENT_HEADER, clientAddress)
        .put(HttpHeader.CONNECTION, "close");
  }

  public CompletableFuture<Session> openSocket(
      Member relay, String path, String clientAddress, Session.Listener listener) {
    var upgrade =
        new ClientUpgradeRequest(URI.create(relay.url().replaceFirst("^http", "ws") + path));
    upgrade.setHeader(SECRET_HEADER, relay.secret());
    upgrade.setHeader(CLIENT_HEADER, clientAddress);
    upgrade.setTimeout(2 * CONNECT_TIMEOUT.toMillis(), TimeUnit.MILLISECONDS);
    try {
      return sockets.connect(listener, upgrade);
    } catch (IOException | RuntimeException e) {
      return failedFuture(e);
    }
  }

  @Override
  public void close() {
    LifeCycle.stop(sockets);
    LifeCycle.stop(http);
  }
}
