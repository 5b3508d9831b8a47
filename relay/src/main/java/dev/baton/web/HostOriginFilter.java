package dev.baton.web;

import dev.baton.files.Transfers;
import dev.baton.protocol.SharedRules;
import dev.baton.url.RelayAddress;
import dev.baton.url.WebUrl;
import dev.baton.web.limits.ClientAddresses;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.jspecify.annotations.Nullable;

/**
 * Checks Host and Origin before every route, so that no web page can use the relay from a browser.
 */
final class HostOriginFilter extends Handler.Wrapper {
  private record ParsedHost(String host, WebUrl url) {}

  /** Nearly every request names the same Host, which need not be parsed each time. */
  private volatile @Nullable ParsedHost lastHost;

  private final RelayAddress address;
  private final Set<String> extensionOrigins;

  HostOriginFilter(RelayAddress address, List<String> extensionIds) {
    this.address = address;
    this.extensionOrigins =
        extensionIds.stream()
            .map(id -> "chrome-extension://" + id)
            .collect(Collectors.toUnmodifiableSet());
  }

  @Override
  public boolean handle(Request request, Response response, Callback callback) throws Exception {
    response
        .getHeaders()
        .put(HttpHeader.CACHE_CONTROL, "no-store")
        .put("X-Content-Type-Options", "nosniff")
        .put("Referrer-Policy", "no-referrer");
    if (ClientAddresses.isFromRelay(request)) {
      return super.handle(request, response, callback);
    }
    Optional<WebUrl> requested = parseOwnHost(request.getHttpURI().getAuthority());
    if (requested.isEmpty()) {
      return reject(
          response,
          callback,
          "The relay does not answer to this Host. To use this name, start it with --public-url.");
    }
    if (!isOriginAllowed(
        Request.getPathInContext(request),
        request.getHeaders().get(HttpHeader.ORIGIN),
        requested.get())) {
      return reject(
          response,
          callback,
          "The relay does not take this request from this Origin. For an extension with another id, start it with --extension-id.");
    }
    return super.handle(request, response, callback);
  }

  private Optional<WebUrl> parseOwnHost(@Nullable String host) {
    ParsedHost last = lastHost;
    if (last != null && last.host.equals(host)) {
      return Optional.of(last.url);
    }
    Optional<WebUrl> url = WebUrl.tryParse("http://" + host).filter(address::acceptsHost);
    url.ifPresent(own -> lastHost = new ParsedHost(String.valueOf(host), own));
    return url;
  }

  private boolean isOriginAllowed(String path, @Nullable String origin, WebUrl requested) {
    if (path.startsWith(SharedRules.DEVICE_PATH + "/")) {
      return isOwnOrigin(origin, requested);
    }
    if (origin == null) {
      // Chrome sends no Origin with an extension's GET, but always sends one for a WebSocket.
      return !path.startsWith(SharedRules.SOCKET_PATH);
    }
    if (path.startsWith(SharedRules.SOCKET_PATH) || path.startsWith(Transfers.PATH)) {
      return extensionOrigins.contains(origin);
    }
    return extensionOrigins.contains(origin) || isOwnOrigin(origin, requested);
  }

  private boolean isOwnOrigin(@Nullable String origin, WebUrl requested) {
    return requested.origin().equals(origin) || address.publicUrl().origin().equals(origin);
  }

  private static boolean reject(Response response, Callback callback, String message) {
    response.setStatus(403);
    response.getHeaders().put(HttpHeader.CONTENT_TYPE, "text/plain; charset=utf-8");
    Content.Sink.write(response, true, message + "\n", callback);
    return true;
  }
}
