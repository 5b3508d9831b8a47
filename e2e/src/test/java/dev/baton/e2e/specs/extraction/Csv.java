package dev.baton.e2e.specs.extraction;

import static java.util.stream.Collectors.joining;

import dev.baton.e2e.harness.AgentPage;
import dev.baton.e2e.harness.Http;
import dev.baton.e2e.harness.Reply;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Reads the files of {@code browser_extract}, and builds the lines that specs expect in them. */
final class Csv {
  private Csv() {}

  /** The file's records, the header first. */
  static List<String> linesOf(Reply reply) {
    return List.of(Http.get(reply.string("link")).body().split("\r\n"));
  }

  static List<String> rowsOf(Reply reply) {
    return linesOf(reply).stream().skip(1).toList();
  }

  /** The rows of a reply that must say that it is complete. */
  static List<String> allRowsOf(Reply reply) {
    if (!reply.field("complete").asBoolean() || reply.has("next_cursor")) {
      throw new AssertionError("Expected a complete extraction: " + reply);
    }
    return rowsOf(reply);
  }

  /** Extracts with these arguments, and follows the cursors to the end. */
  static List<String> follow(AgentPage page, int maxRows, Object... arguments) {
    var first = new ArrayList<>(List.of(arguments));
    first.addAll(List.of("max_rows", maxRows));
    var rows = new ArrayList<String>();
    var reply = page.call("browser_extract", first.toArray());
    while (reply.has("next_cursor")) {
      rows.addAll(rowsOf(reply));
      reply =
          page.call("browser_extract", "cursor", reply.string("next_cursor"), "max_rows", maxRows);
    }
    rows.addAll(allRowsOf(reply));
    return rows;
  }

  static List<String> each(int count, IntFunction<String> line) {
    return IntStream.range(0, count).mapToObj(line).toList();
  }

  /** The rows of the grid pages, whose cells name their row and column. */
  static List<String> grid(int rows, int columns) {
    return each(
        rows,
        row ->
            IntStream.range(0, columns).mapToObj(c -> "r" + row + "c" + c).collect(joining(",")));
  }
}
