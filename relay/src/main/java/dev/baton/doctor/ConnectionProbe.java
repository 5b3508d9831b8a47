package dev.baton.doctor;

import com.google.common.base.Throwables;
import dev.baton.monitoring.Health;
import dev.baton.protocol.Protocol;
import dev.baton.protocol.SharedRules;
import dev.baton.url.WebUrl;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.WebSocket;
import java.net.http.WebSocketHandshakeException;
import java.nio.channels.UnresolvedAddressException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLException;

/**
 * Tests a connection to the relay. Each method returns what went wrong, as the end of a sentence.
 */
final class ConnectionProbe {
  private static final Duration TIMEOUT = Duration.ofSeconds(5);

  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final String runId;

  ConnectionProbe(String runId) {
    this.runId = runId;
  }

  Optional<String> health(String origin) {
    return awaitResult(
        CompletableFuture.completedFuture(origin + Health.PATH)
            .thenCompose(
                url ->
                    http.sendAsync(
                        HttpRequest.newBuilder(URI.create(url)).build(),
                        HttpResponse.BodyHandlers.ofString()))
            .thenApply(this::findProblem));
  }

  private Optional<String> findProblem(HttpResponse<String> response) {
    Optional<String> run = response.headers().firstValue(Health.RUN_HEADER);
    if (run.isEmpty()) {
      return Optional.of("answers with HTTP " + response.statusCode() + ", and not as a relay.");
    } else if (!run.get().equals(runId)) {
      return Optional.of("leads to another relay.");
    }
    return response.statusCode() == 200
        ? Optional.empty()
        : Optional.of("reports a fault: " + response.body());
  }

  Optional<String> webSocket(WebUrl url) {
    return awaitResult(
        http.newWebSocketBuilder()
            .header("Origin", "chrome-extension://" + Protocol.EXTENSION_ID)
            .buildAsync(
                URI.create(url.origin().replaceFirst("http", "ws") + SharedRules.SOCKET_PATH),
                new WebSocket.Listener() {})
            .thenApply(
                socket -> {
                  socket.abort();
                  return Optional.empty();
                }));
  }

  private static Optional<String> awaitResult(CompletableFuture<Optional<String>> attempt) {
    return attempt
        .exceptionally(failure -> Optional.of(explain(failure)))
        .completeOnTimeout(
            Optional.of("does not answer within " + TIMEOUT.toSeconds() + " s."),
            TIMEOUT.toSeconds(),
            TimeUnit.SECONDS)
        .join();
  }

  private static String explain(Throwable failure) {
    Throwable root = Throwables.getRootCause(failure);
    if (root instanceof UnresolvedAddressException) {
      return "has a name that does not resolve on this machine.";
    }
    for (Throwable cause : Throwables.getCausalChain(failure)) {
      if (cause instanceof WebSocketHandshakeException refused) {
        return "answers with HTTP " + refused.getResponse().statusCode() + ".";
      } else if (cause instanceof SSLException) {
        return "fails in TLS, or has a certificate that Java does not trust: " + root.getMessage();
      } else if (cause instanceof ConnectException) {
        return "does not accept connections.";
      }
    }
    return "fails: " + root;
  }
}
