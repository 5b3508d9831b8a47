package dev.baton.stdio;

import java.util.Optional;
import java.util.concurrent.Flow;
import java.util.function.Consumer;

/**
 * Reads the body of an answer, JSON or an event stream, in which the relay gives each message one
 * line. Notifications are passed on as they come.
 */
final class Reading implements Flow.Subscriber<String> {
  private static final String DATA = "data:";

  private final Consumer<Line> notifications;
  private volatile Optional<Line> answer = Optional.empty();

  Reading(Consumer<Line> notifications) {
    this.notifications = notifications;
  }

  Optional<Line> answer() {
    return answer;
  }

  @Override
  public void onSubscribe(Flow.Subscription subscription) {
    subscription.request(Long.MAX_VALUE);
  }

  @Override
  public void onNext(String text) {
    Optional<Line> line =
        Line.parse(text.startsWith(DATA) ? text.substring(DATA.length()).strip() : text)
            .filter(Line::isJsonRpc);
    if (line.isPresent() && line.get().method().isEmpty()) {
      answer = line;
    } else {
      line.ifPresent(notifications);
    }
  }

  @Override
  public void onError(Throwable failure) {}

  @Override
  public void onComplete() {}
}
