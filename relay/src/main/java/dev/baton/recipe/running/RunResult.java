package dev.baton.recipe.running;

import dev.baton.handoff.Handoff;
import dev.baton.protocol.PageId;
import dev.baton.protocol.PageInfo;
import dev.baton.protocol.RecipeCommand.Reviewed;
import dev.baton.recipe.outcomes.Verdict;
import org.jspecify.annotations.Nullable;

/** The state of a run at the end of one tool call. Steps are counted from 1. */
public sealed interface RunResult {
  /**
   * The last page is the expected one.
   *
   * @param page null if the page has since closed
   * @param markdown what the recipe's last step read
   * @param mended whether the run's repairs were stored as the recipe's next version
   */
  record Completed(
      @Nullable PageId pageId, @Nullable Reviewed page, @Nullable String markdown, boolean mended)
      implements RunResult {}

  /** The run is over. {@code reason} can quote the page. */
  record Failed(
      @Nullable PageId pageId,
      int step,
      String reason,
      Verdict verdict,
      boolean committed,
      @Nullable PageInfo pageInfo,
      @Nullable String snapshot)
      implements RunResult {}

  /** The call ran out of time, or another call is advancing the run. */
  record Running(@Nullable PageId pageId, int step) implements RunResult {}

  /** The run is waiting for the person to take a step. */
  record HandedOff(Handoff handoff, int step) implements RunResult {}
}
