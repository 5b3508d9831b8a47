package dev.baton.web.limits;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.baton.access.BearerAuthenticator;
import dev.baton.audit.Actor;
import dev.baton.token.Secrets;
import java.util.Optional;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.server.Request;

/**
 * Determines whose limits a request counts against: the agent's if it has a valid token, otherwise
 * its address's. This class grants no access, so it can cache tokens and save a database query per
 * call.
 */
final class ClientIdentifier {
  private static final int MAX_CACHED_TOKENS = 20_000;
  private static final String ATTRIBUTE = ClientIdentifier.class.getName();

  private final BearerAuthenticator authenticator;
  private final Cache<String, Actor> byToken =
      CacheBuilder.newBuilder().maximumSize(MAX_CACHED_TOKENS).build();

  ClientIdentifier(BearerAuthenticator authenticator) {
    this.authenticator = authenticator;
  }

  /** The client of a request that has passed the {@link RateLimitHandler}. */
  static Actor of(Request request) {
    return (Actor) request.getAttribute(ATTRIBUTE);
  }

  Actor identify(Request request) {
    String authorization = request.getHeaders().get(HttpHeader.AUTHORIZATION);
    Actor client =
        Optional.ofNullable(authorization)
            .flatMap(this::agentOf)
            .orElseGet(() -> Actor.unauthenticated(ClientAddresses.of(request)));
    request.setAttribute(ATTRIBUTE, client);
    return client;
  }

  private Optional<Actor> agentOf(String authorization) {
    String hash = Secrets.hash(authorization);
    Actor cached = byToken.getIfPresent(hash);
    if (cached != null) {
      return Optional.of(cached);
    }
    Optional<Actor> found =
        authenticator
            .authenticate(authorization)
            .map(agent -> Actor.agent(agent.id(), agent.name()));
    found.ifPresent(agent -> byToken.put(hash, agent));
    return found;
  }

  /** Removes a token from the cache after a route has rejected it. */
  void evictToken(String authorization) {
    byToken.invalidate(Secrets.hash(authorization));
  }
}
