package dev.baton.url;

import dev.baton.failure.FailureException;
import dev.baton.protocol.ErrorCode;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Where the relay can be reached.
 *
 * @param publicUrl what links start with
 * @param hosts the names and addresses, loopback aside, under which {@code port} is the relay
 */
public record RelayAddress(WebUrl publicUrl, Set<String> hosts, int port) {
  /** {@code path} begins with a slash. */
  public String link(String path) {
    return publicUrl.origin() + path;
  }

  /** The URL in {@code text}, if an agent may send a page there. */
  public WebUrl parseAllowed(String text) {
    WebUrl url = WebUrl.parse(text);
    if (isOwn(url)) {
      throw new FailureException(
          ErrorCode.URL_NOT_ALLOWED,
          "That is the relay's own address. Its links are for the person: pass them on.");
    }
    return url;
  }

  public boolean isOwn(WebUrl url) {
    boolean publicHost = url.host().equals(publicUrl.host());
    if (url.port() == port && (publicHost || url.isLoopback() || hosts.contains(url.host()))) {
      return true;
    }
    // A proxy on one of the default ports usually redirects from the other.
    boolean publicPort =
        url.port() == publicUrl.port() || (isDefault(url.port()) && isDefault(publicUrl.port()));
    return publicPort && (publicHost || (url.isLoopback() && publicUrl.isLoopback()));
  }

  /** All that {@link #isOwn} holds for, with one of loopback's names standing for the others. */
  public List<String> origins() {
    return Stream.concat(
            Stream.concat(Stream.of("127.0.0.1", publicUrl.host()), hosts.stream().sorted())
                .map(host -> "http://" + host + ":" + port),
            isDefault(publicUrl.port())
                ? Stream.of("http://" + publicUrl.host(), "https://" + publicUrl.host())
                : Stream.of(publicUrl.origin()))
        .distinct()
        .toList();
  }

  private static boolean isDefault(int port) {
    return port == 80 || port == 443;
  }

  /** Whether a request may name this host. DNS rebinding needs a name, so any address may. */
  public boolean acceptsHost(WebUrl url) {
    return url.isIpAddress()
        || url.isLoopback()
        || url.host().equals(publicUrl.host())
        || hosts.contains(url.host());
  }
}
