package dev.baton.e2e.bench;

import static dev.baton.e2e.bench.Report.format;

import java.util.List;
import java.util.Map;

/**
 * Draws the medians as an SVG bar chart. It has its own background, so it is readable on a page of
 * any colour.
 */
final class Chart {
  private static final int WIDTH = 720;
  private static final int BARS_AT = 230;
  private static final int LONGEST_BAR = 390;
  private static final int ROW = 22;
  private static final String FRAME =
      """
      <svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %1$d %2$d" width="%1$d" role="img">
      <title>Median time of each workload by tool. Shorter is better.</title>
      <style>
      svg { --ground: #fff; --ink: #1f2328; --peer: #afb8c1; --baton: #ea7a0c; font: 13px system-ui, sans-serif }
      @media (prefers-color-scheme: dark) { svg { --ground: #0d1117; --ink: #e6edf3; --peer: #57606a } }
      text { fill: var(--ink) } path { stroke: var(--ink) } .work { font-weight: 600; font-size: 14px }
      .ground { fill: var(--ground) } .peer { fill: var(--peer) } .baton { fill: var(--baton) }
      </style>
      <rect class="ground" width="%1$d" height="%2$d" rx="6"/>
      %3$s<text x="16" y="%4$d">Bars are medians, and lines the middle half of the trials. Each workload has its own scale.</text>
      </svg>
      """;
  private static final String BAR =
      """
      <text x="%1$d" y="%2$d" dx="-8" text-anchor="end">%3$s</text>
      <rect class="%4$s" x="%1$d" y="%5$d" width="%6$.1f" height="16" rx="2"/>
      <path d="M%7$.1f %8$dH%9$.1f"/>
      <text x="%9$.1f" y="%2$d" dx="6">%10$,.0f ms</text>
      """;

  private Chart() {}

  static String of(Map<String, List<Series>> comparisons) {
    var body = new StringBuilder();
    var y = 28;
    for (var workload : comparisons.entrySet()) {
      body.append(
          format("<text class=\"work\" x=\"16\" y=\"%d\">%s</text>\n", y, workload.getKey()));
      var longest = workload.getValue().stream().mapToDouble(each -> each.millis(0.75)).max();
      for (var series : workload.getValue()) {
        y += ROW;
        body.append(bar(series, y, LONGEST_BAR / longest.orElseThrow()));
      }
      y += ROW + 14;
    }
    return format(FRAME, WIDTH, y + 14, body, y - 2);
  }

  private static String bar(Series series, int y, double scale) {
    return format(
        BAR,
        BARS_AT,
        y,
        series.label(),
        series.label().startsWith("Baton") ? "baton" : "peer",
        y - 12,
        series.median() * scale,
        BARS_AT + series.millis(0.25) * scale,
        y - 4,
        BARS_AT + series.millis(0.75) * scale,
        series.median());
  }
}
