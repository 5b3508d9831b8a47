package dev.baton.protocol;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs several commands on one page, in order, with no other call between them. If the same steps
 * were stopped part way before, none that was done is run again.
 *
 * @param argumentsHash tells calls apart whose commands are equal, such as uploads of two files
 *     with one name
 */
public record Act(PageId pageId, List<ActStep> steps, int argumentsHash)
    implements Command<Act.Acted> {
  /** A command, and the longest time that it may take. */
  public record ActStep(PageCommand<?> command, long timeoutMs) {}

  /**
   * How far the steps got.
   *
   * @param doneBefore how many of {@code stepsDone} an earlier call had done
   * @param stepsTried also counts the failed step, and the fills after it that were made with it
   * @param failure of the step after those that were done
   * @param stoppedBy why steps are left although none failed
   * @param view the page at the end, with what has changed since before the first step
   */
  public record Acted(
      int stepsDone,
      int doneBefore,
      int stepsTried,
      List<StepOutput> outputs,
      @Nullable Failure failure,
      @Nullable StopCause stoppedBy,
      @Nullable PageView view) {}

  /**
   * What a step gave that the page at the end does not show.
   *
   * @param result the result of the step's command, if the step read something or made a file
   */
  public record StepOutput(int index, List<String> notes, @Nullable JsonNode result) {}

  /** Why the next step was not run. */
  public enum StopCause {
    DIALOG,
    WALL,
    OUTSIDE_IDENTITY,
    /** The page was still busy with the step before. */
    BUSY,
    /** The step before seems not to have worked. */
    WARNING,
    DEADLINE,
    REPLY_FULL
  }
}
