package dev.baton.tools;

import dev.baton.protocol.Act;
import dev.baton.protocol.Failure;
import java.util.List;

/** Formats the result of {@code browser_act}: how far it got, each step's output, and the page. */
final class ActReply {
  private ActReply() {}

  static Reply of(Act.Acted acted, List<PendingStep> steps) {
    var reply = new Reply();
    int done = acted.stepsDone();
    Failure failure = acted.failure();
    if (failure != null) {
      reply.withAllOf(Reply.of(failure), "untrusted");
    }
    reply.with("steps_done", done).with("stopped", acted.stoppedBy());
    if (acted.doneBefore() > 0) {
      reply.advise(
          "An earlier call did %s, so this one went on from there."
              .formatted(range(1, acted.doneBefore())));
    }
    if (failure != null) {
      reply.advise("Step %d (%s) failed.".formatted(done + 1, steps.get(done).action));
    } else if (acted.stoppedBy() != null) {
      reply.advise(describe(acted.stoppedBy()));
    }
    int firstNotRun = acted.stepsTried() + 1;
    if (firstNotRun <= steps.size()) {
      reply.advise("Not run: %s.".formatted(range(firstNotRun, steps.size())));
    }
    Reply page = acted.view() == null ? new Reply() : PageReply.addTo(reply, acted.view());
    return new Reply()
        .withAllOf(reply, "snapshot")
        .markUntrusted()
        .with("results", PageReply.repliesOrNull(acted.outputs(), each -> outputOf(each, steps)))
        .with("snapshot", page.fields().get("snapshot"));
  }

  private static Reply outputOf(Act.StepOutput output, List<PendingStep> steps) {
    PendingStep step = steps.get(output.index());
    var reply =
        new Reply()
            .with("step", output.index() + 1)
            .with("action", step.action)
            .with("notes", output.notes().isEmpty() ? null : output.notes());
    return output.result() == null
        ? reply
        : reply.withAllOf(step.replyTo(output.result()), "untrusted", "url", "title");
  }

  private static String range(int first, int last) {
    return first == last ? "step " + first : "steps %d to %d".formatted(first, last);
  }

  private static String describe(Act.StopCause cause) {
    return switch (cause) {
      case DIALOG -> "A dialog is open.";
      case WALL -> "The page needs the person.";
      case OUTSIDE_IDENTITY -> "The page is on another site.";
      case BUSY ->
          "The page was still busy with a step; a wait_for step after it lets the rest run.";
      case WARNING -> "A step may not have worked: see its notes.";
      case DEADLINE -> "The call's time is up.";
      case REPLY_FULL -> "This reply has no room for more.";
    };
  }
}
