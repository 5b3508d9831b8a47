package dev.baton.notify;

import dev.baton.fixture.TestRelay;
import dev.baton.fixture.ToolResult;
import dev.baton.fixture.Wait;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** A stage whose relay has a webhook, and a second service that nothing uses yet. */
abstract class WebhookFixture extends TestRelay {
  static final FakeChatService.Reply GONE =
      new FakeChatService.Reply(
          404, "{\"message\": \"Unknown Webhook " + FakeChatService.SECRET + "\"}");

  final FakeChatService chat = new FakeChatService(Format.DISCORD);
  final FakeChatService phone = new FakeChatService(Format.NTFY);

  @BeforeEach
  final void restart() {
    relay.restart("--notify-url", chat.url(), "--notify-format", "discord");
  }

  @AfterEach
  final void stopServices() {
    chat.close();
    phone.close();
  }

  ToolResult handoff(Object... arguments) {
    return agent.call(
        "browser_handoff",
        Stream.concat(Stream.of("identity", "mail"), Stream.of(arguments)).toArray());
  }

  ToolResult poll(ToolResult handoff) {
    return agent.call(
        "browser_handoff_wait", "handoff_id", handoff.get("handoff_id"), "timeout_s", 0);
  }

  /** Returns once all that is due has been sent, and its answer stored. */
  void settle() {
    Wait.until(
        () -> {
          relay.sendDue();
          return new OutboxStore(relay.database()).due(relay.clock.millis()).isEmpty();
        });
  }

  void pass(long seconds) {
    settle();
    relay.advanceTime(Duration.ofSeconds(seconds));
    settle();
  }
}
