package dev.baton.e2e.specs.snapshots;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.Reply;
import dev.baton.e2e.harness.Spec;
import java.util.List;
import org.junit.jupiter.api.Test;

/**
 * Content that is only partly rendered is marked as partial, and tables and text keep their order
 * and spacing.
 */
class PartialContentSpec extends Spec {
  private List<String> snapshotAndText(String url) {
    var page = agent.open(url);
    return List.of(page.latest().snapshot(), page.call("browser_read").string("markdown"));
  }

  @Test
  void aGridAndAListGiveTheCountsThatTheyDeclare() {
    var url =
        site.page(
            "/",
            """
            <table role="grid" aria-rowcount="81" aria-colcount="9">
              <tr><th>Day<th>Rain<tr><td>Mon<td>4<tr><td>Tue<td>0
            </table>
            <ul role="listbox"><li role="option" aria-setsize="40">Ash<li role="option" aria-setsize="40">Elm</ul>
            <table aria-rowcount="2" aria-label="Whole"><tr><th>Day<tr><td>Sun</table>
            """);

    assertThat(snapshotAndText(url))
        .allSatisfy(
            text ->
                assertThat(text)
                    .contains("2 of 80 rows and 2 of 9 columns", "2 of 40 items")
                    .doesNotContain("1 of"));
  }

  @Test
  void aFeedWithoutACountMayHaveMore() {
    var url = site.page("/", "<div role=feed><article>First</article></div>");

    assertThat(snapshotAndText(url)).allMatch(text -> text.contains("more items may be drawn"));
  }

  @Test
  void aGridWithPinnedColumnsIsReadAsItIsShown() {
    var url =
        site.page(
            "/",
            """
            <style>[role=rowgroup] > *, [role=cell] { position: absolute }</style>
            <div role=table>
              <div role=row aria-rowindex=1>
                <b role=columnheader aria-colindex=1><i role=columnheader>City</i></b>
                <b role=columnheader aria-colindex=2>Land</b><b role=columnheader aria-colindex=3>Rain</b>
              </div>
              <div role=rowgroup id=pinned>
                <div role=row aria-rowindex=3 style="top: 80px"><b role=cell aria-colindex=1>Lima</b></div>
                <div role=row aria-rowindex=2 style="top: 50px"><b role=cell aria-colindex=1>Oslo</b></div>
              </div>
              <div role=rowgroup id=scrolled>
                <div class=spacer></div>
                <div role=row aria-rowindex=2 style="top: 50px">
                  <b role=cell aria-colindex=3 style="left: 160px">763</b><b role=cell aria-colindex=2 style="left: 80px">Norway</b>
                </div>
                <div role=row aria-rowindex=3 style="top: 80px">
                  <b role=cell aria-colindex=2 style="left: 80px">Peru</b><b role=cell aria-colindex=3 style="left: 160px">16</b>
                </div>
              </div>
            </div>
            """);
    var page = agent.open(url);

    assertThat(rowsIn(page.latest()))
        .containsExactly("City | Land | Rain", "Oslo | Norway | 763", "Lima | Peru | 16");
    assertThat(rowsIn(page.call("browser_snapshot", "ref", "#scrolled")))
        .containsExactly("Oslo | Norway | 763", "Lima | Peru | 16");
    assertThat(page.call("browser_read").string("markdown"))
        .isEqualTo(
            """
            | City | Land | Rain |
            | --- | --- | --- |
            | Oslo | Norway | 763 |
            | Lima | Peru | 16 |""");
  }

  @Test
  void rowsThatAScriptHasSortedKeepThatOrderWhateverTheirIndexesSay() {
    var url =
        site.page("/", "<table><tr aria-rowindex=2><td>Ash<td>2<tr aria-rowindex=1><td>Elm<td>1");

    assertThat(rowsIn(agent.open(url).latest())).containsExactly("Ash | 2", "Elm | 1");
  }

  private static List<String> rowsIn(Reply reply) {
    var rows = reply.snapshot().lines().filter(line -> line.contains("- row"));
    return rows.map(row -> row.replaceFirst(".*: ", "")).toList();
  }

  @Test
  void aVirtualListWithoutAriaIsDetectedByItsEmptySpace() {
    var rows = "<div style='height: 20px'>Row</div>";
    var pane =
        "<div style='height: 100px; overflow: auto'>%s<div style='height: %dpx'></div></div>";

    assertThat(snapshotAndText(site.page("/part", pane.formatted(rows.repeat(8), 1840))))
        .allMatch(text -> text.contains("only 8 of about 100 rows"));
    assertThat(snapshotAndText(site.page("/whole", pane.formatted(rows.repeat(100), 0))))
        .noneMatch(text -> text.contains("only"));
    assertThat(snapshotAndText(site.url("/widgets/virtual-table.html")))
        .allMatch(text -> text.contains("rows drawn"));
  }

  @Test
  void aPaneThatAScriptScrollsIsMarkedPartialAndGetsWheelEvents() {
    var pane =
        """
        <div id="pane" style="height: 100px; overflow: hidden" onwheel="record('wheel', event.deltaY > 0); return false">
          <div style="height: 2000px">%s</div>
        </div>
        """;
    var page =
        agent.open(site.page("/", pane.formatted("<div style='height: 20px'>Row</div>".repeat(6))));

    assertThat(page.latest().snapshot()).contains("only 6 of about 100 rows");
    page.call("browser_scroll", "ref", "#pane", "direction", "down");
    assertThat(site.recorded("wheel")).containsExactly("true");
  }

  @Test
  void aCardThatSlidesAwayIsNotShownHalfGone() {
    var card =
        """
        <h1>Cards</h1><article id="card" style="transition: opacity 400ms" ontransitionend="this.remove()">Old news</article>
        <button onclick="card.style.opacity = 0">Close</button>
        """;

    var reply = agent.open(site.page("/", card)).click("text=Close");

    assertThat(reply.snapshot()).contains("Gone: article: Old news");
  }

  @Test
  void aPaneThatGrowsAsItIsScrolledIsNotSaidToBeAtItsEnd() {
    var pane =
        """
        <div style="height: 100px; overflow: auto" onscroll="feed.style.height = '900px'">
          <div id="feed" style="height: 500px">News</div>
        </div>
        """;

    var reply = agent.open(site.page("/", pane)).call("browser_scroll", "direction", "bottom");

    assertThat(reply.snapshot()).contains("scrolled to 50%");
  }

  @Test
  void aDialogThatIsAddedFirstAndShownLaterIsInTheReply() {
    var markup =
        """
        <button onclick="slot.innerHTML = '<div role=dialog hidden><del>Keep</del> Discard?</div>';
          setTimeout(() => slot.firstChild.hidden = false, 450)">Ask</button><p id="slot">
        """;

    var reply = agent.open(site.page("/", markup)).click("text=Ask");

    assertThat(reply.snapshot()).contains("~~Keep~~ Discard?");
  }

  @Test
  void cellsKeepTheirColumns() {
    var url =
        site.page(
            "/",
            """
            <table>
              <tr><th>Who<th>Out<th>In
              <tr><td><td><td>7
              <tr><td rowspan="2">a|b\\c<td>1<td>2
              <tr><td>3<td>4
              <tr><td colspan="2">Sum<td>13
              <tr><td><a href="/">Ada</a><td><td>5
              <tr><td>Bo<td><td><a href="/">6</a>
            </table>
            """);

    assertThat(Outlines.withoutRefs(agent.open(url).latest().snapshot()))
        .isEqualTo(
            """
            - table
              - row [header]: Who | Out | In
              - row:  |  | 7
              - row: a\\|b\\\\c | 1 | 2
              - row:  | 3 | 4
              - row: Sum |  | 13
              - row
                - link "Ada"
                - text:  | 5
              - row: Bo
                - link "6" [column=3]\
            """);
  }

  @Test
  void preformattedLinesStaySeparateAndACanvasIsMentioned() {
    var shown = snapshotAndText(site.page("/", "<pre>1 2\n3</pre><canvas></canvas>"));

    assertThat(shown.get(0)).startsWith("- text: 1 2\n- text: 3\n- canvas");
    assertThat(shown.get(1)).contains("A canvas: only browser_take_screenshot");
  }

  @Test
  void aCalendarsEntriesKeepTheirDaysAndATickedCellItsTick() {
    var shown =
        snapshotAndText(
            site.page(
                "/",
                """
                <table>
                  <tr><td><a href="/">Tea</a> <a href="/">Gym</a><td><a href="/">Vet</a>
                  <tr><td data-date="2031-03-04"><a href="/">Fair</a><td aria-checked="true">
                </table>
                """));

    assertThat(Outlines.withoutRefs(shown.get(0)))
        .contains("link \"Vet\" [column=2]")
        .containsPattern("\\[date=2031-03-04].*\n +- link \"Fair\"");
    assertThat(shown.get(1)).startsWith("|  |  |\n").contains("| ☑ |");
  }

  @Test
  void aLongFieldIsCutWithAWarningAndReadExactly() {
    var text = "def a():\n    pass  \n\n\n\t\n".repeat(40);
    var page = agent.open(site.page("/", "<textarea>" + text + "</textarea>"));

    assertThat(page.latest().snapshot()).contains("a part of 960 characters, and a fill replaces");
    assertThat(page.call("browser_read").string("markdown")).isEqualTo("```\n" + text + "\n```");
  }
}
