package dev.baton.e2e.specs.snapshots;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.Spec;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Every element that reacts to a click has its own ref, even without a role. */
class ClickTargetsSpec extends Spec {
  private static final String ICON = "display: inline-block; width: 12px; height: 12px";

  private void eachIsClickedByItsRef(String markup, String... names) {
    var page = agent.open(site.page("/", markup));
    var opened = page.latest();
    List.of(names).forEach(name -> page.click(opened.ref(name)));
    assertThat(site.recorded("hit")).containsExactly(names);
  }

  @Test
  void aListenerAloneIsEnoughInFramesAndShadowRootsToo() {
    var listening =
        """
        <p>Rate <i id="%s" style="%s"></i></p>
        <script>document.querySelector('i').addEventListener('click', (e) => record('hit', e.target.id))</script>
        """;
    var sameSite = site.page("/same", listening.formatted("moon", ICON));
    var otherSite = sites.fresh("example.net");
    var other = otherSite.page("/", listening.formatted("sun", ICON));
    var page =
        agent.open(
            site.page(
                "/",
                listening.formatted("star", ICON)
                    + """
                    <div id="host"></div><iframe src="%s"></iframe><iframe src="%s"></iframe>
                    <script>
                      const root = host.attachShadow({ mode: 'closed' });
                      root.innerHTML = '<p>Or <u>comet</u></p>';
                      root.querySelector('u').addEventListener('pointerup', () => record('hit', 'comet'));
                    </script>
                    """
                        .formatted(sameSite, other)));
    var seen = page.call("browser_snapshot");

    List.of("star", "comet", "moon", "sun").forEach(name -> page.click(seen.ref(name)));

    assertThat(site.recorded("hit")).containsExactly("star", "comet", "moon");
    assertThat(otherSite.recorded("hit")).containsExactly("sun");
  }

  @Test
  void partsOfAClickableBoxAndElementsWithAHoverCursorHaveRefs() {
    eachIsClickedByItsRef(
        """
        <style>@media screen { .more:hover { cursor: pointer } }</style>
        <div style="cursor: pointer"><b>Accept</b><b style="margin: 9px">Decline</b></div>
        <p>Show <span class="more">all</span> of them</p>
        <script>addEventListener('click', (e) => record('hit', e.target.textContent))</script>
        """,
        "Accept",
        "Decline",
        "all");
  }

  @Test
  void anIconThatOnlyAStyleSheetDrawsHasARef() {
    var page =
        agent.open(
            site.page(
                "/",
                """
                <style>span::before { content: '*'; float: left; width: 14px }</style>
                <div><span title="Unread" onclick="record('hit', title)"></span> Lunch?</div>
                <div style="clear: both"><span title="Has a file"></span><b title="Overdue"></b></div>
                """));
    var opened = page.latest();

    page.click(opened.ref("Unread"));

    assertThat(opened.snapshot()).contains("Has a file").doesNotContain("hidden", "Overdue");
    assertThat(site.recorded("hit")).containsExactly("Unread");
  }

  @Test
  void theCellsOfAGridOrOfATableWithAListenerHaveRefs() {
    eachIsClickedByItsRef(
        """
        <table role="grid"><tr><td tabindex="0">Mon<td tabindex="-1">Tue<td tabindex="-1">Wed</table>
        <table id="hours"><tr><td>Nine<td>Ten<td>Noon</table>
        <script>
          hours.addEventListener('click', () => {});
          addEventListener('click', (e) => record('hit', e.target.textContent));
        </script>
        """,
        "Wed",
        "Mon",
        "Noon");
  }
}
