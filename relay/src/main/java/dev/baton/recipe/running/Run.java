package dev.baton.recipe.running;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.common.base.Ascii;
import dev.baton.browsing.PageService;
import dev.baton.connection.Caller;
import dev.baton.failure.FailureException;
import dev.baton.handoff.Handoff;
import dev.baton.handoff.HandoffRequest;
import dev.baton.handoff.Handoffs;
import dev.baton.protocol.Effects;
import dev.baton.protocol.ErrorCode;
import dev.baton.protocol.ExtractedTable;
import dev.baton.protocol.Failure;
import dev.baton.protocol.HandoffState;
import dev.baton.protocol.Protocol;
import dev.baton.protocol.RecipeCommand;
import dev.baton.protocol.RecipeCommand.StepTaken;
import dev.baton.recipe.ExpectedEffects;
import dev.baton.recipe.LastPage;
import dev.baton.recipe.Step;
import dev.baton.recipe.Template;
import dev.baton.recipe.learning.StepLocators;
import dev.baton.recipe.outcomes.EffectCheck;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Advances a run as far as one tool call can. The position is stored before each step is sent, and
 * the browser takes a step only once however often it is sent, so the call can safely be
 * interrupted at any point.
 */
final class Run {
  /** No step starts if the call has less time than this left. */
  private static final Duration MIN_TIME_FOR_STEP = Duration.ofSeconds(20);

  private static final Duration WAIT_STEP_TIMEOUT = Duration.ofSeconds(15);

  private final RunContext context;
  private final RunEnding ending;

  Run(RunContext context) {
    this.context = context;
    this.ending = new RunEnding(context, this::continueRun);
  }

  CompletableFuture<RunResult> resume() {
    Optional<Handoff> asked =
        Optional.ofNullable(context.position().handoffId())
            .flatMap(context.dependencies.handoffs().store()::find);
    if (asked.isEmpty() || asked.get().state() == HandoffState.EXPIRED) {
      return continueRun();
    }
    Handoff handoff = asked.get();
    if (!handoff.state().ended()) {
      return completedFuture(new RunResult.HandedOff(handoff, context.position().number()));
    }
    if (handoff.state() != HandoffState.DONE) {
      return ending.stop("the handoff was " + Ascii.toLowerCase(handoff.state().name()));
    }
    // A sign-in is valid in any tab, but filled-in fields are lost with their tab.
    if (!context.position().step().signIn() && !context.pageId().equals(handoff.pageId())) {
      return ending.stop("its page was lost during the handoff");
    }
    // Pressing Done does not prove an irreversible step, so such a step is sent again for the
    // browser to report its result.
    if (context.position().step().requiresUserInput()
        && !context.position().step().irreversible()) {
      RunPosition at = context.position();
      context.moveTo((at.step().tab() == 0 ? at.withPage(handoff.pageId()) : at).advance());
    }
    return continueRun();
  }

  CompletableFuture<RunResult> repeatResult() {
    return ending.repeatResult();
  }

  private CompletableFuture<RunResult> continueRun() {
    if (context.dependencies.scheduler().now()
        > context.caller.deadline() - MIN_TIME_FOR_STEP.toMillis()) {
      context.store(context.position());
      return completedFuture(
          new RunResult.Running(context.position().pageId(), context.position().number()));
    }
    if (context.position().isAtEnd()) {
      context.store(context.position());
      return ending.finish();
    }
    if (context.position().step().tab() > context.position().tabs().size()) {
      return ending.stop("the tab of this step was not seen to open");
    }
    return context.position().pageId() == null ? open() : takeStep();
  }

  private CompletableFuture<RunResult> open() {
    Step first = context.position().step();
    if (first.url().isEmpty() || first.action().isWait()) {
      throw FailureException.invalid(
          "This recipe starts on a page that is open already: give page_id.");
    }
    String url = Template.fillUrl(first.url(), context.texts);
    if (first.irreversible() && first.action() == Step.Action.NAVIGATE) {
      throw FailureException.invalid(
          "This recipe's first step is irreversible, and needs a page_id to hand over.");
    }
    PageService pages = context.dependencies.pageService();
    return ending.attempt(
        () -> pages.open(context.caller, context.envelope.workspaceId(), url, null, null),
        view -> {
          RunPosition opened = context.position().withPage(view.pageId());
          context.moveTo(first.action() == Step.Action.NAVIGATE ? opened.advance() : opened);
          return continueRun();
        });
  }

  private CompletableFuture<RunResult> takeStep() {
    Optional<String> missingFile = FileSteps.missingFile(context);
    if (missingFile.isPresent()) {
      return ending.stop(missingFile.get());
    }
    RunPosition before = context.position();
    long waitEnd = context.dependencies.scheduler().now() + WAIT_STEP_TIMEOUT.toMillis();
    Caller stepCaller =
        before.step().action().isWait() ? context.caller.withDeadline(waitEnd) : context.caller;
    context.storeBeforeStep();
    return ending.attempt(
        () ->
            StepCommands.send(context, stepCaller)
                .exceptionallyCompose(error -> afterStepError(before, error)),
        this::afterStep);
  }

  private CompletableFuture<StepTaken> afterStepError(RunPosition before, Throwable error) {
    Failure failure = FailureException.failureOf(error);
    if (failure.code() == ErrorCode.ELEMENT_NOT_FOUND) {
      if (before.confirmsPreviousStep()) {
        return completedFuture(unobserved(RecipeCommand.Progress.UNPROVEN));
      }
      context.moveTo(before);
    }
    ExpectedEffects expected = before.step().expects();
    boolean isWaitOver =
        failure.code() == ErrorCode.TIMEOUT && !context.caller.cancelled().isDone();
    if ((failure.code() == ErrorCode.VALUE_NOT_SET && expected != null && expected.resets())
        || (isWaitOver && before.onlyWaitsForLoad())) {
      return completedFuture(unobserved(RecipeCommand.Progress.DONE));
    }
    // A step that closes its own tab gets no answer from it.
    if (failure.code() == ErrorCode.OUTCOME_UNKNOWN && before.step().closesTab()) {
      return context
          .review(null)
          .handle(
              (page, gone) -> {
                if (gone == null
                    || FailureException.failureOf(gone).code() != ErrorCode.PAGE_CLOSED) {
                  throw new FailureException(failure);
                }
                return unobserved(RecipeCommand.Progress.DONE);
              });
    }
    throw new FailureException(failure);
  }

  static StepTaken unobserved(RecipeCommand.Progress progress) {
    return new StepTaken(progress, null, null, null, null, null);
  }

  private CompletableFuture<RunResult> afterStep(StepTaken taken) {
    Effects effects = taken.effects();
    return switch (taken.type()) {
      case DONE -> {
        Step step = context.position().step();
        context.output().add(context.position().next(), context.pageId(), taken);
        Optional<EffectCheck.Problem> problem =
            effects == null
                ? Optional.empty()
                : context.effectCheck.problemOf(step, effects, context.position().laterSteps());
        if (problem.isPresent()) {
          yield ending.failStep(problem.get());
        }
        if (lacksRows(taken.table())) {
          yield ending.stop("its extraction is incomplete, and later steps may rely on it");
        }
        if (effects != null && step.opensTab()) {
          context.moveTo(context.position().withTab(effects.opened().get(0).pageId()));
        }
        if (taken.repaired() != null) {
          Step repaired = StepLocators.addLocators(step, taken.repaired(), context.values());
          context.moveTo(context.position().withRepairedStep(repaired));
        }
        context.moveTo(context.position().advance());
        yield continueRun();
      }
      case NEEDS_PERSON -> handOff();
      case UNMARKED -> {
        context.moveTo(context.position().markIrreversible());
        yield continueRun();
      }
      case UNTOUCHED ->
          throw outcomeUnknown(
              "The person pressed Done, but was not seen to take step %d. Ask them; calling again starts a new handoff.");
      case UNPROVEN, LEFT ->
          Optional.ofNullable(effects)
              .flatMap(seen -> context.effectCheck.refusalIn(seen.messages()))
              .map(ending::failStep)
              .orElseGet(() -> verifyUnobservedStep(taken.type() == RecipeCommand.Progress.LEFT));
    };
  }

  /** At the end of a run, the reply can say that rows are missing. */
  private boolean lacksRows(@Nullable ExtractedTable table) {
    Integer wanted = context.position().step().detailsOrNone().maxRows();
    return table != null
        && !table.complete()
        && (wanted == null || table.rows() < wanted)
        && !context.position().laterSteps().stream().allMatch(each -> each.action().isReadOrWait());
  }

  /** A step that was not observed counts as taken only if the page shows what should follow it. */
  private CompletableFuture<RunResult> verifyUnobservedStep(boolean left) {
    Step step = context.position().step();
    if (step.action() == Step.Action.EXTRACT) {
      return ending.stop("its extraction was interrupted, and cannot begin again in the middle");
    }
    Optional<Step> following =
        context.position().laterSteps().stream()
            .filter(each -> !each.action().isReadOrWait())
            .findFirst();
    String locator =
        following.map(each -> Template.fillLocator(each.locator(), context.texts)).orElse("");
    LastPage last = context.envelope.recipe().lastPage();
    // The next step's element may have been there before this step. It is proof only if the page
    // navigated, the step was the person's, or the step is neither irreversible nor one that only
    // changes a value or a place.
    boolean nextProves =
        left
            || step.requiresUserInput()
            || !(step.irreversible()
                || step.action().entersText()
                || step.action() == Step.Action.DRAG
                || step.detailsOrNone().count() != null);
    boolean endProves =
        last == null
            ? left && !step.irreversible()
            : left || (step.irreversible() && last.provesIrreversibleStep());
    return context
        .review(locator.isEmpty() ? null : locator)
        .thenCompose(
            page -> {
              boolean isExpected =
                  following.isPresent()
                      ? nextProves && page.found()
                      : endProves
                          && context.lastPageCheck.mismatchReason(page.pageInfo()).isEmpty();
              if (!isExpected) {
                throw outcomeUnknown(
                    "Step %d may have been taken, but it was not seen, and nor is the page that should follow. It is not repeated: look with browser_snapshot.");
              }
              context.moveTo(context.position().advance());
              return continueRun();
            });
  }

  /** The reason is stored, so it names the parameters. Their values are shown from memory. */
  private CompletableFuture<RunResult> handOff() {
    Step step = context.position().step();
    String what =
        step.description().isEmpty() ? "step " + context.position().number() : step.description();
    String reason = "%s (recipe: %s)".formatted(what, context.position().recipe().title());
    var request =
        new HandoffRequest(
            context.page().identity(),
            null,
            Ascii.truncate(reason, Protocol.MAX_REASON_LENGTH, "…"),
            context.pageId(),
            null);
    Handoffs handoffs = context.dependencies.handoffs();
    String shown = context.inputs.show(context.envelope.recipe(), reason);
    return handoffs
        .requests()
        .ask(context.caller, request)
        .thenApply(
            outcome -> {
              handoffs.store().showReason(outcome.handoff().id(), shown);
              context.store(context.position().withHandoff(outcome.handoff().id()));
              return new RunResult.HandedOff(outcome.handoff(), context.position().number());
            });
  }

  private FailureException outcomeUnknown(String message) {
    ListProgress list = context.position().list();
    String row =
        list == null
            ? ""
            : " This is row " + (list.row() + 1) + "; do not run the earlier rows again.";
    String page = " The page is " + context.pageId() + ".";
    return new FailureException(
        ErrorCode.OUTCOME_UNKNOWN, message.formatted(context.position().number()) + row + page);
  }
}
