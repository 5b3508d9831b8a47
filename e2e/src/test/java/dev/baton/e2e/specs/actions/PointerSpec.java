package dev.baton.e2e.specs.actions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.Spec;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Where a click lands, and what the reply says about it. */
class PointerSpec extends Spec {
  @Test
  void anElementIsScrolledIntoThePartThatNoBarCovers() {
    var framed = site.page("/framed", "<button id=c onclick=\"record('hit', id)\">C</button>");
    var page =
        agent.open(
            site.page(
                "/",
                """
                <style>.bar { position: fixed; background: silver; z-index: 1 } .gap { height: 2000px; width: 5000px }</style>
                <div class=bar style="inset: 0 0 auto; height: 62vh">Top</div>
                <div class=bar style="inset: auto 0 0; height: 15vh">Bottom</div>
                <div class=bar style="inset: 0 auto 0 0; width: 60vw">Side</div>
                <div class=gap></div>
                <div style="margin-left: 2000px; width: 300px">
                  <button id=a onclick="record('hit', id)">A</button>
                  <div style="height: 300px; overflow: auto">
                    <div style="position: sticky; top: 0; height: 200px; background: gray">Head</div>
                    <div style="height: 900px"></div>
                    <button id=b onclick="record('hit', id)">B</button>
                    <div style="height: 900px"></div>
                  </div>
                  <iframe src="%s"></iframe>
                </div>
                <div class=gap></div>
                """
                    .formatted(framed)));

    List.of("#a", "#b", "#c").forEach(page::click);

    assertThat(site.recorded("hit")).containsExactly("a", "b", "c");
  }

  @Test
  void aClickAvoidsInnerTargetsAndNamesWhatItHit() {
    var page =
        agent.open(
            site.page(
                "/",
                """
                <p>You can archive a note.</p>
                <div id=row style="display: flex; padding: 0 5px" onclick="record('hit', event.target.id)">
                  <span role=checkbox id=tick style="width: 20%">Done</span><span id=pin style="flex: 1">Pin</span>
                </div>
                <div id=full style="display: flex" onclick="record('hit', event.target.id)">
                  <button id=erase style="flex: 1">Erase</button>
                </div>
                <script>pin.addEventListener('click', () => {})</script>
                """));
    var erase = page.ref("button \"Erase\"");

    assertThat(page.click("text=archive").snapshot()).contains("\"You can archive a note.\"");
    page.click("#row");
    assertThat(page.click("#full").snapshot()).contains("button \"Erase\"", "inside that element");
    assertThat(page.click(erase).snapshot()).doesNotContain("pointer");

    assertThat(site.recorded("hit")).containsExactly("row", "erase", "erase");
  }

  @Test
  void aPurelyVisualChangeIsReported() {
    var page =
        agent.open(
            site.page(
                "/",
                """
                <svg id=board><circle id=from cx=20 cy=20 r=15 /><circle id=to cx=200 cy=20 r=15
                  onpointerup="board.insertAdjacentHTML('afterbegin', '<line x2=200 y2=20 stroke=black />')" /></svg>
                <p id=tint onclick="style.color = 'teal'">Tint</p> <p id=inert>Inert</p>
                <canvas id=pad onclick="getContext('2d').fillRect(event.offsetX, 9, 1, 1)"></canvas>
                <script>pad.getContext('2d').fillRect(0, 0, 5, 5)</script>
                """));

    assertThat(page.call("browser_drag", "ref", "#from", "to", "#to").snapshot())
        .contains("picture changed: an SVG")
        .doesNotContainIgnoringCase("nothing");
    assertThat(page.click("#pad").snapshot()).contains("picture changed: a canvas");
    assertThat(page.click("#tint").snapshot()).contains("picture changed: styles");
    assertThat(page.click("#inert").snapshot()).contains("Nothing changed");
  }
}
