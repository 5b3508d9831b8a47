package dev.baton.cli;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Formats rows as aligned columns, with the map keys as headings. */
final class Table {
  private Table() {}

  static String of(List<? extends Map<String, ?>> rows) {
    var lines = new ArrayList<List<String>>();
    lines.add(rows.get(0).keySet().stream().map(Ascii::toUpperCase).toList());
    rows.forEach(row -> lines.add(row.values().stream().map(Table::cell).toList()));
    String format =
        IntStream.range(0, lines.get(0).size())
            .mapToObj(
                column ->
                    "%-"
                        + lines.stream()
                            .mapToInt(line -> line.get(column).length())
                            .max()
                            .orElseThrow()
                        + "s")
            .collect(joining("  "));
    return lines.stream()
        .map(line -> format.formatted(line.toArray()).stripTrailing())
        .collect(joining("\n"));
  }

  private static String cell(Object value) {
    if (value instanceof List<?> list) {
      return list.stream().map(Table::cell).collect(joining(", "));
    }
    return value instanceof Boolean yes ? (yes ? "yes" : "no") : value.toString();
  }
}
