package dev.baton.recipe.files;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Removes noise from a recording and groups its steps. The Recorder also records every focusing
 * click, keystroke and half-typed value.
 */
final class RecordingCleanup {
  private static final Set<String> NO_OP_TYPES =
      Set.of("setViewport", "scroll", "keyUp", "close", "emulateNetworkConditions");

  private RecordingCleanup() {}

  /** Drops steps with no effect, and moves their page loads to the preceding step. */
  static List<RecordedStep> withoutNoOps(List<RecordedStep> recorded) {
    var steps = new ArrayList<RecordedStep>();
    for (RecordedStep step : recorded) {
      int last = steps.size() - 1;
      if (!NO_OP_TYPES.contains(step.type()) && (!step.is("keyDown") || step.key().isPresent())) {
        steps.add(step);
      } else if (last >= 0) {
        steps.set(last, steps.get(last).withPageLoadsOf(step));
      }
    }
    return steps;
  }

  /** Each group is one step, or all the steps of a form that {@link #needsPerson}. */
  static List<List<RecordedStep>> toGroups(List<RecordedStep> recorded) {
    List<RecordedStep> steps = withoutNoise(recorded);
    var groups = new ArrayList<List<RecordedStep>>();
    int start = 0;
    while (start < steps.size()) {
      int end = start;
      while (end < steps.size() && steps.get(end).is("change")) {
        end++;
      }
      if (needsPerson(steps.subList(start, end))) {
        end = endOfForm(steps, end);
        groups.add(steps.subList(start, end));
      } else {
        end = Math.max(end, start + 1);
        steps.subList(start, end).forEach(step -> groups.add(List.of(step)));
      }
      start = end;
    }
    return groups;
  }

  /** A form with a password, a code or a card number is handed to the person as a whole. */
  static boolean needsPerson(List<RecordedStep> group) {
    return group.stream().anyMatch(RecordedStep::fillsSecret);
  }

  /** The index after the click or Enter that submits the form, skipping any "Remember me". */
  private static int endOfForm(List<RecordedStep> steps, int afterFields) {
    int end = afterFields;
    while (end < steps.size()
        && steps.get(end).is("click")
        && steps
            .get(end)
            .selectors()
            .words()
            .matches("(?i).*(?:remember|keep me|stay signed|show password).*")) {
      end++;
    }
    return end < steps.size() && (steps.get(end).is("click") || steps.get(end).presses("Enter"))
        ? end + 1
        : end;
  }

  private static List<RecordedStep> withoutNoise(List<RecordedStep> recorded) {
    var steps = new ArrayList<RecordedStep>();
    for (RecordedStep step : recorded) {
      while (step.is("change")
          && !steps.isEmpty()
          && isSupersededBy(steps.get(steps.size() - 1), step)) {
        steps.remove(steps.size() - 1);
      }
      steps.add(step);
    }
    return steps;
  }

  private static boolean isSupersededBy(RecordedStep earlier, RecordedStep change) {
    return (earlier.is("click") || earlier.is("change"))
        && earlier.pageLoads().isEmpty()
        && earlier.selectors().isSameElementAs(change.selectors());
  }
}
