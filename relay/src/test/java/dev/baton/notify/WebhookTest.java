package dev.baton.notify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.fixture.Json;
import dev.baton.fixture.LogCapture;
import dev.baton.fixture.Operator;
import dev.baton.fixture.ToolResult;
import dev.baton.fixture.Wait;
import dev.baton.protocol.HandoffMove;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A running relay's deliveries. */
class WebhookTest extends WebhookFixture {
  @Test
  void thePersonIsNotifiedOnceAndOnlyWhenTheHandoffWaits() {
    browser.connect();
    assertThat(handoff("prepare", true, "reason", "Your code").text()).contains("notified: none");
    advanceSeconds(5);
    assertThat(chat.received).isEmpty();

    ToolResult asked = handoff();
    poll(asked);
    handoff();
    advanceSeconds(5);

    assertThat(asked.text()).contains("notified: desktop, webhook");
    assertThat(chat.shown)
        .containsExactly(
            "ada needs you on mail. The agent says: “Your code”\n" + asked.get("link"));
  }

  @Test
  void aHangingWebhookDoesNotBlockToolCalls() {
    CompletableFuture<Void> release = chat.site.hold("*");

    ToolResult asked = handoff();
    Wait.until(() -> !chat.site.requests.isEmpty());
    relay.advanceOneSecond();

    assertThat(poll(asked).get("state")).isEqualTo("waiting");
    release.complete(null);
    awaitDeliveries();
    assertThat(chat.site.requests).hasSize(1);
  }

  @Test
  void aTemporaryFailureIsRetriedFourTimesAndARefusalIsNotRetried() {
    chat.fail(5, new FakeChatService.Reply(503, ""));
    handoff();
    List.of(1, 5, 25, 120, 200).forEach(this::advanceSeconds);
    assertThat(chat.received).hasSize(5);

    chat.fail(1, GONE);
    relay.agent("bob").call("browser_handoff", "identity", "mail");
    advanceSeconds(200);
    assertThat(chat.received).hasSize(6);
  }

  @Test
  void retryAfterAppliesToEveryHandoff() {
    chat.fail(1, new FakeChatService.Reply(429, "", "30"));
    handoff();
    awaitDeliveries();
    ToolResult second = relay.agent("bob").call("browser_handoff", "identity", "mail");

    advanceSeconds(29);
    assertThat(chat.received).hasSize(1);
    assertThat(second.get("webhook_error")).contains("429");
    advanceSeconds(1);
    assertThat(chat.shown).hasSize(2);
  }

  @Test
  void aFailureShowsEverywhereWithoutTheUrlUntilADeliverySucceeds() throws IOException {
    Operator operator = Operator.signIn(relay);
    chat.fail(1, GONE);
    ToolResult asked;
    try (var log = new LogCapture()) {
      asked = handoff();
      awaitDeliveries();
      assertThat(log.text()).contains("404").doesNotContain(FakeChatService.SECRET);
    }

    assertThat(poll(asked).get("webhook_error"))
        .isEqualTo("Delivery failed. Discord answered HTTP 404.");
    assertThat(handoff().text()).contains("notified: none");
    assertThat(reports(operator)).allMatch(report -> report.contains("Unknown Webhook"));
    assertThat(reports(operator) + relay.dataFolderText()).doesNotContain(FakeChatService.SECRET);
    assertThat(Json.parse(relay.run("doctor", "--json").out()).get("checks"))
        .filteredOn(check -> check.get("check").asText().equals("webhook"))
        .extracting(check -> check.get("status").asText())
        .containsExactly("warn");

    advanceSeconds(600);

    assertThat(poll(asked).text()).doesNotContain("webhook");
    assertThat(handoff().text()).contains("notified: webhook");
    assertThat(reports(operator)).noneMatch(report -> report.contains("404:"));
  }

  private List<String> reports(Operator operator) {
    return List.of(
        operator.get("/").body(),
        operator.get("/handoffs").body(),
        operator.get("/notifications").body(),
        relay.run("doctor").out(),
        relay.run("notify", "show").out());
  }

  @Test
  void aNewHandoffReportsNoNotificationIfTheLatestDeliveryFailed() {
    chat.fail(2, GONE);
    handoff();
    awaitDeliveries();

    assertThat(relay.agent("bob").call("browser_handoff", "identity", "mail").text())
        .contains("notified: none");
  }

  @ParameterizedTest
  @CsvSource({"4, 2", "300, 150", "1800, 600", "86400, 600"})
  void anUnansweredHandoffGetsOneReminder(int ttl, int after) {
    ToolResult asked = handoff("ttl_s", ttl);

    advanceSeconds(after - 1);
    assertThat(chat.shown).hasSize(1);
    advanceSeconds(1);
    assertThat(chat.shown).hasSize(2);
    advanceSeconds(after - 1);
    advanceSeconds(ttl);

    assertThat(chat.shown)
        .hasSize(2)
        .endsWith("Reminder: ada still needs you on mail.\n" + asked.get("link"));
  }

  @Test
  void aHandoffThatWasPreparedForLongIsRemindedOfBeforeItExpires() {
    browser.connect();
    ToolResult prepared = handoff("prepare", true, "ttl_s", 20);
    advanceSeconds(12);
    poll(prepared);
    // The notice follows the browser's answer, for which a poll does not wait.
    Wait.until(() -> !chat.shown.isEmpty());

    advanceSeconds(4);

    assertThat(chat.shown).hasSize(2);
  }

  @Test
  void aRepeatedCallMovesTheReminderOnlyIfItShortensTheTime() {
    handoff("ttl_s", 3600);
    advanceSeconds(100);
    handoff("ttl_s", 3600);
    advanceSeconds(400);
    handoff("ttl_s", 20);

    advanceSeconds(9);
    assertThat(chat.shown).hasSize(1);
    advanceSeconds(1);
    assertThat(chat.shown).hasSize(2);
  }

  @Test
  void anOpenedHandoffGetsNoReminder() {
    browser.connect();
    ToolResult asked = handoff("ttl_s", 20);
    awaitDeliveries();
    browser.move(asked.get("handoff_id"), null, HandoffMove.OPEN);

    advanceSeconds(11);

    assertThat(chat.shown).hasSize(1);
  }

  @Test
  void aNoticeThatCameLateIsNotFollowedByItsReminderAtOnce() {
    chat.fail(1, new FakeChatService.Reply(429, "", "60"));
    handoff("ttl_s", 100);

    advanceSeconds(60);
    assertThat(chat.shown).singleElement().asString().startsWith("ada needs");
    advanceSeconds(20);
    assertThat(chat.shown).hasSize(2);
  }

  @Test
  void aRestartNeitherLosesNorDuplicatesMessages() {
    chat.fail(1, new FakeChatService.Reply(503, ""));
    ToolResult asked = handoff();
    awaitDeliveries();

    for (int seconds : List.of(1, 1, 600, 600)) {
      restart();
      poll(asked);
      advanceSeconds(seconds);
    }

    assertThat(chat.shown)
        .extracting(text -> text.startsWith("Reminder"))
        .containsExactly(false, true);
  }

  @Test
  void shutdownWaitsForDeliveriesInFlight() {
    relay.restart("--notify-url", phone.url(), "--stop-timeout", "60s");
    CompletableFuture<Void> release = phone.site.hold("*");
    handoff();
    Wait.until(() -> !phone.site.requests.isEmpty());

    var stopping = new Thread(relay::close);
    stopping.start();
    Wait.until(() -> isRunningCodeOf(stopping, Notifications.class) || !stopping.isAlive());
    release.complete(null);
    Wait.until(() -> !stopping.isAlive());
    relay.start("--notify-url", phone.url());
    advanceSeconds(5);

    assertThat(phone.received).hasSize(1);
  }

  private static boolean isRunningCodeOf(Thread thread, Class<?> type) {
    return Stream.of(thread.getStackTrace())
        .anyMatch(frame -> frame.getClassName().equals(type.getName()));
  }

  @Test
  void undeliveredMessagesAreSentToAReplacementWebhook() {
    chat.fail(1, GONE);
    ToolResult asked = handoff();
    awaitDeliveries();

    relay.restart("--notify-url", phone.url(), "--notify-format", "ntfy");
    advanceSeconds(5);

    assertThat(phone.shown).containsExactly("ada needs you on mail.\n" + poll(asked).get("link"));
    assertThat(poll(asked).get("webhook_error")).isEmpty();
  }
}
