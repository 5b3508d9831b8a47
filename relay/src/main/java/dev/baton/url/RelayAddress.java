package dev.baton.url;

import com.google.common.collect.Streams;
import dev.baton.failure.FailureException;
import dev.baton.protocol.ErrorCode;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Where the relay can be reached.
 *
 * @param publicUrl the base URL of the relay's links
 * @param hosts the relay's other host names and IP addresses, apart from loopback
 * @param otherRelays the addresses of the relays that share its database, which serve the same
 *     console
 */
public record RelayAddress(
    WebUrl publicUrl, Set<String> hosts, int port, Supplier<List<WebUrl>> otherRelays) {
  public RelayAddress(WebUrl publicUrl, Set<String> hosts, int port) {
    this(publicUrl, hosts, port, List::of);
  }

  public RelayAddress withOtherRelays(Supplier<List<WebUrl>> urls) {
    return new RelayAddress(publicUrl, hosts, port, urls);
  }

  /** {@code path} begins with a slash. */
  public String link(String path) {
    return publicUrl.origin() + path;
  }

  /** Parses a URL that an agent wants to open, and refuses the relay's own address. */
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
    for (WebUrl other : otherRelays.get()) {
      if (url.port() == other.port()
          && (url.host().equals(other.host()) || (url.isLoopback() && other.isLoopback()))) {
        return true;
      }
    }
    // A proxy on one of the default ports usually redirects from the other.
    boolean publicPort =
        url.port() == publicUrl.port()
            || (isDefaultPort(url.port()) && isDefaultPort(publicUrl.port()));
    return publicPort && (publicHost || (url.isLoopback() && publicUrl.isLoopback()));
  }

  /** The origins for which {@link #isOwn} is true, with 127.0.0.1 for all loopback names. */
  public List<String> origins() {
    return Streams.concat(
            Stream.concat(Stream.of("127.0.0.1", publicUrl.host()), hosts.stream().sorted())
                .map(host -> "http://" + host + ":" + port),
            isDefaultPort(publicUrl.port())
                ? Stream.of("http://" + publicUrl.host(), "https://" + publicUrl.host())
                : Stream.of(publicUrl.origin()),
            otherRelays.get().stream().map(WebUrl::origin))
        .distinct()
        .toList();
  }

  private static boolean isDefaultPort(int port) {
    return port == 80 || port == 443;
  }

  /**
   * Whether to accept a request for this host. Any IP address is accepted, since DNS rebinding
   * needs a name.
   */
  public boolean acceptsHost(WebUrl url) {
    return url.isIpAddress()
        || url.isLoopback()
        || url.host().equals(publicUrl.host())
        || hosts.contains(url.host());
  }
}
