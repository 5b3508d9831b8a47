package dev.baton.e2e.specs.snapshots;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.Spec;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Text that a person cannot see is marked, and text that they can see is not. */
class HiddenTextSpec extends Spec {
  private static final List<String> HIDING_STYLES =
      List.of(
          "opacity: 0.01",
          "filter: opacity(0)",
          "font-size: 1px",
          "color: transparent",
          "color: #fefefe",
          "color: oklch(0.3 0.1 250); background: oklch(0.3 0.1 250)",
          "position: fixed; top: -500px",
          "text-indent: -9999px",
          "scale: 0",
          "clip-path: inset(50%)",
          "position: absolute; clip: rect(0 0 0 0)",
          "width: 1px; height: 1px; overflow: hidden",
          "height: 0; padding-top: 0; border-top: 9px solid; line-height: 99px; font-size: 0");

  @Test
  void eachWayOfHidingIsMarkedInSnapshotAndRead() {
    var markup =
        IntStream.range(0, HIDING_STYLES.size())
            .mapToObj(i -> "<div style='%s'><p>way%dx</div>".formatted(HIDING_STYLES.get(i), i))
            .collect(Collectors.joining());
    var page = agent.open(site.page("/", markup));
    var snapshot = page.latest().snapshot();
    var markdown = page.call("browser_read").string("markdown");

    for (var i = 0; i < HIDING_STYLES.size(); i++) {
      assertThat(snapshot).as(HIDING_STYLES.get(i)).contains("[hidden]: way" + i + "x");
      assertThat(markdown).as(HIDING_STYLES.get(i)).contains("[hidden] way" + i + "x [/hidden]");
    }
  }

  @Test
  void hiddenWordsAreMarkedInsideSentencesCellsAndNames() {
    var page =
        agent.open(
            site.page(
                "/",
                """
                <style>s { opacity: 0 }</style>
                <p>Seen <s>one</s> again&#xE0041;&#xE0042;</p>
                <table><tr><td>Tea <s>two [/hidden] three</s><td>4</table>
                <a href="/">Buy <s>four</s></a>
                <h2><s>five</s></h2>
                <p><b style="position: absolute; width: 1px; height: 1px; overflow: hidden">None</b><b aria-hidden="true">6</b>
                <label style="position: fixed; left: 100%"><input type="checkbox">Parked</label>
                <div aria-hidden="true" style="position: absolute; left: -5000px"><button>Put away</button></div>
                """));

    assertThat(Outlines.withoutRefs(page.latest().snapshot()))
        .isEqualTo(
            """
            - text: Seen
            - text [hidden]: one
            - text: again
            - table
              - row: Tea [hidden] two (/hidden) three [/hidden] | 4
            - link "Buy four"
              - text [hidden]: four
            - heading "five" [level=2] [hidden]
            - text [hidden]: None
            - text: 6
            - checkbox "Parked" [hidden]\
            """);
  }

  @Test
  void whatCanBeSeenOrScrolledToIsNotMarked() {
    var page =
        agent.open(
            site.page(
                "/",
                """
                <div style="position: relative">
                  <div style="position: absolute; inset: 0; background: #123"></div>
                  <p style="position: relative; color: white">Over a neighbour
                </div>
                <p style="color: white; background: linear-gradient(#000, #333)">Over a gradient
                <p style="color: transparent; background: linear-gradient(red, blue); background-clip: text">Painted
                <div id="pane" style="height: 50px; overflow: auto"><p>Scrolled past<p style="margin-top: 900px">Last</div>
                <div style="height: 20px; overflow: hidden"><b style="position: absolute; top: 400px">Escaped</b></div>
                <p style="margin-top: 3000px; opacity: 0.5">Far below
                <script>pane.scrollTop = 900; scrollTo(0, 2000)</script>
                """));

    assertThat(page.latest().snapshot()).hasLineCount(8).doesNotContain("hidden");
  }
}
