package dev.baton.outbound;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import com.google.common.base.Suppliers;
import com.google.common.io.ByteSource;
import com.google.common.io.ByteStreams;
import com.google.common.net.PercentEscaper;
import dev.baton.time.Scheduler;
import dev.baton.url.WebUrl;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.NoRouteToHostException;
import java.net.UnknownHostException;
import java.util.List;
import java.util.function.Supplier;
import javax.net.ssl.SSLException;
import org.apache.hc.client5.http.ConnectTimeoutException;
import org.apache.hc.client5.http.classic.methods.HttpGet;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.config.RequestConfig;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.ManagedHttpClientConnectionFactory;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.net.URIAuthority;
import org.apache.hc.core5.util.Timeout;

/**
 * Sends GET requests to untrusted URLs. It resolves the host once, checks every address against the
 * {@link AddressRule}, and connects to one of the checked addresses, so DNS rebinding cannot
 * redirect it. It follows no redirects: the caller requests the new URL, which is checked again. It
 * sends no cookies or credentials, uses no proxy, and keeps no connection open.
 */
public final class GuardedHttp {
  /** Finds a host's addresses, as {@link InetAddress#getAllByName} does. */
  public interface Resolver {
    InetAddress[] addressesOf(String host) throws UnknownHostException;
  }

  private static final PercentEscaper TARGET_ESCAPER =
      new PercentEscaper("-._~!$&'()*+,;=:@/?%", false);

  private final AddressRule rule;
  private final Resolver resolver;
  private final Scheduler scheduler;
  private final Supplier<CloseableHttpClient> client;

  public GuardedHttp(AddressRule rule, Resolver resolver, Scheduler scheduler, String userAgent) {
    this.rule = rule;
    this.resolver = resolver;
    this.scheduler = scheduler;
    client = Suppliers.memoize(() -> newClient(userAgent));
  }

  private static CloseableHttpClient newClient(String userAgent) {
    return HttpClients.custom()
        .setConnectionManager(
            PoolingHttpClientConnectionManagerBuilder.create()
                .setConnectionFactory(
                    ManagedHttpClientConnectionFactory.builder()
                        .http1Config(
                            Http1Config.custom()
                                .setMaxLineLength(32 * 1024)
                                .setMaxHeaderCount(200)
                                .build())
                        .build())
                .setDefaultConnectionConfig(
                    ConnectionConfig.custom().setConnectTimeout(Timeout.ofSeconds(4)).build())
                .build())
        .setConnectionReuseStrategy((request, response, context) -> false)
        .setUserAgent(userAgent)
        .disableRedirectHandling()
        .disableCookieManagement()
        .disableAuthCaching()
        .disableAutomaticRetries()
        .build();
  }

  /**
   * Blocks until the response is read, up to {@code maxBytes}, or until {@code deadline} on the
   * scheduler's clock.
   */
  public FetchResult get(WebUrl url, int maxBytes, long deadline) {
    if (rule.refuses(url)) {
      return new FetchResult.Refused();
    }
    List<InetAddress> addresses;
    try {
      addresses = List.of(resolver.addressesOf(url.host()));
    } catch (UnknownHostException e) {
      return new FetchResult.Failed("its name is not known");
    }
    if (!addresses.stream().allMatch(address -> rule.allows(url, address))) {
      return new FetchResult.Refused();
    }
    for (InetAddress address : addresses) {
      try {
        return scheduler.now() < deadline ? exchange(url, address, maxBytes, deadline) : tooSlow();
      } catch (ConnectException | NoRouteToHostException | ConnectTimeoutException e) {
        // The host may listen on its next address.
      } catch (SSLException e) {
        return new FetchResult.Failed("no trusted TLS connection could be made");
      } catch (IOException | IllegalArgumentException | IllegalStateException e) {
        return scheduler.now() < deadline
            ? new FetchResult.Failed("it gave no valid answer")
            : tooSlow();
      }
    }
    return new FetchResult.Failed("it takes no connection");
  }

  private static FetchResult tooSlow() {
    return new FetchResult.Failed("it answers too slowly");
  }

  private FetchResult exchange(WebUrl url, InetAddress address, int maxBytes, long deadline)
      throws IOException {
    var request = new HttpGet("/");
    request.setScheme(url.scheme());
    request.setAuthority(
        new URIAuthority(url.host(), url.origin().endsWith(":" + url.port()) ? url.port() : -1));
    request.setPath(
        TARGET_ESCAPER.escape(url.requestTarget()).replaceAll("%(?![0-9a-fA-F]{2})", "%25"));
    request.setConfig(
        RequestConfig.custom()
            .setProtocolUpgradeEnabled(false)
            .setAuthenticationEnabled(false)
            .build());
    Scheduler.Timer timer = scheduler.runAt(deadline, request::cancel);
    try {
      return read(
          client
              .get()
              .executeOpen(
                  new HttpHost(url.scheme(), address, url.host(), url.port()), request, null),
          maxBytes);
    } finally {
      timer.cancel();
      // Drops the socket. Closing the response would first read an endless body to its end.
      request.cancel();
    }
  }

  private static FetchResult read(ClassicHttpResponse response, int maxBytes) {
    HttpEntity entity = response.getEntity();
    var body = new ByteArrayOutputStream();
    boolean complete = true;
    if (entity != null && response.getCode() / 100 == 2) {
      try {
        var content = entity.getContent();
        ByteStreams.copy(ByteStreams.limit(content, maxBytes), body);
        complete = content.read() < 0;
      } catch (IOException e) {
        complete = false;
      }
    }
    Header location = response.getCode() / 100 == 3 ? response.getFirstHeader("Location") : null;
    ContentType type = entity == null ? null : ContentType.parseLenient(entity.getContentType());
    return new FetchResult.Response(
        response.getCode(),
        location == null ? "" : new String(location.getValue().getBytes(ISO_8859_1), UTF_8),
        type == null ? "" : Ascii.toLowerCase(type.getMimeType()),
        type == null ? null : type.getCharset(),
        ByteSource.wrap(body.toByteArray()),
        complete);
  }
}
