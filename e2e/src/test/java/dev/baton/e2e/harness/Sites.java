package dev.baton.e2e.harness;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * One spec's HTTP server on loopback, for any host under example.com, example.net and example.org.
 */
public final class Sites implements AutoCloseable {
  private static final AtomicInteger HOSTS = new AtomicInteger();

  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final Map<String, Site> byHost = new ConcurrentHashMap<>();
  private final HttpServer server;

  public Sites() {
    var address = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    server = Unchecked.get(() -> HttpServer.create(address, 0));
    server.setExecutor(threads);
    server.createContext("/", exchange -> Unchecked.run(() -> respond(exchange)));
    server.start();
  }

  /**
   * A host under {@code domain} that no other spec uses, so that it has no identity, grant or
   * cookie yet. Chrome gives the frames of another domain a process of their own.
   */
  public Site fresh(String domain) {
    return at("site" + HOSTS.incrementAndGet() + "." + domain);
  }

  /** The site with exactly this host, such as a subdomain of another site, or {@code localhost}. */
  public Site at(String host) {
    return byHost.computeIfAbsent(host, name -> new Site(name, server.getAddress().getPort()));
  }

  private void respond(HttpExchange exchange) throws Exception {
    try (exchange) {
      var body = new String(exchange.getRequestBody().readAllBytes(), ISO_8859_1);
      var request =
          new Request(
              exchange.getRequestMethod(),
              exchange.getRequestURI(),
              exchange.getRequestHeaders(),
              body);
      at(request.header("Host").replaceFirst("\\.?:\\d+$", "")).respond(request).send(exchange);
    }
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }
}
