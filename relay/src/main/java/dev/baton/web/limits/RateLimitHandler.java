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

/** Holds each sender to its rate, and enters failed authentication in the audit trail. */
public final class RateLimitHandler extends Handler.Wrapper {
  /** A sender who has been quiet may send this many seconds' worth at once. */
  private static final int BURST_SECONDS = 10;

  /** What a stranger's request counts for if a route refuses it, as it does a guess. */
  private static final int REFUSED_COST = 10;

  /** After a restart, every browser behind one address comes back at once. */
  private static final int RECONNECTING_FACTOR = 10;

  private static final int SENDERS = 20_000;

  private record Key(Actor sender, RouteClass routeClass, long rate) {}

  private final Limits limits;
  private final ClientIdentifier clients;
  private final Audit audit;
  private final LoadingCache<Key, Bucket> buckets =
      CacheBuilder.newBuilder()
          .maximumSize(SENDERS)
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
    if (key.rate > 0) {
      ConsumptionProbe probe = buckets.getUnchecked(key).tryConsumeAndReturnRemaining(1);
      if (!probe.isConsumed()) {
        var refusal =
            RejectionResponse.tooMuch(
                "More than " + key.rate + " requests a second.",
                Duration.ofNanos(probe.getNanosToWaitForRefill()).toSeconds() + 1);
        audit.recordRepeatable(AuditEvent.of(key.sender, "limit.rate").ending(refusal.outcome()));
        refusal.send(request, response, callback);
        return true;
      }
    }
    return super.handle(
        request,
        response,
        Callback.from(() -> judge(request, response.getStatus(), key, routeClass), callback));
  }

  private Key keyOf(Actor sender, RouteClass routeClass) {
    if (sender.kind() == Actor.Kind.AGENT) {
      return new Key(sender, RouteClass.MCP, limits.agentRate());
    }
    long rate = limits.anonymousRate();
    return new Key(
        sender,
        routeClass,
        switch (routeClass) {
          case HEALTH -> 0;
          case EXTENSION -> rate * RECONNECTING_FACTOR;
          default -> rate;
        });
  }

  private void judge(Request request, int status, Key key, RouteClass routeClass) {
    if (status >= 400 && key.rate > 0 && key.sender.kind() == Actor.Kind.STRANGER) {
      buckets.getUnchecked(key).tryConsumeAsMuchAsPossible(REFUSED_COST - 1);
    }
    if (status == 401) {
      Optional.ofNullable(request.getHeaders().get(HttpHeader.AUTHORIZATION))
          .ifPresent(clients::forget);
    }
    failedAuthentication(request, status, routeClass)
        .ifPresent(
            action ->
                audit.recordRepeatable(
                    AuditEvent.of(Actor.stranger(ClientIdentifier.addressOf(request)), action)
                        .ending("forbidden")));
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
    // Whoever only looks at the console while signed out has tried nothing.
    return Optional.of("auth.console").filter(action -> request.getMethod().equals("POST"));
  }
}
