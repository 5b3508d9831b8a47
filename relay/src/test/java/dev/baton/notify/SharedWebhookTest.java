package dev.baton.notify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.cli.RunningRelay;
import dev.baton.cluster.ThreeRelays;
import dev.baton.fixture.Wait;
import java.time.Duration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class SharedWebhookTest extends ThreeRelays {
  @AutoClose private final FakeChatService chat = new FakeChatService(Format.DISCORD);

  @Override
  protected String[] flags() {
    return new String[] {"--notify-url", chat.url(), "--notify-format", "discord"};
  }

  private void sendOnEveryRelay() {
    Wait.until(
        () -> {
          all().parallelStream().forEach(RunningRelay::sendDue);
          return new OutboxStore(first.database()).findDue(clock.millis()).isEmpty();
        });
  }

  @Test
  void theNoticeAndTheReminderAreSentOnceEvenIfEveryRelayTries() {
    newHandoff();
    sendOnEveryRelay();
    assertThat(chat.received).hasSize(1);

    clock.advance(Duration.ofMinutes(11));
    sendOnEveryRelay();
    assertThat(chat.received).hasSize(2);
  }
}
