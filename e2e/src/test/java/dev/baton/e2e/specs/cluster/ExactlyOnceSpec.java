package dev.baton.e2e.specs.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.Cluster;
import dev.baton.e2e.harness.Json;
import dev.baton.e2e.harness.Relay;
import dev.baton.e2e.harness.Response;
import dev.baton.e2e.harness.Sites;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Every relay learns of a call or a handoff's move, and only one may act on it. */
class ExactlyOnceSpec extends SimulatedClusterSpec {
  /** Each pair of a browser's relay and an agent's relay occurs twice. */
  private static final int PEOPLE = 18;

  @AutoClose private final Sites sites = new Sites();

  @Test
  void eachWebhookIsSentOnceAndEachAuditEntryWrittenOnce() {
    var chat = sites.at("127.0.0.1");
    cluster =
        new Cluster(
            "--notify-url", chat.route("/hook", request -> Response.text("text/plain", "ok")));
    var browsers = connectBrowsers(PEOPLE);
    var agents =
        browsers.stream()
            .map(browser -> agentOf(browser.account, cluster.relay(browser.account.number() / 3)))
            .toList();

    var pages = new ArrayList<String>();
    var links = new ArrayList<String>();
    var handoffs = new ArrayList<String>();
    for (var agent : agents) {
      var pageId = loop.await(agent.open()).succeeded().string("page_id");
      call(agent, "browser_click", Map.of("page_id", pageId, "ref", "e1")).succeeded();
      var made = call(agent, "browser_handoff", Map.of("identity", agent.host)).succeeded();
      pages.add(pageId);
      links.add(made.string("link"));
      handoffs.add(made.string("handoff_id"));
    }
    runUntil("the webhooks", () -> chat.requests("/hook").size() >= PEOPLE);
    for (var index = 0; index < PEOPLE; index++) {
      browsers.get(index).tabs.pressDone(handoffs.get(index));
      assertThat(outcome(agents.get(index), handoffs.get(index))).isEqualTo("done");
    }
    // A relay that stops finishes its deliveries and writes its audit entries.
    loop.runOffThread(() -> cluster.relays().forEach(Relay::stop));

    assertThat(chat.requests("/hook"))
        .map(request -> Json.parse(request.body()).required("link").asText())
        .containsExactlyInAnyOrderElementsOf(links);
    assertThat(audited("browser_click", "subject")).containsExactlyInAnyOrderElementsOf(pages);
    for (var action : List.of("handoff.waiting", "handoff.opened", "handoff.done")) {
      assertThat(audited(action, "subject"))
          .as(action)
          .containsExactlyInAnyOrderElementsOf(handoffs);
    }
    for (var action : List.of("browser_open", "browser_handoff", "browser_handoff_wait")) {
      assertThat(audited(action, "agent"))
          .as(action)
          .containsExactlyInAnyOrderElementsOf(agents.stream().map(agent -> agent.id).toList());
    }
  }

  /** A field of each audit entry for exactly this action. */
  private List<String> audited(String action, String field) {
    return cluster
        .relay(0)
        .cli("audit", "--action", action)
        .valueStream()
        .filter(entry -> entry.required("action").asText().equals(action))
        .map(entry -> entry.path(field).asText())
        .toList();
  }
}
