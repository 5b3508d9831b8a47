package dev.baton.recipe.running;

import dev.baton.handoff.Handoff;
import dev.baton.protocol.Landing;
import dev.baton.protocol.PageId;
import dev.baton.protocol.RecipeCommand.Reviewed;
import dev.baton.recipe.outcomes.Verdict;
import org.jspecify.annotations.Nullable;

/** How far one call has taken a run. A step is counted from 1. */
public sealed interface RunResult {
  /**
   * The last page is the expected one.
   *
   * @param page absent if it has closed since
   * @param markdown what the recipe's last step read
   * @param mended whether what the run repaired was stored as the recipe's next version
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
      @Nullable Landing landing,
      @Nullable String snapshot)
      implements RunResult {}

  /** The call's time is up, or another call is at work on the run. */
  record Running(@Nullable PageId pageId, int step) implements RunResult {}

  /** The step is the person's. */
  record HandedOff(Handoff handoff, int step) implements RunResult {}
}
