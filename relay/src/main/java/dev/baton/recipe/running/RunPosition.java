package dev.baton.recipe.running;

import dev.baton.protocol.HandoffId;
import dev.baton.protocol.PageId;
import dev.baton.recipe.ExpectedEffects;
import dev.baton.recipe.Recipe;
import dev.baton.recipe.Step;
import dev.baton.recipe.learning.UrlParts;
import dev.baton.token.Secrets;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A run's progress. This is all that is stored of a run, and it holds no input values.
 *
 * @param recipe including this run's repairs so far
 * @param next the index in {@link #steps} of the current or next step
 * @param committed whether an irreversible step may have been taken
 * @param tabs the pages that the steps so far opened
 * @param list null unless this run is one row of a list
 */
public record RunPosition(
    String runId,
    Recipe recipe,
    Way way,
    int next,
    @Nullable PageId pageId,
    @Nullable HandoffId handoffId,
    boolean committed,
    State state,
    List<PageId> tabs,
    @Nullable ListProgress list) {

  /** Whether a run uses the {@code fastest_path} (the shortcut) or the recipe's steps. */
  enum Way {
    SHORTCUT,
    STEPS,
    /** Uses the steps, because the {@code fastest_path} is broken. */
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
    String id = Secrets.newId("run_");
    return new RunPosition(
        id, recipe, way, 0, pageId, null, false, State.UNDER_WAY, List.of(), null);
  }

  /** The steps to take. The shortcut replaces all but the trailing wait and read steps. */
  List<Step> steps() {
    List<Step> all = recipe.steps();
    String shortcut = recipe.fastestPath();
    if (way != Way.SHORTCUT || shortcut == null) {
      return all;
    }
    var steps = new ArrayList<>(all.subList(trailingReadsStart(), all.size()));
    // It ends on the page of the last step that it replaces, which may have shown messages.
    boolean hasEffects = all.stream().anyMatch(step -> step.expects() != null);
    steps.add(0, Step.navigate(shortcut).withExpects(hasEffects ? ExpectedEffects.NONE : null));
    return steps;
  }

  private int trailingReadsStart() {
    int index = recipe.steps().size();
    while (index > 0 && recipe.steps().get(index - 1).action().isReadOrWait()) {
      index--;
    }
    return index;
  }

  boolean isUnderWay() {
    return state == State.UNDER_WAY && (pageId != null || list != null);
  }

  /**
   * Whether the step waits for a fixed text on a page that was just opened. An application may
   * start on another view each time, and the next step finds out whether its element is there.
   */
  boolean onlyWaitsForLoad() {
    List<Step> acting =
        steps().subList(0, next).stream().filter(each -> !each.action().isWait()).toList();
    return step().action() == Step.Action.WAIT_FOR
        && !(step().value() + step().url() + step().locator()).contains("{")
        && !acting.isEmpty()
        && acting.get(acting.size() - 1).action() == Step.Action.NAVIGATE
        && laterSteps().stream()
            .dropWhile(each -> each.action().isWait())
            .limit(1)
            .anyMatch(each -> each.fingerprint() != null);
  }

  Step stepOrLast() {
    return steps().get(Math.min(next, steps().size() - 1));
  }

  List<Step> laterSteps() {
    return steps().subList(Math.min(next + 1, steps().size()), steps().size());
  }

  /** The page of the current step. At the end, that of the last step, unless the step closed it. */
  @Nullable PageId stepPageId() {
    Step step = stepOrLast();
    boolean isClosed = isAtEnd() && step.closesTab();
    return step.tab() == 0 || step.tab() > tabs.size() || isClosed
        ? pageId
        : tabs.get(step.tab() - 1);
  }

  RunPosition withTab(PageId opened) {
    List<PageId> all = Stream.concat(tabs.stream(), Stream.of(opened)).toList();
    return new RunPosition(
        runId, recipe, way, next, pageId, handoffId, committed, state, all, list);
  }

  RunPosition withList(@Nullable ListProgress progress) {
    return new RunPosition(
        runId, recipe, way, next, pageId, handoffId, committed, state, tabs, progress);
  }

  boolean isAtEnd() {
    return next == steps().size();
  }

  Step step() {
    return steps().get(next);
  }

  /** The current step's number (at the end, the last's) in the recipe's own steps, from 1. */
  int number() {
    int index = Math.min(next, steps().size() - 1);
    return way == Way.SHORTCUT && index > 0 ? trailingReadsStart() + index : index + 1;
  }

  /** Whether the run is on the shortcut, and the recipe's steps do more than load that same URL. */
  boolean canFallBack() {
    String shortcut = recipe.fastestPath();
    return way == Way.SHORTCUT
        && shortcut != null
        && trailingReadsStart() > 0
        && !(trailingReadsStart() == 1
            && UrlParts.of(recipe.steps().get(0).url()).equals(UrlParts.of(shortcut)));
  }

  /** Restarts with the steps under a new run id, since the browser tracks steps by run. */
  RunPosition fallBack(boolean shortcutIsBroken) {
    return start(recipe, shortcutIsBroken ? Way.DETOUR : Way.STEPS, pageId).withList(list);
  }

  RunPosition advance() {
    return new RunPosition(
        runId, recipe, way, next + 1, pageId, null, committed, state, tabs, list);
  }

  RunPosition withRepairedStep(Step step) {
    return withRecipe(recipe.withStep(number() - 1, step), way);
  }

  /** Also removes the shortcut, which a recipe that writes must not have. */
  RunPosition markIrreversible() {
    Recipe marked = recipe.withStep(number() - 1, step().withIrreversible(true));
    return withRecipe(marked.withFastestPath(null), Way.STEPS);
  }

  private RunPosition withRecipe(Recipe other, Way how) {
    return new RunPosition(
        runId, other, how, next, pageId, handoffId, committed, state, tabs, list);
  }

  /**
   * Whether this step and the previous one are both irreversible, like a click and its
   * confirmation. The person may have taken both at once.
   */
  boolean confirmsPreviousStep() {
    return next > 0 && step().irreversible() && steps().get(next - 1).irreversible();
  }

  RunPosition withPage(@Nullable PageId page) {
    return new RunPosition(runId, recipe, way, next, page, handoffId, committed, state, tabs, list);
  }

  RunPosition withHandoff(@Nullable HandoffId handoff) {
    return new RunPosition(runId, recipe, way, next, pageId, handoff, committed, state, tabs, list);
  }

  /** The position to store before the current step is sent. */
  RunPosition beforeStep() {
    boolean commits = committed || step().irreversible();
    return new RunPosition(runId, recipe, way, next, pageId, null, commits, state, tabs, list);
  }

  RunPosition withFinalState(State how) {
    return new RunPosition(runId, recipe, way, next, pageId, null, committed, how, tabs, list);
  }
}
