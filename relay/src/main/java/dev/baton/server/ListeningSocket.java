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
 * The relay's socket, and the addresses that follow from it.
 *
 * @param url the address as it was bound
 * @param localUrl the address for a program on the same machine
 */
public record ListeningSocket(
    ServerSocketChannel socket,
    InetSocketAddress wanted,
    String url,
    String localUrl,
    RelayAddress address) {
  /** Large enough for every browser to reconnect at once after a restart. */
  private static final int BACKLOG = 4096;

  /**
   * With {@code late}, a fixed port is bound only by {@link #listen}. Until then a load balancer is
   * refused and tries another relay, where it would otherwise wait for this one's start.
   */
  static ListeningSocket bind(Settings settings, boolean late) {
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
      ServerSocketChannel socket =
          ServerSocketChannel.open().setOption(StandardSocketOptions.SO_REUSEADDR, true);
      int port =
          late && settings.port != 0
              ? settings.port
              : listen(socket, wanted).socket().getLocalPort();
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
          wanted,
          "http://" + bound.host() + ":" + port,
          local.origin(),
          new RelayAddress(requireNonNullElse(publicUrl, local), hosts, port));
    } catch (IOException e) {
      throw cannotListen(wanted, e);
    }
  }

  private static FailureException cannotListen(InetSocketAddress address, IOException cause) {
    return FailureException.invalid(
        "Cannot listen on %s port %d: %s. If the port is in use, stop the other program or choose another with --port."
            .formatted(address.getHostString(), address.getPort(), cause.getMessage()));
  }

  /** Binds the socket unless it is bound. */
  void listen() {
    try {
      if (!socket.socket().isBound()) {
        listen(socket, wanted);
      }
    } catch (IOException e) {
      throw cannotListen(wanted, e);
    }
  }

  /**
   * The address for another machine. A socket on every interface gets the first one's IPv4 address.
   */
  String networkUrl() {
    if (!wanted.getAddress().isAnyLocalAddress()) {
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

  private static ServerSocketChannel listen(ServerSocketChannel socket, InetSocketAddress address)
      throws IOException {
    try {
      return socket.bind(address, BACKLOG);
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
