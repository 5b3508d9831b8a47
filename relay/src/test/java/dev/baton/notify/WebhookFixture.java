package dev.baton.notify;

import dev.baton.fixture.TestRelay;
import dev.baton.fixture.ToolResult;
import dev.baton.fixture.Wait;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/**
 * A relay whose webhook is {@code chat}, and a second fake service, {@code phone}, that is not
 * configured.
 */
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

  /** Returns once every due message has been sent and its result stored. */
  void awaitDeliveries() {
    Wait.until(
        () -> {
          relay.sendDue();
          return new OutboxStore(relay.database()).findDue(relay.clock.millis()).isEmpty();
        });
  }

  void advanceSeconds(long seconds) {
    awaitDeliveries();
    relay.advanceTime(Duration.ofSeconds(seconds));
    awaitDeliveries();
  }
}
