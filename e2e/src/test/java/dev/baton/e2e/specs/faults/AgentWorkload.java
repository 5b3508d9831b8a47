package dev.baton.e2e.specs.faults;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.baton.e2e.simulation.CallResult;
import dev.baton.e2e.simulation.EventLoop;
import dev.baton.e2e.simulation.SimulatedAgent;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;

/**
 * One simulated agent's calls: clicks, snapshots and handoffs in a seeded order. A call whose
 * connection ended or that found no database is retried, as real clients do, and a failed click may
 * be retried without a snapshot first.
 */
final class AgentWorkload {
  private static final Set<String> UNFINISHED = Set.of("waiting", "opened");
  private static final Set<String> RETRIED = Set.of(CallResult.LOST, CallResult.NO_DATABASE);
  private static final long CALL_TIMEOUT_MS = 30_000;

  /** Keeps a browser's two agents under its limit of 30 new handoffs a minute. */
  private static final long HANDOFF_INTERVAL_MS = 4_500;

  private final EventLoop loop;
  private final SimulatedAgent agent;
  private final History history;
  private final Random random;
  private String pageId = "";
  private int markerCount;
  private long nextHandoffAt = EventLoop.now();

  AgentWorkload(EventLoop loop, SimulatedAgent agent, History history, Random random) {
    this.loop = loop;
    this.agent = agent;
    this.history = history;
    this.random = random;
  }

  CompletableFuture<Void> openPage() {
    return agent.open().thenAccept(opened -> pageId = opened.succeeded().string("page_id"));
  }

  /** Runs random actions, one after another, while {@code wanted} is true. */
  CompletableFuture<?> runWhile(BooleanSupplier wanted) {
    return wanted.getAsBoolean()
        ? pause(random.nextInt(200))
            .thenCompose(ignored -> next())
            .thenCompose(over -> runWhile(wanted))
        : completedFuture(null);
  }

  private CompletableFuture<?> next() {
    var pick = random.nextInt(10);
    var marker = "e" + ++markerCount;
    if (pick == 0 && EventLoop.now() >= nextHandoffAt) {
      return handOff();
    } else if (pick == 1) {
      return call(
          "browser_wait_for",
          marker,
          1_000,
          Map.of("page_id", pageId, "text", marker, "timeout_s", 1));
    }
    return pick == 2 ? snapshot(marker) : click(marker, 2);
  }

  private CompletableFuture<CallResult> click(String ref, int retriesLeft) {
    return call("browser_click", ref, CALL_TIMEOUT_MS, Map.of("page_id", pageId, "ref", ref))
        .thenCompose(
            result -> {
              if (result.isOk()) {
                return completedFuture(result);
              }
              return retriesLeft > 0
                  ? pause(random.nextInt(300)).thenCompose(ignored -> click(ref, retriesLeft - 1))
                  : snapshot("e" + ++markerCount);
            });
  }

  private CompletableFuture<CallResult> snapshot(String marker) {
    return call(
        "browser_snapshot", marker, CALL_TIMEOUT_MS, Map.of("page_id", pageId, "find", marker));
  }

  private CompletableFuture<?> handOff() {
    return call("browser_handoff", "", CALL_TIMEOUT_MS, Map.of("identity", agent.host))
        .whenComplete((made, error) -> nextHandoffAt = EventLoop.now() + HANDOFF_INTERVAL_MS)
        .thenCompose(
            made ->
                made.string("handoff_id").isEmpty()
                    ? completedFuture(made)
                    : follow(made.string("handoff_id")));
  }

  private CompletableFuture<CallResult> follow(String id) {
    var cancels = random.nextInt(10) == 0;
    if (cancels) {
      history.cancelRequested.add(id);
    }
    var asked =
        cancels
            ? pause(random.nextInt(300))
                .thenCompose(
                    ignored ->
                        call(
                            "browser_handoff_cancel",
                            "",
                            CALL_TIMEOUT_MS,
                            Map.of("handoff_id", id)))
            : call("browser_handoff_wait", "", 2_000, Map.of("handoff_id", id, "timeout_s", 2));
    return asked.thenCompose(
        result -> {
          if (UNFINISHED.contains(result.string("state"))) {
            return follow(id);
          }
          history.reportedEndings.add(
              new History.ReportedEnding(agent.id, id, result.string("state")));
          return completedFuture(result);
        });
  }

  private CompletableFuture<CallResult> call(
      String tool, String marker, long deadlineMs, Map<String, ?> arguments) {
    var start = EventLoop.now();
    return agent
        .call(tool, arguments)
        .thenCompose(
            result -> {
              var outcome = history.outcomeOf(result, start);
              history.calls.add(
                  new History.Call(
                      agent.id,
                      tool,
                      marker,
                      outcome,
                      result.string("snapshot"),
                      EventLoop.now() - Math.max(start, history.relayReadyAt),
                      deadlineMs));
              return RETRIED.contains(outcome)
                  ? pause(random.nextInt(400))
                      .thenCompose(ignored -> call(tool, marker, deadlineMs, arguments))
                  : completedFuture(result);
            });
  }

  private CompletableFuture<Void> pause(long milliseconds) {
    var over = new CompletableFuture<Void>();
    loop.schedule(milliseconds, () -> over.complete(null));
    return over;
  }
}
