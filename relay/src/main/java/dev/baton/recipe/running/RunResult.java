package dev.baton.recipe.running;

import dev.baton.handoff.Handoff;
import dev.baton.protocol.PageId;
import dev.baton.protocol.PageInfo;
import dev.baton.protocol.RecipeCommand.Reviewed;
import dev.baton.recipe.outcomes.Verdict;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The state of a run at the end of one tool call. Steps are counted from 1. */
public sealed interface RunResult {
  /**
   * Each step had its effect, and the last page is the expected one.
   *
   * @param pageId the page of the last step
   * @param page null if the page has since closed
   * @param mended whether the run's repairs were stored as the recipe's next version
   * @param isRepeat whether an earlier call did the work
   */
  record Completed(
      @Nullable PageId pageId,
      @Nullable Reviewed page,
      RunOutput output,
      boolean mended,
      boolean isRepeat)
      implements RunResult {}

  /** The run is over. {@code reason} can quote the page. */
  record Failed(
      @Nullable PageId pageId,
      int step,
      String reason,
      Verdict verdict,
      boolean committed,
      @Nullable PageInfo pageInfo,
      @Nullable String snapshot,
      RunOutput output)
      implements RunResult {}

  /**
   * The state of a list.
   *
   * @param current the state of the row after the finished ones; null if all rows are finished
   */
  record Rows(
      @Nullable PageId pageId,
      List<Row> finished,
      int total,
      boolean writes,
      boolean isRepeat,
      @Nullable RunResult current)
      implements RunResult {}

  /** A finished row of a list. Its {@code result} is lost when the relay restarts. */
  record Row(boolean completed, @Nullable RunResult result) {}

  /** The call ran out of time, or another call is advancing the run. */
  record Running(@Nullable PageId pageId, int step) implements RunResult {}

  /** The run is waiting for the person to take a step. */
  record HandedOff(Handoff handoff, int step) implements RunResult {}
}
