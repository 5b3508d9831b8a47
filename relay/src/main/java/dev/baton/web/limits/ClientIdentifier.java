package dev.baton.web.limits;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.net.InetAddresses;
import dev.baton.access.BearerAuthenticator;
import dev.baton.audit.Actor;
import dev.baton.token.Secrets;
import java.math.BigInteger;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.server.Request;

/**
 * Tells whose limits a request counts against: an agent's, or else its address's. It lets nobody
 * in, so it can remember a token, which spares each call a second look at the database.
 */
public final class ClientIdentifier {
  private static final int REMEMBERED = 20_000;
  private static final String ATTRIBUTE = ClientIdentifier.class.getName();

  private final BearerAuthenticator authenticator;
  private final Cache<String, Actor> byToken =
      CacheBuilder.newBuilder().maximumSize(REMEMBERED).build();

  ClientIdentifier(BearerAuthenticator authenticator) {
    this.authenticator = authenticator;
  }

  /** For the handlers behind the {@link RateLimitHandler}. */
  static Actor of(Request request) {
    return (Actor) request.getAttribute(ATTRIBUTE);
  }

  Actor identify(Request request) {
    String authorization = request.getHeaders().get(HttpHeader.AUTHORIZATION);
    Actor sender =
        Optional.ofNullable(authorization)
            .flatMap(this::agentOf)
            .orElseGet(() -> Actor.stranger(addressOf(request)));
    request.setAttribute(ATTRIBUTE, sender);
    return sender;
  }

  private Optional<Actor> agentOf(String authorization) {
    String hash = Secrets.hash(authorization);
    Actor known = byToken.getIfPresent(hash);
    if (known != null) {
      return Optional.of(known);
    }
    Optional<Actor> found =
        authenticator
            .authenticate(authorization)
            .map(agent -> Actor.agent(agent.id(), agent.name()));
    found.ifPresent(agent -> byToken.put(hash, agent));
    return found;
  }

  /** For a token that a route has refused. */
  void forget(String authorization) {
    byToken.invalidate(Secrets.hash(authorization));
  }

  public static String addressOf(Request request) {
    var peer = (InetSocketAddress) request.getConnectionMetaData().getRemoteSocketAddress();
    return addressOf(
        peer.getAddress(), request.getHeaders().getCSV(HttpHeader.X_FORWARDED_FOR, false));
  }

  /**
   * Only a proxy on this machine is believed, and only about the address that it added itself. One
   * subscriber has a whole /64 of IPv6.
   */
  static String addressOf(InetAddress peer, List<String> forwardedFor) {
    String last = forwardedFor.isEmpty() ? "" : forwardedFor.get(forwardedFor.size() - 1);
    InetAddress address =
        peer.isLoopbackAddress() && !last.contains("%") && InetAddresses.isInetAddress(last)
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
