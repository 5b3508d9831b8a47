package dev.baton.recipe.running;

import dev.baton.protocol.HandoffId;
import dev.baton.protocol.PageId;
import dev.baton.recipe.Recipe;
import dev.baton.recipe.Step;
import dev.baton.recipe.learning.UrlParts;
import dev.baton.token.Secrets;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a run stands. It is all that is stored of one, and holds no input.
 *
 * @param recipe with what this run has mended so far
 * @param next the index in {@link #steps} of the step that is being taken, or is to be
 * @param committed whether an irreversible step may have been taken
 */
public record RunPosition(
    String runId,
    Recipe recipe,
    Way way,
    int next,
    @Nullable PageId pageId,
    @Nullable HandoffId handoffId,
    boolean committed,
    State state) {

  /** How a run gets to its end. */
  enum Way {
    SHORTCUT,
    STEPS,
    /** By the steps, because the {@code fastest_path} is broken. */
    DETOUR
  }

  /** Whether a run is over. */
  enum State {
    UNDER_WAY,
    COMPLETED,
    FAILED
  }

  static RunPosition start(Recipe recipe, @Nullable PageId pageId) {
    return start(recipe, recipe.fastestPath() == null ? Way.STEPS : Way.SHORTCUT, pageId);
  }

  private static RunPosition start(Recipe recipe, Way way, @Nullable PageId pageId) {
    return new RunPosition(
        Secrets.newId("run_"), recipe, way, 0, pageId, null, false, State.UNDER_WAY);
  }

  /** The shortcut takes the place of all but the waiting and reading at the end. */
  List<Step> steps() {
    List<Step> all = recipe.steps();
    String shortcut = recipe.fastestPath();
    if (way != Way.SHORTCUT || shortcut == null) {
      return all;
    }
    var steps = new ArrayList<>(all.subList(firstOfTail(), all.size()));
    steps.add(0, Step.navigate(shortcut));
    return steps;
  }

  private int firstOfTail() {
    int index = recipe.steps().size();
    while (index > 0 && onlyLooks(recipe.steps().get(index - 1))) {
      index--;
    }
    return index;
  }

  static boolean onlyLooks(Step step) {
    return step.action() == Step.Action.READ || step.action() == Step.Action.WAIT_FOR;
  }

  boolean isAtEnd() {
    return next == steps().size();
  }

  Step step() {
    return steps().get(next);
  }

  /** Of the present step, or the last, among the recipe's own and counted from 1. */
  int number() {
    int index = Math.min(next, steps().size() - 1);
    return way == Way.SHORTCUT && index > 0 ? firstOfTail() + index : index + 1;
  }

  /** Whether the steps are another way than the shortcut that has just failed. */
  boolean canFallBack() {
    String shortcut = recipe.fastestPath();
    return way == Way.SHORTCUT
        && shortcut != null
        && firstOfTail() > 0
        && !(firstOfTail() == 1
            && UrlParts.of(recipe.steps().get(0).url()).equals(UrlParts.of(shortcut)));
  }

  /** A new run as far as the browser is concerned, since its steps are others. */
  RunPosition fallBack(boolean shortcutIsBroken) {
    return start(recipe, shortcutIsBroken ? Way.DETOUR : Way.STEPS, pageId);
  }

  RunPosition advance() {
    return new RunPosition(runId, recipe, way, next + 1, pageId, null, committed, state);
  }

  RunPosition mend(Step step) {
    Recipe mended = recipe.withStep(number() - 1, step);
    return new RunPosition(runId, mended, way, next, pageId, handoffId, committed, state);
  }

  /** A recipe that writes can have no shortcut. */
  RunPosition markIrreversible() {
    Recipe marked = recipe.withStep(number() - 1, step().withIrreversible(true));
    return new RunPosition(
        runId, marked.withFastestPath(null), Way.STEPS, next, pageId, handoffId, committed, state);
  }

  /**
   * Whether the step confirms the one before it, so that the person may have taken both at once.
   */
  boolean confirms() {
    return next > 0 && step().irreversible() && steps().get(next - 1).irreversible();
  }

  RunPosition on(@Nullable PageId page) {
    return new RunPosition(runId, recipe, way, next, page, handoffId, committed, state);
  }

  RunPosition waitingFor(@Nullable HandoffId handoff) {
    return new RunPosition(runId, recipe, way, next, pageId, handoff, committed, state);
  }

  /** As it is to be stored before the present step is sent. */
  RunPosition aboutToStep() {
    boolean commits = committed || step().irreversible();
    return new RunPosition(runId, recipe, way, next, pageId, null, commits, state);
  }

  RunPosition ended(State how) {
    return new RunPosition(runId, recipe, way, next, pageId, null, committed, how);
  }
}
