package dev.baton.e2e.specs.faults;

import dev.baton.e2e.simulation.Account;
import dev.baton.e2e.simulation.EventLoop;
import dev.baton.e2e.simulation.HttpConnectionPool;
import dev.baton.e2e.simulation.SimulatedAgent;
import dev.baton.e2e.simulation.SimulatedBrowser;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/**
 * A simulated person with an unreliable network: one browser, its two agents, and the faults
 * injected into its socket.
 */
final class SimulatedPerson {
  final SimulatedBrowser browser;
  final List<AgentWorkload> workloads = new ArrayList<>();

  /** Whether its agents sometimes hang up during a click. */
  boolean abortsCalls;

  private final Map<String, SimulatedAgent> agents = new HashMap<>();
  private final EventLoop loop;
  private final History history;
  private final Random random;

  SimulatedPerson(EventLoop loop, int port, Account account, History history, Random seeds) {
    this.loop = loop;
    this.history = history;
    random = new Random(seeds.nextLong());
    browser = new SimulatedBrowser(loop, () -> port, account, new Random(seeds.nextLong()));
    browser.tabs.onClick = this::onClick;
    browser.tabs.onOffer = this::openHandoff;
    var connections = new HttpConnectionPool(loop);
    for (var which = 0; which < Account.HOSTS.size(); which++) {
      var agent = new SimulatedAgent(connections, () -> port, account, which);
      agents.put(agent.id, agent);
      workloads.add(new AgentWorkload(loop, agent, history, new Random(seeds.nextLong())));
    }
  }

  /** Injects a random fault into the browser's socket, and returns the fault's name. */
  String injectFault(Duration longestStall) {
    var pick = random.nextInt(10);
    if (pick < 3) {
      browser.cut();
      return "cut";
    } else if (pick < 5) {
      // Most stalls are short, and a few outlast every deadline.
      browser.stall(
          Duration.ofMillis((long) (longestStall.toMillis() * Math.pow(random.nextDouble(), 8))));
      return "stall";
    }
    browser.repeatAnEvent();
    return "repeated event";
  }

  private void onClick(String agentId, String ref, Runnable answer) {
    history.applied.add(new History.Applied(agentId, ref));
    if (abortsCalls && random.nextInt(25) == 0) {
      agents.get(agentId).abortCall();
    }
    loop.schedule(random.nextInt(60), answer);
  }

  private void openHandoff(String handoffId) {
    loop.schedule(
        random.nextInt(200),
        () -> {
          browser.tabs.move(handoffId, "open");
          loop.schedule(random.nextInt(200), () -> finish(handoffId));
        });
  }

  private void finish(String handoffId) {
    if (random.nextInt(5) == 0) {
      browser.tabs.move(handoffId, "decline");
    } else if (browser.tabs.move(handoffId, "done")) {
      history.pressedDone.add(handoffId);
    }
  }
}
