package dev.baton.recipe.running;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.common.cache.CacheBuilder;
import com.google.common.collect.Maps;
import dev.baton.access.Agent;
import dev.baton.browsing.PageService;
import dev.baton.cluster.Leases;
import dev.baton.connection.Caller;
import dev.baton.failure.FailureException;
import dev.baton.files.StoredFile;
import dev.baton.files.Transfers;
import dev.baton.handoff.Handoffs;
import dev.baton.protocol.PageId;
import dev.baton.recipe.Envelope;
import dev.baton.recipe.EnvelopeId;
import dev.baton.recipe.EnvelopeStore;
import dev.baton.recipe.outcomes.HealthUpdater;
import dev.baton.store.Database;
import dev.baton.time.Scheduler;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Decides whether a call starts a run, resumes one, or is a repeat that must do nothing. */
public final class Runner {
  /**
   * One call of {@code run_recipe}.
   *
   * @param byRecipeId whether the agent named the recipe, and not the envelope
   * @param inputs an omitted input defaults to the value that {@code ask} found in the task
   * @param rows the inputs of several runs; empty for one run
   * @param findFile the file that an input names
   * @param pageId the page for a new run, or null to open one
   */
  public record Request(
      Caller caller,
      Agent agent,
      Envelope envelope,
      boolean byRecipeId,
      Map<String, String> inputs,
      List<Map<String, String>> rows,
      Function<String, StoredFile> findFile,
      @Nullable PageId pageId) {}

  private final EnvelopeStore envelopes;
  private final RunContext.Dependencies dependencies;
  private final Leases leases;

  public Runner(
      Database database,
      Leases leases,
      EnvelopeStore envelopes,
      HealthUpdater healthUpdater,
      PageService pageService,
      Handoffs handoffs,
      Transfers transfers,
      Scheduler scheduler) {
    this.envelopes = envelopes;
    this.leases = leases;
    var expiring =
        CacheBuilder.newBuilder().maximumSize(1_000).expireAfterAccess(Duration.ofHours(2));
    this.dependencies =
        new RunContext.Dependencies(
            new RunPositionStore(database, leases),
            healthUpdater,
            pageService,
            handoffs,
            transfers,
            scheduler,
            expiring.<String, RunOutput>build().asMap(),
            expiring.<EnvelopeId, Map<Integer, RunResult>>build().asMap());
  }

  /** The page of the envelope's run, if one is under way. */
  public Optional<PageId> findPageOfRun(Envelope envelope) {
    return dependencies
        .positions()
        .find(envelope)
        .filter(RunPosition::isUnderWay)
        .map(RunPosition::pageId);
  }

  /** Advances the envelope's run as far as one call can. */
  public CompletableFuture<RunResult> run(Request request) {
    Envelope envelope = request.envelope();
    String lease = RunPositionStore.leaseOf(envelope);
    if (!leases.tryAcquire(lease)) {
      RunPosition position =
          dependencies
              .positions()
              .find(envelope)
              .orElseGet(() -> RunPosition.start(envelope.recipe(), request.pageId()));
      return completedFuture(new RunResult.Running(position.pageId(), position.number()));
    }
    return completedFuture(request)
        .thenCompose(each -> each.rows().isEmpty() ? runOne(each) : runList(each))
        .whenComplete((result, error) -> leases.release(lease));
  }

  private CompletableFuture<RunResult> runOne(Request request) {
    Envelope envelope = request.envelope();
    EnvelopeStore.Memory memory = envelopes.memoryOf(envelope.id());
    RunPosition last = dependencies.positions().find(envelope).orElse(null);
    // This relay's copy may be from before a run that another relay made.
    Map<String, String> values =
        last == null || last.list() != null || last.runId().equals(memory.runId())
            ? memory.values()
            : Map.of();
    boolean resumes = last != null && last.isUnderWay();
    boolean wrote = last != null && last.committed() && last.list() == null;
    // An agent that names the recipe again, with inputs, may be doing another task than it asked
    // for.
    Map<String, String> fallback =
        resumes || (last != null && request.inputs().isEmpty())
            ? values
            : last != null && request.byRecipeId() ? Map.of() : memory.asked();
    var inputs = RunInputs.of(envelope.recipe(), fallback, request.inputs(), request.findFile());
    boolean isSame = values.equals(inputs.given());
    boolean meansAsked = request.byRecipeId() && request.inputs().isEmpty();
    boolean differs =
        !isSame || (meansAsked && !values.entrySet().containsAll(memory.asked().entrySet()));
    // After a relay restart the earlier inputs are lost, so the browser makes this check.
    if (last != null && resumes && (last.list() != null || (differs && !values.isEmpty()))) {
      throw otherInputs();
    }
    if (last != null && !resumes && wrote && isSame) {
      return new Run(new RunContext(dependencies, request, inputs, last)).repeatResult();
    }
    if (!resumes && wrote && values.isEmpty()) {
      throw FailureException.invalid(
          "This envelope's run is over and took an irreversible step, so nothing was done now. To do the task once more, ask again.");
    }
    var context =
        new RunContext(
            dependencies,
            request,
            inputs,
            last != null && resumes ? last : start(request, last != null));
    String runId = context.position().runId();
    envelopes.remember(envelope.id(), memory.withRun(runId, resumes ? values : inputs.given()));
    return new Run(context)
        .resume()
        .thenApply(
            result -> {
              envelopes.remember(
                  envelope.id(), envelopes.memoryOf(envelope.id()).withRun(runId, inputs.given()));
              if (result instanceof RunResult.Completed && request.pageId() == null) {
                envelopes.idlePages.put(
                    requireNonNull(context.position().pageId()), envelope.recipeId());
              }
              return result;
            });
  }

  private CompletableFuture<RunResult> runList(Request request) {
    Envelope envelope = request.envelope();
    List<RunInputs> rows = ListRun.inputsOf(request);
    var fresh = ListProgress.start(rows.stream().map(RunInputs::texts).toList());
    Optional<RunPosition> stored = dependencies.positions().find(envelope);
    // A finished list that only reads may run again. One that writes only reports its results.
    Optional<RunPosition> same =
        stored.filter(
            last ->
                last.list() != null
                    && last.list().checksum() == fresh.checksum()
                    && (last.list().row() < rows.size() || last.recipe().writes()));
    if (same.isEmpty() && stored.filter(RunPosition::isUnderWay).isPresent()) {
      throw otherInputs();
    }
    if (same.isEmpty()) {
      dependencies.rowResults().remove(envelope.id());
    }
    RunPosition position = same.orElseGet(() -> start(request, stored.isPresent()).withList(fresh));
    return new ListRun(dependencies, request, rows).resume(position);
  }

  /**
   * A new run takes over the page of the agent's last run of the recipe, so that a loop leaves one
   * tab. After a new {@code ask}, a recipe that only opens a page gets another: both may be wanted.
   */
  private RunPosition start(Request request, boolean hasRunBefore) {
    Envelope envelope = request.envelope();
    if (dependencies.healthUpdater().isQuarantined(envelope)) {
      throw FailureException.invalid(
          "This recipe has failed twice and is quarantined. Do the task by hand, and save it.");
    }
    PageId pageId = request.pageId();
    if (pageId == null
        && envelope.recipe().startsByNavigating()
        && (hasRunBefore || envelope.recipe().writes())) {
      pageId =
          Maps.filterValues(envelopes.idlePages, envelope.recipeId()::equals).keySet().stream()
              .filter(
                  id ->
                      RunContext.isOpen(dependencies, request, id)
                          && envelopes.idlePages.remove(id) != null)
              .findFirst()
              .orElse(null);
    }
    return RunPosition.start(envelope.recipe(), pageId);
  }

  private static FailureException otherInputs() {
    return FailureException.invalid(
        "An unfinished run began with other inputs. Give the same, or close its page and ask again.");
  }
}
