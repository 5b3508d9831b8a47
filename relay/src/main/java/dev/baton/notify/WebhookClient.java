package dev.baton.notify;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Suppliers;
import java.io.ByteArrayOutputStream;
import java.net.http.HttpClient;
import java.net.http.HttpResponse;
import java.time.Clock;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Posts messages to webhooks. It never blocks its caller, and its futures never fail. */
public final class WebhookClient {
  public static final Duration TIMEOUT = Duration.ofSeconds(10);
  private static final int MAX_RESPONSE_BYTES = 16 * 1024;

  private final Clock clock;
  private final Supplier<HttpClient> http =
      Suppliers.memoize(() -> HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build());

  public WebhookClient(Clock clock) {
    this.clock = clock;
  }

  /** Sends a test message, with {@code link} in place of a handoff's link. */
  public CompletableFuture<Delivery> test(Webhook webhook, String link) {
    return send(webhook, Message.test(link));
  }

  CompletableFuture<Delivery> send(Webhook webhook, Message message) {
    var received = new PartialResponse();
    return CompletableFuture.supplyAsync(http)
        .thenCompose(
            client -> {
              var exchange = client.sendAsync(WebhookRequests.of(webhook, message), received);
              // Unlike the request's own timeout, this also covers a response body that never ends.
              return exchange
                  .copy()
                  .orTimeout(TIMEOUT.toSeconds(), TimeUnit.SECONDS)
                  .whenComplete((response, error) -> exchange.cancel(true));
            })
        .handleAsync(
            (response, error) -> {
              HttpResponse.ResponseInfo head = received.head;
              return head == null
                  ? Delivery.fromError(webhook, error, TIMEOUT)
                  : Delivery.fromResponse(
                      webhook,
                      head.statusCode(),
                      head.headers(),
                      received.body.toString(UTF_8),
                      clock.instant());
            });
  }

  /** Keeps the status and the start of the body, which are used even if the rest never arrives. */
  private static final class PartialResponse implements HttpResponse.BodyHandler<Void> {
    private final ByteArrayOutputStream body = new ByteArrayOutputStream();
    private volatile HttpResponse.@Nullable ResponseInfo head;

    @Override
    public HttpResponse.BodySubscriber<Void> apply(HttpResponse.ResponseInfo info) {
      head = info;
      return HttpResponse.BodySubscribers.ofByteArrayConsumer(
          chunk ->
              chunk.ifPresent(
                  bytes ->
                      body.write(
                          bytes, 0, Math.min(bytes.length, MAX_RESPONSE_BYTES - body.size()))));
    }
  }
}
