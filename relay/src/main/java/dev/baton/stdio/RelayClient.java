package dev.baton.stdio;

import static dev.baton.stdio.RelayEndpoint.CONNECT_TIMEOUT;
import static dev.baton.stdio.RelayEndpoint.RESPONSE_TIMEOUT;
import static dev.baton.stdio.RelayEndpoint.VISIBLE_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.common.base.Throwables;
import java.net.ConnectException;
import java.net.http.HttpClient;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import javax.net.ssl.SSLHandshakeException;

/** The bridge's HTTP client for the relay. It sends one POST for each line, and never retries. */
public final class RelayClient {
  /**
   * An older relay, or a buffering proxy, sends no headers before the result. A wait then delays
   * its page's next call for only this long, since that call may be what it waits for.
   */
  private static final Duration QUEUE_CONFIRMATION_TIMEOUT = Duration.ofSeconds(1);

  private final RelayEndpoint relay;
  private final SendOrder order = new SendOrder();
  private final String session = Long.toHexString(ThreadLocalRandom.current().nextLong());

  /** Built in the background, since that is slow; the first line is parsed meanwhile. */
  private final CompletableFuture<HttpClient> http =
      CompletableFuture.supplyAsync(
          () ->
              HttpClient.newBuilder()
                  .version(HttpClient.Version.HTTP_1_1)
                  .connectTimeout(CONNECT_TIMEOUT)
                  .build());

  public RelayClient(RelayEndpoint relay) {
    this.relay = relay;
  }

  /**
   * Never completes exceptionally. Cancelling the result closes the connection, which cancels the
   * call in the relay. Each page's calls reach the relay in the order in which they are passed
   * here.
   */
  CompletableFuture<ForwardResult> send(
      JsonRpcLine line,
      String revision,
      Map<String, String> headers,
      Consumer<JsonRpcLine> notifications) {
    Optional<ForwardResult> refused = relay.tokenFailure();
    if (refused.isPresent()) {
      return completedFuture(refused.get());
    }
    long readAt = System.nanoTime();
    var outcome = new CompletableFuture<ForwardResult>();
    var queued = new CompletableFuture<Void>();
    var unused = outcome.whenComplete((result, cancelled) -> queued.complete(null));
    var unusedToo =
        order
            .enqueue(line, queued)
            .thenRunAsync(
                () -> {
                  if (!outcome.isDone()) {
                    exchange(
                        line,
                        post(line, revision, headers, readAt),
                        notifications,
                        queued,
                        outcome);
                  }
                });
    return outcome.completeOnTimeout(
        relay.noResponse(line), RESPONSE_TIMEOUT.toSeconds(), TimeUnit.SECONDS);
  }

  private void exchange(
      JsonRpcLine line,
      HttpRequest request,
      Consumer<JsonRpcLine> notifications,
      CompletableFuture<Void> queued,
      CompletableFuture<ForwardResult> outcome) {
    if (line.toolName().equals("browser_wait_for")) {
      var unused =
          queued.completeOnTimeout(
              null, QUEUE_CONFIRMATION_TIMEOUT.toMillis(), TimeUnit.MILLISECONDS);
    }
    var sending =
        http.join()
            .sendAsync(
                request,
                head -> {
                  queued.complete(null);
                  return HttpResponse.BodySubscribers.fromLineSubscriber(
                      new ResponseReader(notifications), ResponseReader::response, UTF_8, null);
                });
    var unused =
        sending
            .handle(
                (response, error) ->
                    error == null
                        ? relay.resultOf(line, response.statusCode(), response.body())
                        : failureOf(line, error))
            .thenAccept(outcome::complete);
    var unusedToo = outcome.whenComplete((result, cancelled) -> sending.cancel(true));
  }

  private HttpRequest post(
      JsonRpcLine line, String revision, Map<String, String> headers, long readAt) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(relay.uri())
            .header("Mcp-Session-Id", session)
            .POST(HttpRequest.BodyPublishers.ofString(line.text(), UTF_8));
    relay.headers().forEach(request::header);
    headers.forEach(request::header);
    if (!line.pageIds().isEmpty()) {
      long heldMs = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - readAt);
      request.header("Baton-Held-Ms", Long.toString(heldMs));
    }
    if (!revision.isEmpty()) {
      addEncodedHeader(request, "MCP-Protocol-Version", revision);
      addEncodedHeader(request, "Mcp-Method", line.method());
      addEncodedHeader(request, "Mcp-Name", line.toolName());
    }
    return request.build();
  }

  private static void addEncodedHeader(HttpRequest.Builder request, String header, String value) {
    if (VISIBLE_ASCII.matcher(value).matches()) {
      request.header(header, value);
    } else if (!value.isEmpty()) {
      request.header(
          header, "=?base64?" + Base64.getEncoder().encodeToString(value.getBytes(UTF_8)) + "?=");
    }
  }

  private ForwardResult failureOf(JsonRpcLine line, Throwable error) {
    List<Throwable> causes = Throwables.getCausalChain(error);
    if (causes.stream()
        .anyMatch(
            cause ->
                cause instanceof ConnectException
                    || cause instanceof HttpConnectTimeoutException)) {
      return relay.notConnected();
    }
    return causes.stream().anyMatch(SSLHandshakeException.class::isInstance)
        ? relay.untrusted()
        : relay.noResponse(line);
  }
}
