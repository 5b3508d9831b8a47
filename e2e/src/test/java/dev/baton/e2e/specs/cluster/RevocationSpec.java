package dev.baton.e2e.specs.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.Cluster;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What the operator revokes on the command line ends on every relay. */
class RevocationSpec extends SimulatedClusterSpec {
  @Test
  void revokingAnAgentEndsItsWaitItsHandoffAndItsAccess() {
    cluster = new Cluster();
    // Each relay has one of the browsers, and runs the wait for another.
    for (var browser : connectBrowsers(3)) {
      var account = browser.account;
      var agents = cluster.relays().stream().map(relay -> agentOf(account, relay)).toList();
      agents.forEach(agent -> loop.await(agent.open()).succeeded());
      var waiter = agentOf(account, cluster.relay(account.number() + 1));
      var handoffId = handOff(waiter, 600);
      runUntil("earlier calls to end", () -> cluster.metric("baton_calls_running") == 0);
      var wait = waiter.call("browser_handoff_wait", Map.of("handoff_id", handoffId));
      runUntil("the wait to run", () -> cluster.metric("baton_calls_running") > 0);
      assertThat(browser.tabs.handoffs()).containsExactly(handoffId);
      assertThat(wait).isNotDone();

      loop.runOffThread(() -> cluster.relay(0).cli("agent", "revoke", waiter.id));

      runUntil("the wait to end", wait::isDone);
      assertThat(wait.join().outcome()).as("%s", wait.join()).isEqualTo("forbidden");
      runUntil("the browser to drop the handoff", () -> browser.tabs.handoffs().isEmpty());
      for (var agent : agents) {
        runUntil(
            "the token to be refused", () -> loop.await(agent.open()).outcome().equals("refused"));
      }
    }
  }
}
