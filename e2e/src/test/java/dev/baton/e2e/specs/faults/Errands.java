package dev.baton.e2e.specs.faults;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.baton.e2e.simulation.Answer;
import dev.baton.e2e.simulation.Loop;
import dev.baton.e2e.simulation.SimulatedAgent;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;

/**
 * One simulated agent's work: clicks, looks and handoffs in a seeded order. Its client repeats a
 * call whose connection ended, as real ones do, and the agent may repeat a click without looking.
 */
final class Errands {
  private static final Set<String> UNFINISHED = Set.of("waiting", "opened");
  private static final long ORDINARY_MS = 30_000;

  private final Loop loop;
  private final SimulatedAgent agent;
  private final History history;
  private final Random random;
  private String pageId = "";
  private int words;

  Errands(Loop loop, SimulatedAgent agent, History history, Random random) {
    this.loop = loop;
    this.agent = agent;
    this.history = history;
    this.random = random;
  }

  CompletableFuture<Void> openPage() {
    return agent.open().thenAccept(opened -> pageId = opened.succeeded().string("page_id"));
  }

  /** Runs errands, one after another, for as long as more are wanted. */
  CompletableFuture<?> runWhile(BooleanSupplier wanted) {
    return wanted.getAsBoolean()
        ? pause(random.nextInt(200))
            .thenCompose(rested -> next())
            .thenCompose(over -> runWhile(wanted))
        : completedFuture(null);
  }

  private CompletableFuture<?> next() {
    var pick = random.nextInt(10);
    var word = "e" + ++words;
    if (pick == 0) {
      return handOff();
    } else if (pick == 1) {
      return call(
          "browser_wait_for", word, 1_000, Map.of("page_id", pageId, "text", word, "timeout_s", 1));
    }
    return pick == 2 ? look(word) : click(word, 2);
  }

  private CompletableFuture<Answer> click(String ref, int blindTries) {
    return call("browser_click", ref, ORDINARY_MS, Map.of("page_id", pageId, "ref", ref))
        .thenCompose(
            answer -> {
              if (answer.isOk()) {
                return completedFuture(answer);
              }
              return blindTries > 0
                  ? pause(random.nextInt(300)).thenCompose(rested -> click(ref, blindTries - 1))
                  : look("e" + ++words);
            });
  }

  private CompletableFuture<Answer> look(String word) {
    return call("browser_snapshot", word, ORDINARY_MS, Map.of("page_id", pageId, "find", word));
  }

  private CompletableFuture<?> handOff() {
    return call("browser_handoff", "", ORDINARY_MS, Map.of("identity", agent.host))
        .thenCompose(
            made ->
                made.string("handoff_id").isEmpty()
                    ? completedFuture(made)
                    : follow(made.string("handoff_id")));
  }

  private CompletableFuture<Answer> follow(String id) {
    var cancels = random.nextInt(10) == 0;
    if (cancels) {
      history.withdrawn.add(id);
    }
    var asked =
        cancels
            ? pause(random.nextInt(300))
                .thenCompose(
                    rested ->
                        call("browser_handoff_cancel", "", ORDINARY_MS, Map.of("handoff_id", id)))
            : call("browser_handoff_wait", "", 2_000, Map.of("handoff_id", id, "timeout_s", 2));
    return asked.thenCompose(
        answer -> {
          if (UNFINISHED.contains(answer.string("state"))) {
            return follow(id);
          }
          history.told.add(new History.Told(agent.id, id, answer.string("state")));
          return completedFuture(answer);
        });
  }

  private CompletableFuture<Answer> call(
      String tool, String word, long deadlineMs, Map<String, ?> arguments) {
    var start = Loop.now();
    return agent
        .call(tool, arguments)
        .thenCompose(
            answer -> {
              history.calls.add(
                  new History.Call(
                      agent.id,
                      tool,
                      word,
                      answer.outcome(),
                      answer.string("snapshot"),
                      Loop.now() - Math.max(start, history.relayReadyAt),
                      deadlineMs));
              return answer.outcome().equals(Answer.LOST)
                  ? pause(random.nextInt(400))
                      .thenCompose(rested -> call(tool, word, deadlineMs, arguments))
                  : completedFuture(answer);
            });
  }

  private CompletableFuture<Void> pause(long milliseconds) {
    var over = new CompletableFuture<Void>();
    loop.after(milliseconds, () -> over.complete(null));
    return over;
  }
}
