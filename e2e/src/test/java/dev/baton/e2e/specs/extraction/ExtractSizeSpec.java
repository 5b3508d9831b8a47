package dev.baton.e2e.specs.extraction;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.Spec;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Large tables arrive whole. The measurement prints their time and the worker's memory. */
class ExtractSizeSpec extends Spec {
  private static final int COLUMNS = 4;

  private String plainTable(int count) {
    var rows = Csv.grid(count, COLUMNS).stream().map(row -> "<tr><td>" + row.replace(",", "<td>"));
    return site.page("/", "<table><tr><th>A<th>B<th>C<th>D" + String.join("", rows.toList()));
  }

  @Test
  void aLongTableIsReadInPartsThatJoinUp() {
    assertThat(Csv.follow(agent.open(plainTable(4000)), 2900)).isEqualTo(Csv.grid(4000, COLUMNS));
  }

  @Tag("measurement")
  @ParameterizedTest
  @CsvSource({"plain, 2000", "plain, 20000", "virtual, 2000", "virtual, 20000"})
  void timeAndMemoryAreMeasured(String kind, int count) {
    var grid = site.url("/widgets/ag-grid.html?columns=" + COLUMNS + "&rows=" + count);
    var page = agent.open(kind.equals("plain") ? plainTable(count) : grid);
    page.call("browser_wait_for", "text", "r0c0");

    long start = System.nanoTime();
    var rows = CompletableFuture.supplyAsync(() -> Csv.follow(page, count));
    long peak = 0;
    while (!rows.isDone()) {
      peak = Math.max(peak, workerHeapBytes());
      rows.copy().completeOnTimeout(null, 250, TimeUnit.MILLISECONDS).join();
    }
    System.out.printf(
        "Extracted %d %s rows in %.1f s, with a worker heap of up to %.0f MB%n",
        count, kind, (System.nanoTime() - start) / 1e9, Math.max(peak, workerHeapBytes()) / 1e6);

    assertThat(rows.join()).isEqualTo(Csv.grid(count, COLUMNS));
  }

  private long workerHeapBytes() {
    var usage =
        chromium.devTools().send(chromium.worker().orElseThrow(), "Runtime.getHeapUsage", Map.of());
    return usage.findValue("usedSize").asLong();
  }
}
