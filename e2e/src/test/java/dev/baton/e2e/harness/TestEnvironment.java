package dev.baton.e2e.harness;

import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A relay and a browser that specs use one after another, and the running spec's agents. */
final class TestEnvironment implements AutoCloseable {
  /**
   * A browser accepts 30 new handoffs a minute. An environment is replaced at this count, so that
   * the next spec does not hit that limit.
   */
  private static final int HANDOFFS_PER_MINUTE = 24;

  final Relay relay;
  final Chromium chromium;
  final Person person;
  final boolean startsWithAgent;
  final @Nullable Phone phone;
  final @Nullable Cluster cluster;

  private final List<Agent> agents = new ArrayList<>();
  private final Map<String, Instant> handoffs = new HashMap<>();
  private int agentCount;
  private boolean cleanupFailed;

  TestEnvironment(OwnEnvironment options) {
    startsWithAgent = options.agent();
    var extensions = Arrays.stream(options.extensions()).map(Project.ROOT.resolve("e2e")::resolve);
    cluster = options.cluster() ? Cluster.withFixedRoutes(options.serve()) : null;
    var starting =
        CompletableFuture.supplyAsync(() -> startRelay(options), work -> new Thread(work).start());
    chromium = new Chromium(extensions.toArray(Path[]::new));
    if (options.desktop()) {
      chromium.display().desktop();
    }
    chromium.start(options.chromium());
    person = new Person(chromium);
    person.context();
    phone = options.phone() ? new Phone() : null;
    relay = starting.join();
  }

  private Relay startRelay(OwnEnvironment options) {
    if (cluster != null) {
      return cluster.relay(Cluster.AGENT);
    }
    return options.phone() ? Relay.onLocalhost(options.serve()) : new Relay(options.serve());
  }

  void pair(OwnEnvironment.Pairing pairing) {
    if (pairing != OwnEnvironment.Pairing.NOT_PAIRED) {
      var choice =
          pairing == OwnEnvironment.Pairing.ALL_SITES ? "Allow all sites" : "Ask me for each site";
      person.pair(relay.pairingLink(), choice);
      if (phone != null) {
        phone.addTo(person);
      }
      person.disconnect();
      awaitOnline();
    }
  }

  /**
   * Waits until the browser is connected. The timeout allows for the alarm that restarts the
   * worker.
   */
  void awaitOnline() {
    Wait.atMost(Duration.ofSeconds(50))
        .pollInterval(Duration.ofMillis(200))
        .alias("the browser to be online")
        .until(relay::hasBrowserOnline);
  }

  Agent newAgent(String... flags) {
    var name = "agent-" + ++agentCount;
    var command = Stream.concat(Stream.of("agent", "add", name), Stream.of(flags));
    var token = relay.cli(command.toArray(String[]::new)).required("token").asText();
    return connect(name, token);
  }

  Agent connect(String name, String token) {
    var agent = new Agent(name, token, relay.url());
    agents.add(agent);
    return agent;
  }

  /** Saves the stack trace, a screenshot, the logs and the agents' replies in {@code folder}. */
  void saveFailureFiles(Throwable failure, Path folder) {
    Unchecked.run(
        () -> {
          Files.createDirectories(folder);
          try (var trace =
              new PrintWriter(Files.newBufferedWriter(folder.resolve("failure.txt")))) {
            failure.printStackTrace(trace);
          }
          chromium.display().saveScreenshot(folder.resolve("screen.png"));
          if (phone != null) {
            phone.chromium().display().saveScreenshot(folder.resolve("phone.png"));
            Files.write(folder.resolve("phone.log"), Files.readAllBytes(phone.chromium().log()));
          }
          for (var log : List.of(relay.log(), chromium.log())) {
            Files.copy(log, folder.resolve(log.getFileName()), StandardCopyOption.REPLACE_EXISTING);
          }
          if (cluster != null) {
            cluster.saveLogs(folder);
          }
          var replies = agents.stream().map(Agent::transcript).collect(Collectors.joining("\n\n"));
          Files.writeString(folder.resolve("replies.txt"), replies);
        });
  }

  /** Removes a spec's agents and tabs. If that fails, the environment is not used again. */
  void cleanUp() {
    cleanupFailed = true;
    person.disconnect();
    if (phone != null) {
      phone.reset();
    }
    if (relay.isRunning() && chromium.program().isRunning()) {
      agents.forEach(this::removeAgent);
      agents.clear();
      closeTabs();
      cleanupFailed = false;
    }
  }

  private void removeAgent(Agent agent) {
    agent.replies().stream()
        .filter(reply -> reply.has("handoff_id"))
        .forEach(reply -> handoffs.putIfAbsent(reply.string("handoff_id"), Instant.now()));
    agent.close();
    if (relay.cli("agent", "list").findValuesAsText("name").contains(agent.name())) {
      relay.cli("agent", "revoke", agent.name());
    }
  }

  private void closeTabs() {
    var blank = chromium.tabsAt("about:blank");
    // Of several blank tabs one may be an agent's pop-up, which is about to be closed.
    var kept = blank.size() == 1 ? blank.get(0).id() : chromium.devTools().openBlankTab();
    Wait.until(
        "the spec's tabs to close",
        () -> {
          var others = chromium.tabs().stream().filter(tab -> !tab.id().equals(kept)).toList();
          others.forEach(chromium.devTools()::close);
          return others.isEmpty();
        });
  }

  boolean isUsable() {
    var minuteAgo = Instant.now().minusSeconds(60);
    handoffs.values().removeIf(made -> made.isBefore(minuteAgo));
    return !cleanupFailed && handoffs.size() < HANDOFFS_PER_MINUTE;
  }

  @Override
  public void close() {
    agents.forEach(Agent::close);
    person.disconnect();
    if (phone != null) {
      phone.close();
    }
    chromium.close();
    if (cluster == null) {
      relay.close();
    } else {
      cluster.close();
    }
  }
}
