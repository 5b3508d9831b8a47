package dev.baton.e2e.specs.handoff;

import static dev.baton.e2e.harness.Wait.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import dev.baton.e2e.harness.AgentPage;
import dev.baton.e2e.harness.Handoff;
import dev.baton.e2e.harness.OwnEnvironment;
import dev.baton.e2e.harness.RunsInParallel;
import dev.baton.e2e.harness.Spec;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A handoff whose tab is already in front, before any input has shown that the person is there. */
@OwnEnvironment
@RunsInParallel
class UnattendedTabSpec extends Spec {
  private AgentPage page;
  private Page tab;

  @BeforeEach
  void leaveTheAgentsTabInFront() {
    var frame = sites.fresh("example.net").page("/", "<input aria-label=Code>");
    page = agent.open(site.page("/", "<h1>Home</h1><iframe src='%s'></iframe>".formatted(frame)));
    tab = person.tabAt(site.origin());
    tab.bringToFront();
  }

  private Handoff handOver(int ttlSeconds) {
    var handoff = agent.handOff(site.host(), "page_id", page.id(), "ttl_s", ttlSeconds);
    person.banner(tab).button("Done");
    return handoff;
  }

  private String badge() {
    return chromium.inWorker("chrome.action.getBadgeText({})").asText();
  }

  @Test
  void theAgentIsLockedOutButThePersonIsNotifiedUntilTheyAct() {
    var handoff = handOver(600);
    tab.evaluate("dispatchEvent(new PointerEvent('pointerdown'))");
    tab.keyboard().press("Control");

    var refused = page.attempt("browser_snapshot");
    assertThat(refused.errorCode()).isEqualTo("person_has_page");
    assertThat(refused.field("error").path("handoff_id").asText()).isEqualTo(handoff.id());
    assertThat(handoff.reply().field("notified").toString()).contains("desktop");
    assertThat(handoff.state()).isEqualTo("waiting");
    assertThat(badge()).isEqualTo("1");

    eventually(
        () -> {
          tab.frameLocator("iframe[src^=http]").getByLabel("Code").press("1");
          assertThat(handoff.state()).isEqualTo("opened");
        });
    eventually(() -> assertThat(badge()).isEmpty());
  }

  @Test
  void theHandoffExpiresAfterOneReminder() {
    chromium.inWorker(
        """
        globalThis.raised = [];
        globalThis.create ??= chrome.notifications.create;
        void (chrome.notifications.create = (id, options) => (raised.push(id), create(id, options)))""");
    var handoff = handOver(8);

    assertThat(handoff.outcome().string("state")).isEqualTo("expired");

    assertThat(chromium.inWorker("raised")).hasSize(2);
    person.banner(tab).frame().getByText("expired before anybody came").waitFor();
    assertThat(page.snapshot()).contains("Home");
  }

  @Test
  void doneWorksWithoutEarlierInput() {
    var handoff = handOver(600);

    person.pressInPopup("Done");

    assertThat(handoff.outcome().string("state")).isEqualTo("done");
  }
}
