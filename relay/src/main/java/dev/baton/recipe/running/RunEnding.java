package dev.baton.recipe.running;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.baton.failure.FailureException;
import dev.baton.protocol.ErrorCode;
import dev.baton.protocol.Failure;
import dev.baton.protocol.PageCommand;
import dev.baton.protocol.PageInfo;
import dev.baton.protocol.RecipeCommand.Reviewed;
import dev.baton.recipe.LastPage;
import dev.baton.recipe.Recipe;
import dev.baton.recipe.Step;
import dev.baton.recipe.Template;
import dev.baton.recipe.learning.RouteEnd;
import dev.baton.recipe.outcomes.EffectCheck;
import dev.baton.recipe.outcomes.FailureAttribution;
import dev.baton.recipe.outcomes.LastPageCheck;
import dev.baton.recipe.outcomes.Verdict;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Completes or fails a run, and records the {@link Verdict} on its recipe. */
final class RunEnding {
  /** Errors that fail the step. Any other error, such as a pause, leaves the run resumable. */
  private static final Set<ErrorCode> STEP_ERRORS =
      EnumSet.of(
          ErrorCode.ELEMENT_NOT_FOUND,
          ErrorCode.AMBIGUOUS_REF,
          ErrorCode.STALE_REF,
          ErrorCode.NOT_ACTIONABLE,
          ErrorCode.VALUE_NOT_SET,
          ErrorCode.DIALOG_OPEN,
          ErrorCode.NAVIGATION_FAILED,
          ErrorCode.OUTSIDE_IDENTITY,
          ErrorCode.PAGE_CLOSED);

  private final RunContext context;
  private final Supplier<CompletableFuture<RunResult>> startOver;

  /** {@code startOver} restarts the run with the recipe's steps after the shortcut has failed. */
  RunEnding(RunContext context, Supplier<CompletableFuture<RunResult>> startOver) {
    this.context = context;
    this.startOver = startOver;
  }

  /** Answers a repeated call about a run that is over. */
  CompletableFuture<RunResult> repeatResult() {
    if (context.position().state() != RunPosition.State.COMPLETED) {
      String reason = "it failed in an earlier call, and is not repeated";
      return completedFuture(failed(reason, Verdict.BLOCKED, null, null));
    }
    return context.review(null).handle((page, gone) -> completed(page, false, true));
  }

  private RunResult completed(@Nullable Reviewed page, boolean mended, boolean isRepeat) {
    return new RunResult.Completed(context.pageId(), page, context.finalOutput(), mended, isRepeat);
  }

  /** Ends the run after its last step, by checking that the page is the expected one. */
  CompletableFuture<RunResult> finish() {
    return attempt(this::reviewLastPage, this::checkLastPage);
  }

  /** Fails the run for a reason that is not the recipe's fault. */
  CompletableFuture<RunResult> stop(String reason) {
    return endAsFailed(reason, Verdict.BLOCKED, null);
  }

  private CompletableFuture<Reviewed> reviewLastPage() {
    LastPage last = context.envelope.recipe().lastPage();
    String locator = last == null ? "" : Template.fillLocator(last.locator(), context.texts);
    return context.review(locator.isEmpty() ? null : locator);
  }

  private CompletableFuture<RunResult> checkLastPage(Reviewed page) {
    LastPage last = context.envelope.recipe().lastPage();
    Optional<EffectCheck.Problem> refusal = refusalOn(page);
    if (refusal.isPresent() && context.lastPageCheck.pageError(page.pageInfo()).isEmpty()) {
      return fail(refusal.get().reason(), refusal.get().verdict(), page);
    }
    Optional<String> mismatch = context.lastPageCheck.mismatchReason(page.pageInfo());
    if (mismatch.isPresent()) {
      return fail(
          mismatch.get(), FailureAttribution.forEnd(context.lastPageCheck, page.pageInfo()), page);
    }
    if (last != null && !last.locator().isEmpty() && !page.found()) {
      return fail("the last page lacks the element that the recipe expects", Verdict.BROKE, page);
    }
    if (page.refusesField() && context.position().committed()) {
      return fail(
          "the page marks a field as invalid, so the site turned the form down",
          Verdict.DOUBTFUL,
          page);
    }
    List<Step> steps = context.position().steps();
    if (IntStream.range(0, steps.size())
        .anyMatch(index -> steps.get(index).action().reads() && !context.output().has(index))) {
      return stop("what an earlier call read was lost, as the relay restarted or changed");
    }
    Recipe proven = context.position().recipe();
    if (context.position().way() == RunPosition.Way.DETOUR) {
      List<String> names = List.copyOf(context.texts.keySet());
      proven =
          proven.withFastestPath(
              RouteEnd.shortcut(page.pageInfo().url(), context.values(), names)
                  .filter(url -> !names.isEmpty() && !Boolean.TRUE.equals(page.typedInUrl()))
                  .orElse(null));
    }
    context.store(context.position().withFinalState(RunPosition.State.COMPLETED));
    // A repair is stored only after it has led to the expected page.
    boolean repaired =
        !proven.equals(context.envelope.recipe())
            && context.dependencies.healthUpdater().repair(context.envelope, proven);
    context.dependencies.healthUpdater().recordRun(context.envelope, Verdict.WORKED);
    context.dependencies.healthUpdater().keepWording(context.envelope, context.texts);
    return completedFuture(completed(page, repaired, false));
  }

  /** A page may show an error whenever it loads, which only a recording could tell. */
  private Optional<EffectCheck.Problem> refusalOn(Reviewed page) {
    boolean onlyLoads =
        context.position().steps().stream()
            .allMatch(
                step ->
                    step.action().isReadOrWait()
                        || (step.action() == Step.Action.NAVIGATE && step.expects() == null));
    return page.messages() == null || onlyLoads
        ? Optional.empty()
        : context.effectCheck.refusalIn(page.messages());
  }

  /** Fails the run because the current step did not have its effect. */
  CompletableFuture<RunResult> failStep(EffectCheck.Problem problem) {
    return attempt(() -> context.review(null), page -> fail(problem, page));
  }

  /** A page that is blocked, as by a sign-in, is the better explanation. */
  private CompletableFuture<RunResult> fail(EffectCheck.Problem problem, Reviewed page) {
    return context
        .lastPageCheck
        .pageError(page.pageInfo())
        .filter(reason -> FailureAttribution.isBlocked(page.pageInfo()))
        .map(reason -> fail(reason, Verdict.BLOCKED, page))
        .orElseGet(() -> fail(problem.reason(), problem.verdict(), page));
  }

  /** Runs {@code work}, then {@code then}. Ends the run if {@code work} has a step error. */
  <T> CompletableFuture<RunResult> attempt(
      Supplier<CompletableFuture<T>> work, Function<T, CompletableFuture<RunResult>> then) {
    return completedFuture(work)
        .thenCompose(Supplier::get)
        .<Supplier<CompletableFuture<RunResult>>>handle(
            (value, error) ->
                () ->
                    error == null
                        ? then.apply(value)
                        : handleStepError(FailureException.failureOf(error)))
        .thenCompose(Supplier::get);
  }

  private CompletableFuture<RunResult> handleStepError(Failure failure) {
    Step step = context.position().stepOrLast();
    ErrorCode code = failure.code();
    boolean waitTimedOut =
        code == ErrorCode.TIMEOUT && step.action().isWait() && !context.caller.cancelled().isDone();
    if (!STEP_ERRORS.contains(code) && !waitTimedOut) {
      throw new FailureException(failure);
    }
    if (context.position().pageId() == null
        || code == ErrorCode.PAGE_CLOSED
        || code == ErrorCode.DIALOG_OPEN) {
      return endAsFailed(failure.message(), Verdict.BLOCKED, null);
    }
    return context.review(null).thenCompose(page -> failAt(step, failure, page));
  }

  private CompletableFuture<RunResult> failAt(Step step, Failure failure, Reviewed page) {
    // An error that an earlier step caused explains why this one cannot be taken.
    Optional<EffectCheck.Problem> refusal = refusalOn(page);
    if (refusal.isPresent() && context.position().next() > 1) {
      String reason = refusal.get().reason() + " (" + failure.message() + ")";
      return fail(new EffectCheck.Problem(reason, Verdict.DOUBTFUL), page);
    }
    LastPageCheck check = context.lastPageCheck;
    String reason = check.pageError(page.pageInfo()).orElse(reasonOf(step, failure));
    return fail(
        reason, FailureAttribution.forStep(check, step, failure.code(), page.pageInfo()), page);
  }

  private static String reasonOf(Step step, Failure failure) {
    List<String> names = Template.namesIn(step.locator() + step.secondLocator());
    if (failure.code() != ErrorCode.ELEMENT_NOT_FOUND
        || (names.isEmpty() && !step.isByPosition())) {
      return failure.message();
    }
    return names.isEmpty()
        ? "the list has no entry at this step's place"
        : "the page has no entry, or several, for the value of " + String.join(" and ", names);
  }

  /**
   * Does not blame the recipe if the page is masked or the person is signed out. Many sites show a
   * signed-out person a 404 or fewer links instead of a sign-in page.
   */
  private CompletableFuture<RunResult> fail(String reason, Verdict verdict, Reviewed page) {
    LastPage last = context.envelope.recipe().lastPage();
    boolean isMasked = Boolean.TRUE.equals(page.masked());
    boolean isSignedOut = last != null && last.signedIn() && page.offersSignIn();
    if (verdict == Verdict.BLOCKED || !(isMasked || isSignedOut)) {
      return fail(reason, verdict, page.pageInfo());
    }
    String cause =
        isMasked
            ? "the recipe looks for words that are masked on this page"
            : "the person seems to be signed out, so hand off for a sign-in";
    return fail(cause + " (" + reason + ")", Verdict.BLOCKED, page.pageInfo());
  }

  private CompletableFuture<RunResult> fail(String reason, Verdict verdict, PageInfo pageInfo) {
    boolean canSignIn = context.position().recipe().steps().stream().anyMatch(Step::signIn);
    if (context.position().canFallBack() && (verdict != Verdict.BLOCKED || canSignIn)) {
      context.moveTo(context.position().fallBack(verdict == Verdict.BROKE));
      return startOver.get();
    }
    return endAsFailed(reason, verdict, pageInfo);
  }

  /** The result includes the page's full outline, since the agent continues by hand. */
  private CompletableFuture<RunResult> endAsFailed(
      String reason, Verdict verdict, @Nullable PageInfo pageInfo) {
    context.store(context.position().withFinalState(RunPosition.State.FAILED));
    context.dependencies.healthUpdater().recordRun(context.envelope, verdict);
    if (pageInfo == null || !pageInfo.readable()) {
      return completedFuture(failed(reason, verdict, pageInfo, null));
    }
    return context
        .send(context.caller, new PageCommand.Snapshot(context.pageId(), null, null, null))
        .handle(
            (view, error) ->
                failed(reason, verdict, pageInfo, error == null ? view.snapshot() : null));
  }

  private RunResult failed(
      String reason, Verdict verdict, @Nullable PageInfo pageInfo, @Nullable String snapshot) {
    return new RunResult.Failed(
        context.position().stepPageId(),
        context.position().number(),
        reason,
        verdict,
        context.position().committed(),
        pageInfo,
        snapshot,
        context.finalOutput());
  }
}
