package dev.baton.web.limits;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import dev.baton.access.BearerAuthenticator;
import dev.baton.audit.Actor;
import dev.baton.audit.Audit;
import dev.baton.audit.AuditEvent;
import io.github.bucket4j.Bucket;
import io.github.bucket4j.ConsumptionProbe;
import java.time.Duration;
import java.util.Optional;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/**
 * Limits each client's request rate, and records failed authentication in the audit trail. Jetty's
 * {@code DoSHandler} cannot tell a client how long to wait, or charge more for a rejected request.
 */
public final class RateLimitHandler extends Handler.Wrapper {
  /** A client that has been idle may send this many seconds' worth of requests at once. */
  private static final int BURST_SECONDS = 10;

  /** An anonymous request that a route rejects counts as this many, which slows down guessing. */
  private static final int REJECTED_REQUEST_COST = 10;

  /** After a restart, every browser behind one address reconnects at once. */
  private static final int EXTENSION_RATE_FACTOR = 10;

  private static final int MAX_BUCKETS = 20_000;

  private record Key(Actor client, RouteClass routeClass, long rate) {}

  private final Limits limits;
  private final ClientIdentifier clients;
  private final Audit audit;
  private final LoadingCache<Key, Bucket> buckets =
      CacheBuilder.newBuilder()
          .maximumSize(MAX_BUCKETS)
          .build(CacheLoader.from(RateLimitHandler::bucketFor));

  public RateLimitHandler(Limits limits, BearerAuthenticator authenticator, Audit audit) {
    this.limits = limits;
    this.clients = new ClientIdentifier(authenticator);
    this.audit = audit;
  }

  private static Bucket bucketFor(Key key) {
    return Bucket.builder()
        .withNanosecondPrecision()
        .addLimit(
            limit ->
                limit
                    .capacity(key.rate * BURST_SECONDS)
                    .refillGreedy(key.rate, Duration.ofSeconds(1)))
        .build();
  }

  @Override
  public boolean handle(Request request, Response response, Callback callback) throws Exception {
    RouteClass routeClass = RouteClass.of(request);
    Key key = keyOf(clients.identify(request), routeClass);
    if (ClientAddresses.isFromRelay(request)) {
      return super.handle(request, response, callback);
    }
    if (key.rate > 0) {
      ConsumptionProbe probe = buckets.getUnchecked(key).tryConsumeAndReturnRemaining(1);
      if (!probe.isConsumed()) {
        var rejection =
            RejectionResponse.rateLimited(
                "More than " + key.rate + " requests a second.",
                Duration.ofNanos(probe.getNanosToWaitForRefill()).toSeconds() + 1);
        audit.recordRepeatable(
            AuditEvent.of(key.client, "limit.rate").withOutcome(rejection.outcome()));
        rejection.send(request, response, callback);
        return true;
      }
    }
    return super.handle(
        request,
        response,
        Callback.from(
            () -> afterResponse(request, response.getStatus(), key, routeClass), callback));
  }

  private Key keyOf(Actor client, RouteClass routeClass) {
    if (client.kind() == Actor.Kind.AGENT) {
      return new Key(client, RouteClass.MCP, limits.agentRate());
    }
    long rate = limits.anonymousRate();
    return new Key(
        client,
        routeClass,
        switch (routeClass) {
          case HEALTH -> 0;
          case EXTENSION -> rate * EXTENSION_RATE_FACTOR;
          default -> rate;
        });
  }

  private void afterResponse(Request request, int status, Key key, RouteClass routeClass) {
    if (status >= 400 && key.rate > 0 && key.client.kind() == Actor.Kind.STRANGER) {
      buckets.getUnchecked(key).tryConsumeAsMuchAsPossible(REJECTED_REQUEST_COST - 1);
    }
    if (status == 401) {
      Optional.ofNullable(request.getHeaders().get(HttpHeader.AUTHORIZATION))
          .ifPresent(clients::evictToken);
    }
    failedAuthentication(request, status, routeClass)
        .ifPresent(
            action ->
                audit.recordRepeatable(
                    AuditEvent.of(Actor.unauthenticated(ClientAddresses.of(request)), action)
                        .withOutcome("forbidden")));
  }

  private static Optional<String> failedAuthentication(
      Request request, int status, RouteClass routeClass) {
    if (routeClass == RouteClass.OAUTH_TOKENS) {
      return Optional.of("auth.oauth").filter(action -> status == 400 || status == 401);
    } else if (status != 401) {
      return Optional.empty();
    } else if (routeClass.needsToken()) {
      return Optional.of("auth.token");
    } else if (routeClass == RouteClass.METRICS) {
      return Optional.of("auth.metrics");
    }
    // Viewing the console while signed out is not a sign-in attempt.
    return Optional.of("auth.console").filter(action -> request.getMethod().equals("POST"));
  }
}
