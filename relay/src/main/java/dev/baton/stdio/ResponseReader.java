package dev.baton.stdio;

import java.util.Optional;
import java.util.concurrent.Flow;
import java.util.function.Consumer;

/**
 * Reads a response body, JSON or an event stream, which has one message on each line. Notifications
 * are passed on as they arrive.
 */
final class ResponseReader implements Flow.Subscriber<String> {
  private static final String DATA = "data:";

  private final Consumer<JsonRpcLine> notifications;
  private volatile Optional<JsonRpcLine> response = Optional.empty();

  ResponseReader(Consumer<JsonRpcLine> notifications) {
    this.notifications = notifications;
  }

  Optional<JsonRpcLine> response() {
    return response;
  }

  @Override
  public void onSubscribe(Flow.Subscription subscription) {
    subscription.request(Long.MAX_VALUE);
  }

  @Override
  public void onNext(String text) {
    Optional<JsonRpcLine> line =
        JsonRpcLine.parse(text.startsWith(DATA) ? text.substring(DATA.length()).strip() : text)
            .filter(JsonRpcLine::isJsonRpc);
    if (line.isPresent() && line.get().method().isEmpty()) {
      response = line;
    } else {
      line.ifPresent(notifications);
    }
  }

  @Override
  public void onError(Throwable failure) {}

  @Override
  public void onComplete() {}
}
