package dev.baton.recipe.running;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.baton.access.Agent;
import dev.baton.browsing.PageService;
import dev.baton.connection.Caller;
import dev.baton.failure.FailureException;
import dev.baton.handoff.Handoffs;
import dev.baton.protocol.PageId;
import dev.baton.recipe.Envelope;
import dev.baton.recipe.EnvelopeId;
import dev.baton.recipe.EnvelopeStore;
import dev.baton.recipe.Recipe;
import dev.baton.recipe.outcomes.HealthUpdater;
import dev.baton.store.Database;
import dev.baton.time.Scheduler;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Decides whether a call starts a run, resumes one, or is a repeat that must do nothing. */
public final class Runner {
  private final EnvelopeStore envelopes;
  private final RunContext.Dependencies dependencies;
  private final Set<EnvelopeId> activeRuns = ConcurrentHashMap.newKeySet();

  public Runner(
      Database database,
      EnvelopeStore envelopes,
      HealthUpdater healthUpdater,
      PageService pageService,
      Handoffs handoffs,
      Scheduler scheduler) {
    this.envelopes = envelopes;
    this.dependencies =
        new RunContext.Dependencies(
            new RunPositionStore(database), healthUpdater, pageService, handoffs, scheduler);
  }

  /**
   * Advances the envelope's run as far as one call can.
   *
   * @param given the inputs; an omitted input defaults to the value that {@code ask} found in the
   *     task
   * @param pageId the page for a new run, or null to open one
   */
  public CompletableFuture<RunResult> run(
      Caller caller,
      Agent agent,
      Envelope envelope,
      Map<String, String> given,
      @Nullable PageId pageId) {
    if (!activeRuns.add(envelope.id())) {
      RunPosition position =
          dependencies
              .positions()
              .find(envelope)
              .orElseGet(() -> RunPosition.start(envelope.recipe(), pageId));
      return completedFuture(new RunResult.Running(position.pageId(), position.number()));
    }
    return completedFuture(given)
        .thenCompose(inputs -> begin(caller, agent, envelope, inputs, pageId))
        .whenComplete((result, error) -> activeRuns.remove(envelope.id()));
  }

  private CompletableFuture<RunResult> begin(
      Caller caller,
      Agent agent,
      Envelope envelope,
      Map<String, String> given,
      @Nullable PageId pageId) {
    Map<String, String> earlier = envelopes.valuesOf(envelope.id());
    Map<String, String> inputs = inputsOf(envelope.recipe(), earlier, given);
    boolean isSame = earlier.equals(inputs);
    Optional<RunPosition> stored = dependencies.positions().find(envelope);

    Optional<RunPosition> underWay =
        stored.filter(last -> last.state() == RunPosition.State.UNDER_WAY && last.pageId() != null);
    if (underWay.isPresent()) {
      // After a relay restart the earlier inputs are lost, so the browser makes this check.
      if (!isSame && !earlier.isEmpty()) {
        throw FailureException.invalid(
            "This run began with other inputs. Give the same, or ask again.");
      }
      return new Run(new RunContext(dependencies, caller, agent, envelope, inputs, underWay.get()))
          .resume()
          .thenApply(
              result -> {
                envelopes.setValues(envelope.id(), inputs);
                return result;
              });
    }
    if (stored.isPresent() && stored.get().committed() && (isSame || earlier.isEmpty())) {
      if (!isSame) {
        throw FailureException.invalid(
            "This envelope's run is over and took an irreversible step, so nothing was done now. To do the task once more, ask again.");
      }
      return new Run(new RunContext(dependencies, caller, agent, envelope, inputs, stored.get()))
          .repeatResult();
    }
    if (dependencies.healthUpdater().isQuarantined(envelope)) {
      throw FailureException.invalid(
          "This recipe has failed twice and is quarantined. Do the task by hand, and save it.");
    }
    envelopes.setValues(envelope.id(), inputs);
    return new Run(
            new RunContext(
                dependencies,
                caller,
                agent,
                envelope,
                inputs,
                RunPosition.start(envelope.recipe(), pageId)))
        .resume();
  }

  private static Map<String, String> inputsOf(
      Recipe recipe, Map<String, String> earlier, Map<String, String> given) {
    List<String> names = recipe.parameterNames();
    if (!names.containsAll(given.keySet())) {
      throw FailureException.invalid(
          names.isEmpty()
              ? "This recipe takes no inputs."
              : "This recipe's inputs are " + String.join(", ", names) + ", and no others.");
    }
    var inputs = new HashMap<>(earlier);
    inputs.putAll(given);
    List<String> missing = names.stream().filter(name -> !inputs.containsKey(name)).toList();
    if (!missing.isEmpty()) {
      throw FailureException.invalid(
          "inputs needs a value for " + String.join(", ", missing) + ".");
    }
    return inputs;
  }
}
