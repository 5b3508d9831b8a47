package dev.baton.e2e.specs.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.Cluster;
import dev.baton.e2e.harness.Postgres;
import dev.baton.e2e.simulation.Account;
import dev.baton.e2e.simulation.CallResult;
import dev.baton.e2e.simulation.EventLoop;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** PostgreSQL is away for longer than a relay's lease. */
class DatabaseOutageSpec extends SimulatedClusterSpec {
  private static final int TTL_SECONDS = 8;

  /** Several times the interval at which a relay looks for overdue handoffs. */
  private static final long SLOW_RETURN_MS = 4_000;

  @Test
  void callsFailClearlyAndNoHandoffExpires() {
    cluster = new Cluster();
    var browsers = connectBrowsers(3);
    var agents =
        IntStream.range(0, 3)
            .mapToObj(index -> agentOf(new Account(index), cluster.relay(index + 1)))
            .toList();
    var handoffs = agents.stream().map(agent -> handOff(agent, TTL_SECONDS)).toList();
    var overdueAt = EventLoop.now() + TTL_SECONDS * 1000;

    loop.runOffThread(cluster.postgres::stop);
    for (var agent : agents) {
      var failure = loop.await(agent.open());
      assertThat(failure.outcome()).as("%s", failure).isEqualTo(CallResult.NO_DATABASE);
      assertThat(failure.toString()).doesNotContain(Postgres.PASSWORD);
    }
    // The first person presses Done during the outage, the second after it. The third presses it
    // during the outage too, in a browser that is slow to reconnect.
    browsers.get(0).tabs.pressDone(handoffs.get(0));
    browsers.get(2).goAway();
    browsers.get(2).tabs.pressDone(handoffs.get(2));
    runUntil("the handoffs' time to run out", () -> EventLoop.now() > overdueAt);
    loop.runOffThread(cluster.postgres::start);
    loop.runOffThread(() -> cluster.awaitHealth(200));
    browsers.get(1).tabs.pressDone(handoffs.get(1));
    loop.schedule(SLOW_RETURN_MS, browsers.get(2)::comeBack);
    awaitSettled(browsers);

    for (var index = 0; index < 3; index++) {
      assertThat(outcome(agents.get(index), handoffs.get(index))).as("%d", index).isEqualTo("done");
      loop.await(agents.get(index).open()).succeeded();
      assertThat(cluster.relay(index).filesContaining(Postgres.PASSWORD)).isEmpty();
    }
  }
}
