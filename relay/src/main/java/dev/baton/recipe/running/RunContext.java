package dev.baton.recipe.running;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.baton.access.Agent;
import dev.baton.access.Role;
import dev.baton.browsing.AuthorizedPage;
import dev.baton.browsing.PageService;
import dev.baton.connection.Caller;
import dev.baton.failure.FailureException;
import dev.baton.handoff.Handoffs;
import dev.baton.protocol.Command;
import dev.baton.protocol.ErrorCode;
import dev.baton.protocol.PageId;
import dev.baton.protocol.RecipeCommand;
import dev.baton.protocol.RecipeCommand.Reviewed;
import dev.baton.recipe.Envelope;
import dev.baton.recipe.learning.JournalValues;
import dev.baton.recipe.outcomes.HealthUpdater;
import dev.baton.recipe.outcomes.LastPageCheck;
import dev.baton.time.Scheduler;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * The state of a run during one tool call, and access to the run's page. Needs no lock, because
 * steps never overlap.
 */
final class RunContext {
  /** The services that all runs share. */
  record Dependencies(
      RunPositionStore positions,
      HealthUpdater healthUpdater,
      PageService pageService,
      Handoffs handoffs,
      Scheduler scheduler) {}

  final Dependencies dependencies;
  final Caller caller;
  final Envelope envelope;
  final Map<String, String> inputs;
  final LastPageCheck lastPageCheck;
  private final Agent agent;
  private RunPosition position;

  RunContext(
      Dependencies dependencies,
      Caller caller,
      Agent agent,
      Envelope envelope,
      Map<String, String> inputs,
      RunPosition position) {
    this.dependencies = dependencies;
    this.caller = caller;
    this.agent = agent;
    this.envelope = envelope;
    this.inputs = inputs;
    this.lastPageCheck = new LastPageCheck(envelope.recipe(), inputs);
    this.position = position;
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
    return completedFuture(command)
        .thenCompose(order -> dependencies.pageService.run(stepCaller, page(), order));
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
    return new JournalValues(inputs, List.of());
  }

  AuthorizedPage page() {
    return dependencies.pageService.authorize(agent, pageId(), Role.EDIT);
  }

  PageId pageId() {
    return requireNonNull(position.pageId());
  }
}
