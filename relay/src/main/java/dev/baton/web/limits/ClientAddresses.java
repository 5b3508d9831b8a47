package dev.baton.web.limits;

import static java.util.Objects.requireNonNullElse;

import com.google.common.net.InetAddresses;
import dev.baton.cluster.PeerClient;
import dev.baton.cluster.Peers;
import java.math.BigInteger;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/**
 * Determines who is at the other end of a request: a client, a proxy that speaks for one, or
 * another relay. The routes for relays do not exist for anyone else.
 */
public final class ClientAddresses extends Handler.Wrapper {
  private static final String ADDRESS = ClientAddresses.class.getName();
  private static final String FROM_RELAY = ADDRESS + ".relay";

  private final Predicate<InetAddress> isProxy;
  private final Peers peers;

  /** {@code isProxy} names the proxies that are trusted besides loopback. */
  public ClientAddresses(Predicate<InetAddress> isProxy, Peers peers) {
    this.isProxy = isProxy;
    this.peers = peers;
  }

  @Override
  public boolean handle(Request request, Response response, Callback callback) throws Exception {
    HttpFields headers = request.getHeaders();
    String secret = headers.get(PeerClient.SECRET_HEADER);
    if (secret != null && peers.isOwnSecret(secret)) {
      request.setAttribute(FROM_RELAY, true);
      request.setAttribute(ADDRESS, requireNonNullElse(headers.get(PeerClient.CLIENT_HEADER), ""));
    } else if (Request.getPathInContext(request).startsWith(PeerClient.PATH)) {
      Response.writeError(request, response, callback, HttpStatus.NOT_FOUND_404);
      return true;
    } else {
      var peer = (InetSocketAddress) request.getConnectionMetaData().getRemoteSocketAddress();
      request.setAttribute(
          ADDRESS,
          addressOf(peer.getAddress(), headers.getCSV(HttpHeader.X_FORWARDED_FOR, false), isProxy));
    }
    return super.handle(request, response, callback);
  }

  /** The address of the client that made the request. */
  public static String of(Request request) {
    return (String) request.getAttribute(ADDRESS);
  }

  /** Such a request has passed the other relay's checks of host, origin and rate. */
  public static boolean isFromRelay(Request request) {
    return request.getAttribute(FROM_RELAY) != null;
  }

  /**
   * Trusts X-Forwarded-For only from a proxy, and only its last entry, which the proxy added. An
   * IPv6 address counts as its /64, because one subscriber has all of it.
   */
  static String addressOf(
      InetAddress peer, List<String> forwardedFor, Predicate<InetAddress> isProxy) {
    String last = forwardedFor.isEmpty() ? "" : forwardedFor.get(forwardedFor.size() - 1);
    InetAddress address =
        (peer.isLoopbackAddress() || isProxy.test(peer))
                && !last.contains("%")
                && InetAddresses.isInetAddress(last)
            ? InetAddresses.forString(last)
            : peer;
    if (address instanceof Inet6Address && !address.isLoopbackAddress()) {
      byte[] network = Arrays.copyOf(Arrays.copyOf(address.getAddress(), 8), 16);
      return InetAddresses.toAddrString(
              InetAddresses.fromIPv6BigInteger(new BigInteger(1, network)))
          + "/64";
    }
    return InetAddresses.toAddrString(address);
  }
}
