package dev.baton.e2e.bench;

import static java.util.stream.Collectors.joining;

import dev.baton.e2e.bench.drivers.ToolReply;
import dev.baton.e2e.harness.Project;
import dev.baton.e2e.harness.Unchecked;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Prints Markdown tables as the results come, and leaves them, the chart and replies in files. */
final class Report {
  private static final Path FOLDER = Project.TARGET.resolve("bench");

  private final StringBuilder tables = new StringBuilder();
  private final StringBuilder replies = new StringBuilder();
  private final Map<String, List<Series>> comparisons = new LinkedHashMap<>();
  private final List<String> toolLists = new ArrayList<>();
  private final List<String> batonOnlyRows = new ArrayList<>();

  /** The first of {@code all} is the one that the others are held against. */
  void compare(String work, List<Series> all) {
    if (all.isEmpty()) {
      return;
    }
    comparisons.put(work, all);
    var first = all.get(0);
    var rows = new ArrayList<String>();
    for (var series : all) {
      rows.add(rowOf(work, series) + format(" %.2f |", first.median() / series.median()));
    }
    print(
        work
            + " | Median | Middle half | Calls | Tokens | "
            + first.label()
            + "'s share of the time",
        rows);
  }

  void addBatonOnly(Series series) {
    batonOnlyRows.add(rowOf("Baton", series));
  }

  void toolList(String label, List<ToolReply> tools) {
    var tokens = tools.stream().mapToInt(ToolReply::tokens).sum();
    toolLists.add(format("| %s | %d | %,d |", label, tools.size(), tokens));
  }

  void finish() {
    print("Tool list | Tools | Tokens", toolLists);
    print("Baton alone | Median | Middle half | Calls | Tokens", batonOnlyRows);
    Unchecked.run(
        () -> {
          Files.createDirectories(FOLDER);
          Files.writeString(FOLDER.resolve("results.md"), tables);
          Files.writeString(FOLDER.resolve("replies.txt"), replies);
          Files.writeString(FOLDER.resolve("performance.svg"), Chart.of(comparisons));
        });
  }

  private String rowOf(String work, Series series) {
    for (var reply : series.last().replies()) {
      replies.append(
          format(
              "=== %s: %s: %s, %d tokens\n%.6000s\n\n",
              work, series.label(), reply.tool(), reply.tokens(), reply.text()));
    }
    var told = series.calls() == 0 ? " |" : format("%.0f | %,.0f", series.calls(), series.tokens());
    return format(
        "| %s | %,.0f ms | %,.0f to %,.0f | %s |",
        series.label(), series.median(), series.millis(0.25), series.millis(0.75), told);
  }

  private void print(String heading, List<String> rows) {
    if (!rows.isEmpty()) {
      var rule = "|---|" + "--:|".repeat(heading.split("\\|", -1).length - 1);
      var table =
          rows.stream().collect(joining("\n", "| " + heading + " |\n" + rule + "\n", "\n\n"));
      tables.append(table);
      System.out.print(table);
    }
  }

  @SuppressWarnings("AnnotateFormatMethod")
  static String format(String pattern, Object... values) {
    return String.format(Locale.ROOT, pattern, values);
  }
}
