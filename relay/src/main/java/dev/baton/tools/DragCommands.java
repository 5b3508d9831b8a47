package dev.baton.tools;

import dev.baton.failure.FailureException;
import dev.baton.protocol.PageCommand;
import dev.baton.protocol.PageCommand.Point;
import dev.baton.protocol.PageView;
import org.jspecify.annotations.Nullable;

/** Builds the command of {@code browser_drag}. */
final class DragCommands {
  private DragCommands() {}

  /** A drag between two elements uses the command that every extension knows. */
  static PageCommand<PageView> drag(ToolCall call) {
    Arguments arguments = call.arguments();
    String ref = arguments.stringOrNull("ref");
    Point from = point(arguments, "x", "y");
    if (ref == null && from == null) {
      throw FailureException.invalid("Give the start: either ref, or both x and y.");
    }
    String to = arguments.stringOrNull("to");
    // Zeros beside another kind of end are placeholders.
    var distance =
        new Point(arguments.number("dx").orElse(0.0), arguments.number("dy").orElse(0.0));
    Point by = isZero(distance) ? null : distance;
    Point given = point(arguments, "to_x", "to_y");
    Point toPoint = by != null && given != null && isZero(given) ? null : given;
    if ((to != null || toPoint != null) == (by != null)) {
      throw FailureException.invalid(
          "Give one end: to, or both to_x and to_y, or a distance other than 0 in dx and dy.");
    }
    return ref != null && to != null
        ? new PageCommand.Drag(call.pageId(), ref, to)
        : new PageCommand.DragPointer(call.pageId(), ref, from, to, toPoint, by);
  }

  private static @Nullable Point point(Arguments arguments, String x, String y) {
    if (arguments.has(x) != arguments.has(y)) {
      throw FailureException.invalid("Give both " + x + " and " + y + ".");
    }
    return arguments
        .number(x)
        .map(left -> new Point(left, arguments.number(y).orElseThrow()))
        .orElse(null);
  }

  private static boolean isZero(Point point) {
    return point.x() == 0 && point.y() == 0;
  }
}
