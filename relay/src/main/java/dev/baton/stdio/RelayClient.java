package dev.baton.stdio;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.common.base.Throwables;
import dev.baton.failure.FailureException;
import dev.baton.protocol.ErrorCode;
import dev.baton.url.WebUrl;
import java.net.ConnectException;
import java.net.URI;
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
import java.util.regex.Pattern;
import javax.net.ssl.SSLHandshakeException;

/** The bridge's HTTP client for the relay. It sends one POST for each line, and never retries. */
public final class RelayClient {
  private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(5);

  /** Longer than the relay lets any call run. */
  private static final Duration RESPONSE_TIMEOUT = Duration.ofSeconds(75);

  /**
   * An older relay, or a buffering proxy, sends no headers before the result. A wait then delays
   * its page's next call for only this long, since that call may be what it waits for.
   */
  private static final Duration QUEUE_CONFIRMATION_TIMEOUT = Duration.ofSeconds(1);

  private static final Pattern VISIBLE_ASCII = Pattern.compile("[!-~]+");
  private static final String GET_A_TOKEN = " Get a token with: baton agent add NAME";

  private final String origin;
  private final String token;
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

  /** {@code token} is empty if there is none. */
  public RelayClient(WebUrl relay, String token) {
    relay.requireStrictHost("The relay's URL");
    if (relay.userInfo().isPresent()) {
      throw FailureException.invalid(
          "The relay's URL takes no user name or password: BATON_TOKEN is the only credential.");
    }
    this.origin = relay.origin();
    this.token = token.strip();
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
    if (!VISIBLE_ASCII.matcher(token).matches()) {
      return completedFuture(
          new ForwardResult.Failed(
              ErrorCode.FORBIDDEN,
              (token.isEmpty() ? "BATON_TOKEN is not set." : "BATON_TOKEN is not a token.")
                  + GET_A_TOKEN));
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
        noResponse(line), RESPONSE_TIMEOUT.toSeconds(), TimeUnit.SECONDS);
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
                (response, error) -> error == null ? read(line, response) : failureOf(line, error))
            .thenAccept(outcome::complete);
    var unusedToo = outcome.whenComplete((result, cancelled) -> sending.cancel(true));
  }

  private HttpRequest post(
      JsonRpcLine line, String revision, Map<String, String> headers, long readAt) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(origin + "/mcp"))
            .header("Authorization", "Bearer " + token)
            .header("Content-Type", "application/json")
            .header("Accept", "application/json, text/event-stream")
            .header("Mcp-Session-Id", session)
            .POST(HttpRequest.BodyPublishers.ofString(line.text(), UTF_8));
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

  private ForwardResult read(JsonRpcLine line, HttpResponse<Optional<JsonRpcLine>> response) {
    int status = response.statusCode();
    if (status == 401) {
      return new ForwardResult.Failed(
          ErrorCode.FORBIDDEN,
          "The relay at %s refused BATON_TOKEN: it is wrong or revoked.%s"
              .formatted(origin, GET_A_TOKEN));
    }
    if (response.body().isPresent()) {
      return new ForwardResult.Answered(response.body().get());
    }
    return switch (status) {
      case 202 -> new ForwardResult.Accepted();
      case 502, 504 -> noResponse(line);
      case 429, 503 ->
          ForwardResult.Failed.down(
              "The relay at " + origin + " is busy or stopping. Try again shortly.");
      default ->
          new ForwardResult.Failed(
              "%s gave no MCP answer (HTTP %d). Give --url the address that baton serve prints."
                  .formatted(origin, status));
    };
  }

  private ForwardResult failureOf(JsonRpcLine line, Throwable error) {
    List<Throwable> causes = Throwables.getCausalChain(error);
    if (causes.stream()
        .anyMatch(
            cause ->
                cause instanceof ConnectException
                    || cause instanceof HttpConnectTimeoutException)) {
      return ForwardResult.Failed.down(
          "Cannot reach the relay at %s: it is not running there. Start it with: baton serve"
              .formatted(origin));
    }
    return causes.stream().anyMatch(SSLHandshakeException.class::isInstance)
        ? new ForwardResult.Failed("No trusted TLS connection could be made to " + origin + ".")
        : noResponse(line);
  }

  private ForwardResult noResponse(JsonRpcLine line) {
    if (!line.method().equals("tools/call")) {
      return ForwardResult.Failed.down(
          "Cannot reach the relay at " + origin + ": no answer came. It may not be running.");
    }
    return new ForwardResult.Failed(
        ErrorCode.OUTCOME_UNKNOWN,
        "outcome_unknown: no answer came from the relay at %s, which may have stopped. The call may have run: look before you repeat it."
            .formatted(origin));
  }
}
