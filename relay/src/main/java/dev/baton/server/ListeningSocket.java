package dev.baton.server;

import static java.util.Objects.requireNonNullElse;

import dev.baton.failure.FailureException;
import dev.baton.url.RelayAddress;
import dev.baton.url.WebUrl;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.StandardSocketOptions;
import java.nio.channels.ServerSocketChannel;
import java.util.Comparator;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The relay's bound socket, and the addresses that follow from it.
 *
 * @param url the address as it was bound
 * @param localUrl the address for a program on the same machine
 */
public record ListeningSocket(
    ServerSocketChannel socket, String url, String localUrl, RelayAddress address) {
  /** Large enough for every browser to reconnect at once after a restart. */
  private static final int BACKLOG = 4096;

  static ListeningSocket bind(Settings settings) {
    WebUrl publicUrl = settings.publicUrl;
    if (publicUrl != null && !publicUrl.href().equals(publicUrl.origin() + "/")) {
      throw FailureException.invalid(
          "--public-url takes only a scheme, a host and a port, as in https://baton.example.com.");
    }
    if (settings.port < 0 || settings.port > 0xffff) {
      throw FailureException.invalid("--port is from 0 to 65535.");
    }
    var wanted = new InetSocketAddress(settings.host, settings.port);
    if (wanted.isUnresolved()) {
      throw FailureException.invalid("--host " + settings.host + " is no address of this machine.");
    }
    try {
      ServerSocketChannel socket = open(wanted);
      int port = socket.socket().getLocalPort();
      WebUrl bound = urlOf(settings.host, port);
      boolean isWildcard = wanted.getAddress().isAnyLocalAddress();
      Stream<InetAddress> addresses =
          isWildcard
              ? NetworkInterface.networkInterfaces().flatMap(NetworkInterface::inetAddresses)
              : Stream.of(wanted.getAddress());
      Set<String> hosts =
          Stream.concat(
                  Stream.of(bound), addresses.map(address -> urlOf(address.getHostAddress(), port)))
              .map(WebUrl::host)
              .collect(Collectors.toUnmodifiableSet());
      WebUrl local = isWildcard ? urlOf("127.0.0.1", port) : bound;
      return new ListeningSocket(
          socket,
          "http://" + bound.host() + ":" + port,
          local.origin(),
          new RelayAddress(requireNonNullElse(publicUrl, local), hosts, port));
    } catch (IOException e) {
      throw FailureException.invalid(
          "Cannot listen on %s port %d: %s. If the port is in use, stop the other program or choose another with --port."
              .formatted(settings.host, settings.port, e.getMessage()));
    }
  }

  /**
   * The address for another machine. A socket on every interface gets the first one's IPv4 address.
   */
  String networkUrl() {
    if (!socket.socket().getInetAddress().isAnyLocalAddress()) {
      return localUrl;
    }
    try {
      return NetworkInterface.networkInterfaces()
          .sorted(Comparator.comparingInt(NetworkInterface::getIndex))
          .flatMap(NetworkInterface::inetAddresses)
          .filter(
              each ->
                  each instanceof Inet4Address
                      && !each.isLoopbackAddress()
                      && !each.isLinkLocalAddress())
          .findFirst()
          .map(first -> urlOf(first.getHostAddress(), address.port()).origin())
          .orElse(localUrl);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static ServerSocketChannel open(InetSocketAddress address) throws IOException {
    ServerSocketChannel socket = ServerSocketChannel.open();
    try {
      return socket.setOption(StandardSocketOptions.SO_REUSEADDR, true).bind(address, BACKLOG);
    } catch (IOException e) {
      socket.close();
      throw e;
    }
  }

  private static WebUrl urlOf(String host, int port) {
    String bare = host.replaceAll("%.*|[\\[\\]]", "");
    return WebUrl.parse("http://" + (bare.contains(":") ? "[" + bare + "]" : bare) + ":" + port);
  }
}
