package dev.baton.e2e.specs.handoff;

import static dev.baton.e2e.harness.Wait.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.Json;
import dev.baton.e2e.harness.OwnEnvironment;
import dev.baton.e2e.harness.Response;
import dev.baton.e2e.harness.RunsInParallel;
import dev.baton.e2e.harness.Site;
import dev.baton.e2e.harness.Spec;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** How the person is notified of a handoff: the desktop notification, the badge and the webhook. */
@OwnEnvironment
@RunsInParallel
class NotificationSpec extends Spec {
  private Site chat;

  @BeforeEach
  void startWithNoNotifications() {
    chat = sites.at("127.0.0.1");
    site.page("/", "<h1>Home</h1>");
    addIdentity(site);
    awaitNotificationCount(0);
  }

  private void awaitNotificationCount(int count) {
    eventually(
        () -> {
          assertThat(chromium.inWorker("chrome.action.getBadgeText({})").asText())
              .isEqualTo(count == 0 ? "" : Integer.toString(count));
          assertThat(chromium.inWorker("chrome.notifications.getAll()")).hasSize(count);
        });
  }

  @Test
  void aWaitingHandoffHasANotificationAndABadgeUntilThePersonComes() {
    var handoff = agent.handOff(site.host());

    assertThat(handoff.reply().field("notified").toString()).contains("desktop");
    awaitNotificationCount(1);
    person.follow(handoff);
    awaitNotificationCount(0);
  }

  @Test
  void nobodyIsNotifiedOfAPreparedWindowUntilTheAgentWaits() {
    var handoff = agent.handOff(site.host(), "prepare", true);
    assertThat(handoff.reply().field("notified")).isEmpty();
    awaitNotificationCount(0);

    assertThat(handoff.poll().string("state")).isEqualTo("waiting");

    awaitNotificationCount(1);
  }

  @Test
  void aDismissedNotificationComesBackOnReconnection() {
    agent.handOff(site.host());
    awaitNotificationCount(1);
    chromium.inWorker(
        "chrome.notifications.getAll().then((all) => chrome.notifications.clear(Object.keys(all)[0]))");

    relay.restartWith();

    awaitOnline();
    awaitNotificationCount(1);
  }

  @Test
  void theWebhookIsRetriedAndNeverDelaysTheHandoff() {
    var mayFail = new CountDownLatch(1);
    var hook =
        chat.route(
            "/hook",
            request -> {
              var first = chat.requests("/hook").size() == 1;
              mayFail.await();
              return Response.text("text/plain", "ok").status(first ? 503 : 200);
            });
    relay.restartWith("--notify-url", hook);
    awaitOnline();

    var handoff = agent.handOff(site.host(), "reason", "Your code, please.");
    agent.handOff(site.host());
    mayFail.countDown();

    eventually(() -> assertThat(chat.requests("/hook")).hasSize(2));
    var notice = Json.parse(chat.requests("/hook").get(1).body());
    assertThat(notice.path("link").asText()).isEqualTo(handoff.link());
    assertThat(notice.path("agent").asText()).isEqualTo(agent.name());
    assertThat(notice.path("identity").asText()).isEqualTo(site.host());
    assertThat(notice.path("reason").asText()).isEqualTo("Your code, please.");
    assertThat(notice.path("text").asText()).contains(handoff.link(), "Your code, please.");
  }
}
