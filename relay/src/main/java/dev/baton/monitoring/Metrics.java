package dev.baton.monitoring;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.baton.audit.Audit;
import dev.baton.token.BearerToken;
import dev.baton.token.Secrets;
import dev.baton.web.Routes;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.security.MessageDigest;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Serves {@code /metrics} to callers with the metrics token. Loopback is not trusted, since behind
 * a proxy every request comes from there. An agent's token is not accepted, since the metrics span
 * workspaces.
 */
public final class Metrics implements Routes {
  private static final String PATH = "/metrics";

  private final byte[] tokenHash;
  private final CompletableFuture<Meters> meters;

  private Metrics(String token, Audit audit, List<Gauge> gauges) {
    tokenHash = hashOf(token);
    // Micrometer loads in the background. Earlier events are counted once it has loaded.
    var loading = CompletableFuture.supplyAsync(() -> new Meters(gauges));
    audit.listen(
        event -> {
          var unused = loading.thenAccept(loaded -> loaded.count(event));
        });
    meters = loading;
  }

  /** Without a token nothing is measured, and the route says how to turn it on. */
  public static Routes withToken(@Nullable String token, Audit audit, List<Gauge> gauges) {
    return token == null || token.isBlank()
        ? routes -> routes.get(PATH, Metrics::refuse)
        : new Metrics(token, audit, gauges);
  }

  @Override
  public void addTo(RoutesConfig routes) {
    routes.get(
        PATH,
        context -> {
          if (BearerToken.parse(context.header("Authorization"))
              .filter(given -> MessageDigest.isEqual(tokenHash, hashOf(given)))
              .isPresent()) {
            context
                .contentType("text/plain; version=0.0.4; charset=utf-8")
                .result(meters.join().scrape());
          } else {
            refuse(context);
          }
        });
  }

  private static byte[] hashOf(String token) {
    return Secrets.hash(token.strip()).getBytes(UTF_8);
  }

  private static void refuse(Context context) {
    context
        .status(401)
        .header("WWW-Authenticate", "Bearer")
        .result(
            "Start the relay with --metrics-token TOKEN (or BATON_METRICS_TOKEN), and send: Authorization: Bearer TOKEN\n");
  }
}
