package dev.baton.web;

import dev.baton.files.Transfers;
import dev.baton.url.RelayAddress;
import dev.baton.url.WebUrl;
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
  private record Known(String host, WebUrl url) {}

  /** Nearly every request names the same Host, which need not be parsed each time. */
  private volatile @Nullable Known lastKnown;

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
    Optional<WebUrl> asked = ownUrlAt(request.getHttpURI().getAuthority());
    if (asked.isEmpty()) {
      return refuse(
          response,
          callback,
          "The relay does not answer to this Host. To use this name, start it with --public-url.");
    }
    if (!admits(
        Request.getPathInContext(request),
        request.getHeaders().get(HttpHeader.ORIGIN),
        asked.get())) {
      return refuse(
          response,
          callback,
          "The relay does not take this request from this Origin. For an extension with another id, start it with --extension-id.");
    }
    return super.handle(request, response, callback);
  }

  private Optional<WebUrl> ownUrlAt(@Nullable String host) {
    Known last = lastKnown;
    if (last != null && last.host.equals(host)) {
      return Optional.of(last.url);
    }
    Optional<WebUrl> url = WebUrl.tryParse("http://" + host).filter(address::acceptsHost);
    url.ifPresent(own -> lastKnown = new Known(String.valueOf(host), own));
    return url;
  }

  private boolean admits(String path, @Nullable String origin, WebUrl asked) {
    if (origin == null) {
      // Chrome names no Origin on an extension's GET, but always on a WebSocket.
      return !path.startsWith(ExtensionSockets.PATH);
    }
    if (path.startsWith(ExtensionSockets.PATH) || path.startsWith(Transfers.PATH)) {
      return extensionOrigins.contains(origin);
    }
    return extensionOrigins.contains(origin)
        || origin.equals(asked.origin())
        || origin.equals(address.publicUrl().origin());
  }

  private static boolean refuse(Response response, Callback callback, String why) {
    response.setStatus(403);
    response.getHeaders().put(HttpHeader.CONTENT_TYPE, "text/plain; charset=utf-8");
    Content.Sink.write(response, true, why + "\n", callback);
    return true;
  }
}
