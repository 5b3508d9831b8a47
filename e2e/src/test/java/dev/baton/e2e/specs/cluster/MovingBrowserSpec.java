package dev.baton.e2e.specs.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.Cluster;
import dev.baton.e2e.simulation.Account;
import dev.baton.e2e.simulation.SimulatedBrowser;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** A browser moves to another relay after its old one has accepted a call. */
class MovingBrowserSpec extends SimulatedClusterSpec {
  @Test
  void aRetryOfAnInputThatFollowedTheBrowserIsNotApplied() {
    cluster = new Cluster();
    var account = Account.insertRange(cluster.postgres.jdbcUrl(), 0, 1).get(0);
    var connections = new AtomicInteger();
    var browser =
        new SimulatedBrowser(
            loop,
            () -> cluster.relay(connections.getAndIncrement()).port(),
            account,
            new Random(1));
    awaitSettled(List.of(browser));
    var agent = agentOf(account, cluster.relay(0));
    var pageId = loop.await(agent.open()).succeeded().string("page_id");
    var clicked = new ArrayList<String>();
    browser.tabs.onClick =
        (agentId, ref, answer) -> {
          clicked.add(ref);
          if (ref.equals("e2")) {
            agent.abortCall();
            answer.run();
          }
        };

    // The second click waits on the old relay, behind one that the browser never answers.
    var first = agent.call("browser_click", Map.of("page_id", pageId, "ref", "e1"));
    runUntil("the first click", () -> !clicked.isEmpty());
    var click = Map.of("page_id", pageId, "ref", "e2");
    var second = agent.call("browser_click", click);
    runUntil("the second click to wait", () -> cluster.metric("baton_calls_running") == 2);
    browser.cut();
    loop.await(first);
    loop.await(second);
    awaitSettled(List.of(browser));
    runUntil("both clicks to end", () -> cluster.metric("baton_calls_running") == 0);
    call(agent, "browser_click", click);

    assertThat(browser.port()).isEqualTo(cluster.relay(1).port());
    assertThat(clicked).containsExactly("e1", "e2");
  }
}
