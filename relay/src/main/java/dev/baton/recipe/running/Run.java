package dev.baton.recipe.running;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.common.base.Ascii;
import dev.baton.access.FailureException;
import dev.baton.connection.Caller;
import dev.baton.handoff.Handoff;
import dev.baton.handoff.HandoffRequest;
import dev.baton.protocol.ErrorCode;
import dev.baton.protocol.Failure;
import dev.baton.protocol.HandoffState;
import dev.baton.protocol.Protocol;
import dev.baton.protocol.RecipeCommand;
import dev.baton.protocol.RecipeCommand.StepTaken;
import dev.baton.recipe.LastPage;
import dev.baton.recipe.Step;
import dev.baton.recipe.Template;
import dev.baton.recipe.learning.Locating;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * One call's share of a run. The position is stored before each step is sent, and the browser takes
 * a step once however often it is sent, so a call may die anywhere.
 */
final class Run {
  /** No step is begun with less time than this left. */
  private static final Duration STEP = Duration.ofSeconds(20);

  private static final Duration WAIT = Duration.ofSeconds(15);

  private final Course course;
  private final Ending ending;
  private @Nullable String markdown;

  Run(Course course) {
    this.course = course;
    this.ending = new Ending(course, this::goOn);
  }

  CompletableFuture<RunResult> resume() {
    Optional<Handoff> asked =
        Optional.ofNullable(course.position().handoffId())
            .flatMap(course.means.handoffs().store()::find);
    if (asked.isEmpty() || asked.get().state() == HandoffState.EXPIRED) {
      return goOn();
    }
    Handoff handoff = asked.get();
    if (!handoff.state().ended()) {
      return completedFuture(new RunResult.HandedOff(handoff, course.position().number()));
    }
    if (handoff.state() != HandoffState.DONE) {
      return ending.stop("the handoff was " + Ascii.toLowerCase(handoff.state().name()));
    }
    // A sign-in holds in any tab. What was filled in does not.
    if (!course.position().step().signIn() && !course.pageId().equals(handoff.pageId())) {
      return ending.stop("its page was lost during the handoff");
    }
    // Done alone does not prove an irreversible step, so the browser is asked what came of it.
    if (course.position().step().requiresUserInput() && !course.position().step().irreversible()) {
      course.moveTo(course.position().on(handoff.pageId()).advance());
    }
    return goOn();
  }

  CompletableFuture<RunResult> retell() {
    return ending.retell();
  }

  private CompletableFuture<RunResult> goOn() {
    if (course.means.timeline().now() > course.caller.deadline() - STEP.toMillis()) {
      course.store(course.position());
      return completedFuture(
          new RunResult.Running(course.position().pageId(), course.position().number()));
    }
    if (course.position().isAtEnd()) {
      course.store(course.position());
      return ending.arrive(markdown);
    }
    return course.position().pageId() == null ? open() : takeStep();
  }

  private CompletableFuture<RunResult> open() {
    Step first = course.position().step();
    if (first.url().isEmpty() || first.action() == Step.Action.WAIT_FOR) {
      throw FailureException.invalid(
          "This recipe starts on a page that is open already: give page_id.");
    }
    String url = Template.fillUrl(first.url(), course.inputs);
    if (first.irreversible() && first.action() == Step.Action.NAVIGATE) {
      throw FailureException.invalid(
          "This recipe's first step is irreversible, and needs a page_id to hand over.");
    }
    return ending.attempt(
        () ->
            course
                .means
                .browsing()
                .open(course.caller, course.envelope.workspaceId(), url, null, null),
        view -> {
          course.moveTo(course.position().on(view.pageId()));
          course.moveTo(
              first.action() == Step.Action.NAVIGATE
                  ? course.position().advance()
                  : course.position());
          return goOn();
        });
  }

  private CompletableFuture<RunResult> takeStep() {
    Position before = course.position();
    boolean waits = course.position().step().action() == Step.Action.WAIT_FOR;
    Caller within =
        waits
            ? course.caller.until(course.means.timeline().now() + WAIT.toMillis())
            : course.caller;
    course.storeBeforeStep();
    return ending.attempt(
        () ->
            course
                .send(within, Orders.takeStep(course.position(), course.pageId(), course.inputs))
                .exceptionally(error -> afterMiss(before, error)),
        this::afterStep);
  }

  private StepTaken afterMiss(Position before, Throwable error) {
    Failure failure = FailureException.failureOf(error);
    if (failure.code() == ErrorCode.ELEMENT_NOT_FOUND) {
      if (before.confirms()) {
        return new StepTaken(RecipeCommand.Progress.UNPROVEN, null, null);
      }
      course.moveTo(before);
    }
    throw new FailureException(failure);
  }

  private CompletableFuture<RunResult> afterStep(StepTaken taken) {
    return switch (taken.type()) {
      case DONE -> {
        if (taken.mended() != null) {
          course.moveTo(
              course
                  .position()
                  .mend(Locating.aim(course.position().step(), taken.mended(), course.values())));
        }
        markdown = taken.markdown();
        course.moveTo(course.position().advance());
        yield goOn();
      }
      case NEEDS_PERSON -> handOff();
      case UNMARKED -> {
        course.moveTo(course.position().markIrreversible());
        yield goOn();
      }
      case UNTOUCHED ->
          throw unknown(
              "The person pressed Done, but was not seen to take step %d. Ask them; calling again hands it over anew.");
      case UNPROVEN, LEFT -> prove(taken.type() == RecipeCommand.Progress.LEFT);
    };
  }

  /** A step that nobody saw counts as taken only if the page shows what should follow it. */
  private CompletableFuture<RunResult> prove(boolean left) {
    Step step = course.position().step();
    Optional<Step> following =
        course.position().steps().stream()
            .skip(course.position().next() + 1)
            .filter(each -> !Position.onlyLooks(each))
            .findFirst();
    String locator =
        following.map(each -> Template.fillLocator(each.locator(), course.inputs)).orElse("");
    LastPage last = course.envelope.recipe().lastPage();
    // The next element may have been there all along, unless the step was never Baton's to see.
    boolean nextProves =
        left
            || step.requiresUserInput()
            || !(step.irreversible() || step.action() == Step.Action.FILL);
    boolean endProves =
        last == null
            ? left && !step.irreversible()
            : left || (step.irreversible() && last.provesTheDeed());
    return course
        .review(locator.isEmpty() ? null : locator)
        .thenCompose(
            page -> {
              boolean isExpected =
                  following.isPresent()
                      ? nextProves && page.found()
                      : endProves && course.expected.objectionTo(page.landing()).isEmpty();
              if (!isExpected) {
                throw unknown(
                    "Step %d may have been taken, but it was not seen, and nor is the page that should follow. It is not repeated: look with browser_snapshot.");
              }
              course.moveTo(course.position().advance());
              return goOn();
            });
  }

  /** The reason is stored, so it names the parameters and not their values. */
  private CompletableFuture<RunResult> handOff() {
    Step step = course.position().step();
    String what =
        step.description().isEmpty() ? "step " + course.position().number() : step.description();
    String reason = "%s (recipe: %s)".formatted(what, course.position().recipe().title());
    var request =
        new HandoffRequest(
            course.page().identity(),
            null,
            Ascii.truncate(reason, Protocol.MAX_REASON_LENGTH, "…"),
            course.pageId(),
            null);
    return course
        .means
        .handoffs()
        .requests()
        .ask(course.caller, request)
        .thenApply(
            made -> {
              course.store(course.position().waitingFor(made.handoff().id()));
              return new RunResult.HandedOff(made.handoff(), course.position().number());
            });
  }

  private FailureException unknown(String message) {
    return new FailureException(
        ErrorCode.OUTCOME_UNKNOWN,
        message.formatted(course.position().number()) + " The page is " + course.pageId() + ".");
  }
}
