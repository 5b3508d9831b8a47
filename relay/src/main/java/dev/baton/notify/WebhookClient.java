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

/** Posts messages. It never blocks its caller, and its futures never fail. */
public final class WebhookClient {
  public static final Duration TIMEOUT = Duration.ofSeconds(10);
  private static final int MAX_ANSWER_BYTES = 16 * 1024;

  private final Clock clock;
  private final Supplier<HttpClient> http =
      Suppliers.memoize(() -> HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build());

  public WebhookClient(Clock clock) {
    this.clock = clock;
  }

  /** Sends a message that says that it is a test, with {@code link} in a handoff's link's place. */
  public CompletableFuture<Delivery> test(Webhook webhook, String link) {
    return send(webhook, Message.test(link));
  }

  CompletableFuture<Delivery> send(Webhook webhook, Message message) {
    var answer = new Answer();
    return CompletableFuture.supplyAsync(http)
        .thenCompose(
            client -> {
              var exchange = client.sendAsync(WebhookRequests.of(webhook, message), answer);
              // Unlike the request's own timeout, this also ends a body that never does.
              return exchange
                  .copy()
                  .orTimeout(TIMEOUT.toSeconds(), TimeUnit.SECONDS)
                  .whenComplete((response, error) -> exchange.cancel(true));
            })
        .handleAsync(
            (response, error) -> {
              HttpResponse.ResponseInfo head = answer.head;
              return head == null
                  ? Delivery.unanswered(webhook, error, TIMEOUT)
                  : Delivery.answered(
                      webhook,
                      head.statusCode(),
                      head.headers(),
                      answer.body.toString(UTF_8),
                      clock.instant());
            });
  }

  /** Keeps the status and the start of the body, which count even if the rest never comes. */
  private static final class Answer implements HttpResponse.BodyHandler<Void> {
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
                          bytes, 0, Math.min(bytes.length, MAX_ANSWER_BYTES - body.size()))));
    }
  }
}
