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

/** The relay, as the bridge reaches it: one POST for each line, and never a second try. */
public final class RelayClient {
  private static final Duration CONNECTING = Duration.ofSeconds(5);

  /** Longer than the relay lets any call run. */
  private static final Duration ANSWERING = Duration.ofSeconds(75);

  /**
   * An older relay, or a proxy that buffers, sends no head before the answer. A wait then holds up
   * its page's next call for this long, since that call may be what it waits for.
   */
  private static final Duration QUEUING = Duration.ofSeconds(1);

  private static final Pattern VISIBLE_ASCII = Pattern.compile("[!-~]+");
  private static final String GET_A_TOKEN = " Get a token with: baton agent add NAME";

  private final String origin;
  private final String token;
  private final SendOrder order = new SendOrder();
  private final String session = Long.toHexString(ThreadLocalRandom.current().nextLong());

  /** It is slow to make, and the first line is read and parsed meanwhile. */
  private final CompletableFuture<HttpClient> http =
      CompletableFuture.supplyAsync(
          () ->
              HttpClient.newBuilder()
                  .version(HttpClient.Version.HTTP_1_1)
                  .connectTimeout(CONNECTING)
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
   * Never fails. Cancelling the result hangs up, which the relay takes as a cancellation. One
   * page's calls reach the relay in the order in which they are given here.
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
    var unused = outcome.whenComplete((ending, cancelled) -> queued.complete(null));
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
    return outcome.completeOnTimeout(lost(line), ANSWERING.toSeconds(), TimeUnit.SECONDS);
  }

  private void exchange(
      JsonRpcLine line,
      HttpRequest request,
      Consumer<JsonRpcLine> notifications,
      CompletableFuture<Void> queued,
      CompletableFuture<ForwardResult> outcome) {
    if (line.toolName().equals("browser_wait_for")) {
      var unused = queued.completeOnTimeout(null, QUEUING.toMillis(), TimeUnit.MILLISECONDS);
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
                (response, error) -> error == null ? read(line, response) : explain(line, error))
            .thenAccept(outcome::complete);
    var unusedToo = outcome.whenComplete((ending, cancelled) -> sending.cancel(true));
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
      mirror(request, "MCP-Protocol-Version", revision);
      mirror(request, "Mcp-Method", line.method());
      mirror(request, "Mcp-Name", line.toolName());
    }
    return request.build();
  }

  private static void mirror(HttpRequest.Builder request, String header, String value) {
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
      case 502, 504 -> lost(line);
      case 429, 503 ->
          ForwardResult.Failed.down(
              "The relay at " + origin + " is busy or stopping. Try again shortly.");
      default ->
          new ForwardResult.Failed(
              "%s gave no MCP answer (HTTP %d). Give --url the address that baton serve prints."
                  .formatted(origin, status));
    };
  }

  private ForwardResult explain(JsonRpcLine line, Throwable error) {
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
        : lost(line);
  }

  private ForwardResult lost(JsonRpcLine line) {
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
