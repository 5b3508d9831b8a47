package dev.baton.e2e.specs.cluster;

import dev.baton.e2e.harness.Cluster;
import dev.baton.e2e.harness.Project;
import dev.baton.e2e.harness.Relay;
import dev.baton.e2e.harness.Wait;
import dev.baton.e2e.simulation.Account;
import dev.baton.e2e.simulation.CallResult;
import dev.baton.e2e.simulation.EventLoop;
import dev.baton.e2e.simulation.HttpConnectionPool;
import dev.baton.e2e.simulation.SimulatedAgent;
import dev.baton.e2e.simulation.SimulatedBrowser;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.extension.AfterTestExecutionCallback;
import org.junit.jupiter.api.extension.RegisterExtension;

/**
 * The base class of specs that each have a cluster, with simulated browsers and agents. A failure
 * leaves the logs in {@code e2e/target/failures}.
 */
abstract class SimulatedClusterSpec {
  @AutoClose final EventLoop loop = new EventLoop();
  @AutoClose Cluster cluster;
  private final HttpConnectionPool connections = new HttpConnectionPool(loop);

  @RegisterExtension
  final AfterTestExecutionCallback saveLogs =
      test -> {
        if (cluster != null && test.getExecutionException().isPresent()) {
          var name = getClass().getSimpleName() + "." + test.getRequiredTestMethod().getName();
          cluster.saveLogs(Project.TARGET.resolve("failures").resolve(name));
        }
      };

  /** Connects new accounts' browsers. The one at an index is on the relay at that index. */
  List<SimulatedBrowser> connectBrowsers(int count) {
    var browsers =
        Account.insertRange(cluster.postgres.jdbcUrl(), 0, count).stream()
            .map(
                account ->
                    new SimulatedBrowser(
                        loop, cluster.relay(account.number())::port, account, new Random(1)))
            .toList();
    awaitSettled(browsers);
    return browsers;
  }

  void awaitSettled(List<SimulatedBrowser> browsers) {
    runUntil(
        "the browsers to be online with nothing left to report",
        () -> browsers.stream().allMatch(SimulatedBrowser::isSettled));
  }

  /** The account's first agent, calling this relay. */
  SimulatedAgent agentOf(Account account, Relay through) {
    return new SimulatedAgent(connections, through::port, account, 0);
  }

  CallResult call(SimulatedAgent agent, String tool, Map<String, ?> arguments) {
    return loop.await(agent.call(tool, arguments));
  }

  /** Returns the id of a new handoff. */
  String handOff(SimulatedAgent agent, int ttlSeconds) {
    return call(agent, "browser_handoff", Map.of("identity", agent.host, "ttl_s", ttlSeconds))
        .succeeded()
        .string("handoff_id");
  }

  /** Waits for the handoff to end, and returns its state. */
  String outcome(SimulatedAgent agent, String handoffId) {
    return call(agent, "browser_handoff_wait", Map.of("handoff_id", handoffId))
        .succeeded()
        .string("state");
  }

  void runUntil(String what, BooleanSupplier condition) {
    loop.runUntil(what, Wait.TIMEOUT, condition);
  }
}
