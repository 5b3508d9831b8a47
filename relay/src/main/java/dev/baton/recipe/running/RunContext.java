package dev.baton.recipe.running;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.baton.access.Role;
import dev.baton.browsing.AuthorizedPage;
import dev.baton.browsing.PageService;
import dev.baton.connection.Caller;
import dev.baton.failure.FailureException;
import dev.baton.files.Transfers;
import dev.baton.handoff.Handoffs;
import dev.baton.protocol.Command;
import dev.baton.protocol.ErrorCode;
import dev.baton.protocol.PageId;
import dev.baton.protocol.RecipeCommand;
import dev.baton.protocol.RecipeCommand.Reviewed;
import dev.baton.recipe.Envelope;
import dev.baton.recipe.EnvelopeId;
import dev.baton.recipe.learning.JournalValues;
import dev.baton.recipe.outcomes.EffectCheck;
import dev.baton.recipe.outcomes.HealthUpdater;
import dev.baton.recipe.outcomes.LastPageCheck;
import dev.baton.time.Scheduler;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * The state of a run during one tool call, and access to the run's page. Needs no lock, because
 * steps never overlap.
 */
final class RunContext {
  /** What all runs share. The outputs are by run id, and expire. */
  record Dependencies(
      RunPositionStore positions,
      HealthUpdater healthUpdater,
      PageService pageService,
      Handoffs handoffs,
      Transfers transfers,
      Scheduler scheduler,
      Map<String, RunOutput> outputs,
      Map<EnvelopeId, Map<Integer, RunResult>> rowResults) {}

  final Dependencies dependencies;
  final Caller caller;
  final Envelope envelope;
  final RunInputs inputs;
  final Map<String, String> texts;
  final LastPageCheck lastPageCheck;
  final EffectCheck effectCheck;
  private final Runner.Request request;
  private RunPosition position;

  RunContext(
      Dependencies dependencies, Runner.Request request, RunInputs inputs, RunPosition position) {
    this.dependencies = dependencies;
    this.request = request;
    this.caller = request.caller();
    this.envelope = request.envelope();
    this.inputs = inputs;
    this.texts = inputs.texts();
    this.lastPageCheck = new LastPageCheck(envelope.recipe(), texts);
    this.effectCheck = new EffectCheck(envelope.recipe(), texts);
    this.position = position;
  }

  static boolean isOpen(Dependencies dependencies, Runner.Request request, PageId pageId) {
    try {
      dependencies.pageService.authorize(request.agent(), pageId, Role.EDIT);
      return true;
    } catch (FailureException closed) {
      return false;
    }
  }

  RunOutput output() {
    return dependencies.outputs.computeIfAbsent(position.runId(), id -> new RunOutput());
  }

  /** The output at the end of the run, without the tabs that have closed again. */
  RunOutput finalOutput() {
    output().opened().removeIf(page -> !isOpen(dependencies, request, page.pageId()));
    return output();
  }

  /** Keeps a tab that holds a download, or that is the result because no step uses it. */
  CompletableFuture<?> closeOpenedTabs() {
    var closings = new ArrayList<CompletableFuture<?>>();
    for (int tab = 1; tab <= position.tabs().size(); tab++) {
      int number = tab;
      PageId id = position.tabs().get(tab - 1);
      if (position.steps().stream().anyMatch(step -> step.tab() == number)
          && output().downloads().stream().noneMatch(download -> download.pageId().equals(id))) {
        output().opened().removeIf(page -> page.pageId().equals(id));
        closings.add(
            sendTo(id, caller, new Command.Close(id)).exceptionally(alreadyClosed -> null));
      }
    }
    return CompletableFuture.allOf(closings.toArray(CompletableFuture[]::new));
  }

  RunPosition position() {
    return position;
  }

  /** Changes the position without storing it. */
  void moveTo(RunPosition next) {
    position = next;
  }

  CompletableFuture<Reviewed> review(@Nullable String locator) {
    return send(caller, new RecipeCommand.Review(pageId(), locator));
  }

  <R> CompletableFuture<R> send(Caller stepCaller, Command<R> command) {
    return sendTo(pageId(), stepCaller, command);
  }

  <R> CompletableFuture<R> sendTo(PageId id, Caller stepCaller, Command<R> command) {
    PageService pages = dependencies.pageService;
    return completedFuture(id)
        .thenCompose(
            page ->
                pages.run(stepCaller, pages.authorize(request.agent(), page, Role.EDIT), command));
  }

  /** For a call that stops here. No step follows, so a deleted envelope is ignored. */
  void store(RunPosition next) {
    position = next;
    dependencies.positions.put(envelope, next);
  }

  /** Fails if the envelope was deleted: without a stored position, the step could be repeated. */
  void storeBeforeStep() {
    RunPosition next = position.beforeStep();
    if (!dependencies.positions.put(envelope, next)) {
      throw new FailureException(
          ErrorCode.ENVELOPE_NOT_FOUND,
          "The run stopped before step %d: its recipe was removed, or its envelope is too old. The earlier steps stand%s. Look at the page %s before you go on by hand."
              .formatted(
                  position.number(),
                  position.committed() ? ", and one may be irreversible" : "",
                  pageId()));
    }
    position = next;
  }

  JournalValues values() {
    return new JournalValues(texts, List.of());
  }

  AuthorizedPage page() {
    return dependencies.pageService.authorize(request.agent(), pageId(), Role.EDIT);
  }

  PageId pageId() {
    return requireNonNull(position.stepPageId());
  }
}
