package dev.baton.e2e.bench;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.baton.e2e.bench.drivers.DriverKind;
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

/**
 * Prints the results as Markdown tables, and saves the tables, the chart and the last replies in
 * {@code e2e/target/bench}.
 */
final class Report {
  private static final Path FOLDER = Project.TARGET.resolve("bench");

  private final StringBuilder tables = new StringBuilder();
  private final StringBuilder replies = new StringBuilder();
  private final Map<String, List<Series>> comparisons = new LinkedHashMap<>();
  private final List<String> targetRows = new ArrayList<>();
  private final List<String> toolLists = new ArrayList<>();
  private final List<String> batonOnlyRows = new ArrayList<>();
  private final List<String> phoneRows = new ArrayList<>();
  private final List<String> managedRows = new ArrayList<>();

  /** Prints one workload's table. The first series is the baseline for the ratios. */
  void compare(String workload, List<Series> all) {
    if (all.isEmpty()) {
      return;
    }
    comparisons.put(workload, all);
    var first = all.get(0);
    var rows = new ArrayList<String>();
    for (var series : all) {
      rows.add(rowOf(workload, series) + format(" %.2f |", first.median() / series.median()));
    }
    print(
        workload
            + " | Median | Middle half | Calls | Tokens | "
            + first.label()
            + "'s share of the time",
        rows);
  }

  /** Compares a series' median with stock Playwright MCP's, if both were measured. */
  void addTarget(String work, List<Series> all, String label, double target) {
    var medians = all.stream().collect(toMap(Series::label, Series::median));
    var stock = DriverKind.STOCK.label();
    if (medians.containsKey(label) && medians.containsKey(stock)) {
      var share = medians.get(label) / medians.get(stock);
      targetRows.add(
          format("| %s | %.3f | %.2f | %s |", work, share, target, verdict(share <= target)));
    }
  }

  private static String verdict(boolean isMet) {
    return isMet ? "Met" : "**Missed**";
  }

  void addBatonOnly(Series series) {
    batonOnlyRows.add(rowOf("Baton", series));
  }

  /** Adds a figure of the phone's view that has no target. */
  void addPhone(String what, String measured) {
    phoneRows.add(format("| %s | %s | | |", what, measured));
  }

  void addPhone(String what, String measured, String target, boolean isMet) {
    phoneRows.add(format("| %s | %s | %s | %s |", what, measured, target, verdict(isMet)));
  }

  void addManaged(String what, String measured) {
    managedRows.add(format("| %s | %s | | |", what, measured));
  }

  void addManaged(String what, String measured, String target, boolean isMet) {
    managedRows.add(format("| %s | %s | %s | %s |", what, measured, target, verdict(isMet)));
  }

  void toolList(String label, List<ToolReply> tools) {
    var tokens = tools.stream().mapToInt(ToolReply::tokens).sum();
    toolLists.add(format("| %s | %d | %,d |", label, tools.size(), tokens));
  }

  void finish() {
    print("Share of stock Playwright MCP's time | Measured | Target | Result", targetRows);
    print("Tool list | Tools | Tokens", toolLists);
    print("Baton alone | Median | Middle half | Calls | Tokens", batonOnlyRows);
    print("On a phone | Measured | Target | Result", phoneRows);
    print("A managed browser | Measured | Target | Result", managedRows);
    Unchecked.run(
        () -> {
          Files.createDirectories(FOLDER);
          Files.writeString(FOLDER.resolve("results.md"), tables);
          Files.writeString(FOLDER.resolve("replies.txt"), replies);
          Files.writeString(FOLDER.resolve("performance.svg"), Chart.of(comparisons));
        });
  }

  private String rowOf(String workload, Series series) {
    for (var reply : series.last().replies()) {
      replies.append(
          format(
              "=== %s: %s: %s, %d tokens\n%.6000s\n\n",
              workload, series.label(), reply.tool(), reply.tokens(), reply.text()));
    }
    var callsAndTokens =
        series.calls() == 0 ? " |" : format("%.0f | %,.0f", series.calls(), series.tokens());
    return format(
        "| %s | %,.0f ms | %,.0f to %,.0f | %s |",
        series.label(), series.median(), series.millis(0.25), series.millis(0.75), callsAndTokens);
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
