package dev.baton.e2e.specs.extraction;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.AgentPage;
import dev.baton.e2e.harness.Spec;
import org.junit.jupiter.api.Test;

/** Extraction from the virtual grids and lists of real libraries. */
class ExtractGridsSpec extends Spec {
  private static final String NEXT = "role=button[name=\"Next Page\"]";

  private AgentPage open(String path, String text) {
    var page = agent.open(site.url("/widgets/" + path));
    page.call("browser_wait_for", "text", text);
    return page;
  }

  @Test
  void aPagedVirtualAgGridIsReadWholeInOneCall() {
    var reply = open("ag-grid.html?rows=137&page=50", "r0c0").call("browser_extract", "next", NEXT);

    assertThat(Csv.allRowsOf(reply)).isEqualTo(Csv.grid(137, 13));
    assertThat(reply.field("rows").asInt()).isEqualTo(137);
    assertThat(Csv.linesOf(reply).get(0)).isEqualTo(String.join(",", Csv.each(13, c -> "C" + c)));
  }

  @Test
  void withoutNextAPagedGridIsNotComplete() {
    var reply = open("ag-grid.html?rows=137&page=20", "r0c0").call("browser_extract");

    assertThat(Csv.rowsOf(reply)).isEqualTo(Csv.grid(20, 13));
    assertThat(reply.field("complete").asBoolean()).isFalse();
    assertThat(reply.text()).contains("137 rows", "Next Page");
  }

  @Test
  void rowsThatAGridFetchesAreWaitedFor() {
    var page = open("ag-grid.html?rows=100&lazy", "r0c0");
    page.click("text=r2c1");

    assertThat(Csv.follow(page, 55)).isEqualTo(Csv.grid(100, 13));
  }

  @Test
  void tabulatorIsReadAcrossPages() {
    var page = open("tabulator.html?rows=137&page=60", "r0c0");

    assertThat(Csv.follow(page, 60, "next", NEXT)).isEqualTo(Csv.grid(137, 13));
  }

  @Test
  void columnsWithoutAnIndexAreToldApartByPosition() {
    var reply = open("tabulator.html?rows=70&wide", "r0c0").call("browser_extract");

    assertThat(Csv.allRowsOf(reply)).isEqualTo(Csv.grid(70, 13));
    assertThat(Csv.linesOf(reply).get(0)).isEqualTo(String.join(",", Csv.each(13, c -> "C" + c)));
  }

  @Test
  void aListThatReusesItsElementsAndDrawsLateLosesNoRow() {
    var url =
        site.page(
            "/",
            """
            <div id=pane style="height:300px;overflow:auto"><div style="height:3030px">
              <div id=rows></div></div></div>
            <script>
              rows.innerHTML = '<div class=line style="height:30px"><i>-</i> <b>x</b></div>'.repeat(11);
              function draw() {
                const first = Math.min(Math.floor(pane.scrollTop / 30), 90);
                rows.style.transform = `translateY(${first * 30}px)`;
                [...rows.children].forEach((row, i) => row.firstChild.textContent = 'n' + ((first + i) >> 4));
              }
              pane.onscroll = () => setTimeout(draw, 80);
              draw();
            </script>""");

    assertThat(Csv.allRowsOf(agent.open(url).call("browser_extract")))
        .isEqualTo(Csv.each(101, i -> "n" + i / 16 + ",x"));
  }

  @Test
  void identicalItemsOfAScrolledVirtualListAreEachKeptOnce() {
    var page = open("virtual-list.html?rows=400", "Item 0");
    page.call("browser_scroll", "ref", "#pane", "direction", "bottom");

    assertThat(Csv.follow(page, 151)).isEqualTo(Csv.each(400, i -> "Item " + i / 3 + ",open"));
  }
}
