package dev.baton.e2e.specs.actions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.baton.e2e.harness.AgentPage;
import dev.baton.e2e.harness.Json;
import dev.baton.e2e.harness.Reply;
import dev.baton.e2e.harness.Spec;
import dev.baton.e2e.harness.Wait;
import java.util.function.BiFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Drags whose ends are points of a screenshot, or a distance apart. */
class DragByPositionSpec extends Spec {
  private static final String CANVAS =
      """
      <body style="margin:0"><canvas width=400 height=200 style="display:block"></canvas>
      <p id=label style="position:absolute;margin:0;left:450px;top:50px;width:100px;height:20px">Sketch</p>
      <script>
        let from;
        onpointerdown = (event) => from = [event.pageX, event.pageY];
        onpointerup = (event) => record('stroke', [...from, event.pageX, event.pageY].map(Math.round).join());
      </script>
      """;

  private static Reply drag(AgentPage page, int x, int y, int toX, int toY) {
    return page.attempt("browser_drag", "x", x, "y", y, "to_x", toX, "to_y", toY);
  }

  @Test
  void everyKindOfStartGoesWithEveryKindOfEnd() {
    var page = agent.open(site.page("/", CANVAS));

    drag(page, 10, 20, 300, 150).succeeded();
    page.call("browser_drag", "x", 50, "y", 60, "dx", -5);
    page.call("browser_drag", "x", 50, "y", 60, "to", "#label");
    page.call("browser_drag", "ref", "canvas", "dx", -100, "dy", 30);
    page.call("browser_drag", "ref", "#label", "to_x", 30, "to_y", 40);

    assertThat(site.recorded("stroke"))
        .containsExactly(
            "10,20,300,150", "50,60,45,60", "50,60,500,60", "200,100,100,130", "500,60,30,40");
  }

  @Test
  void pointsAndDistancesAreInThePixelsOfTheLastScreenshot() {
    var page =
        agent.open(site.page("/", CANVAS + "<script>onresize = () => record('zoom')</script>"));
    chromium.inWorker(
        "chrome.tabs.query({url: '%s'}).then(([tab]) => chrome.tabs.setZoom(tab.id, 0.25))"
            .formatted(site.url("/")));
    Wait.eventually(() -> assertThat(site.recorded("zoom")).isNotEmpty());
    page.call("browser_take_screenshot");

    page.call("browser_click", "x", 20, "y", 10);
    page.call("browser_click", "x", 60, "y", 30);
    drag(page, 20, 10, 60, 30).succeeded();
    page.call("browser_drag", "x", 20, "y", 10, "dx", 40, "dy", 20);

    var strokes = site.recorded("stroke");
    var ends = strokes.subList(0, 2).stream().map(click -> click.replaceFirst("\\d+,\\d+,", ""));
    assertThat(strokes.subList(2, 4))
        .containsOnly(String.join(",", ends.toList()))
        .doesNotContain("20,10,60,30");
  }

  @Test
  void aSliderFollowsThePointer() {
    var slider =
        """
        <p>Volume</p><input type=range value=0 max=10 onchange="record('volume', value)"
          style="position:absolute;margin:0;left:0;top:100px;width:416px;height:20px">
        """;

    drag(agent.open(site.page("/", slider)), 8, 110, 288, 110).succeeded();

    assertThat(site.recorded("volume")).containsExactly("7");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void neitherEndMayBeOnAnUngrantedFrameASecretOrOutsideTheViewport(boolean isStart) {
    var local = sites.at("localhost");
    var frame =
        local.page("/", "<script>onpointerdown = onpointerup = () => record('hit')</script>");
    var more =
        """
        <iframe src='%s'></iframe><input id=pass type=password style="position:absolute;left:450px;top:100px">
        """;
    var page = agent.open(site.page("/", CANVAS + more.formatted(frame)));
    BiFunction<Integer, Integer, String> errorAt =
        (x, y) -> (isStart ? drag(page, x, y, 10, 10) : drag(page, 10, 10, x, y)).errorCode();

    assertThat(errorAt.apply(460, 110)).isEqualTo("not_actionable");
    assertThat(errorAt.apply(9000, 10)).isEqualTo("invalid_argument");
    assertThat(page.attempt("browser_drag", "ref", "canvas", "dx", -900).errorCode())
        .isEqualTo("invalid_argument");
    assertThat(errorAt.apply(100, 270)).isEqualTo("consent_pending");
    assertThat(site.recorded("stroke")).isEmpty();
    assertThat(local.recorded("hit")).isEmpty();
  }

  @Test
  void twoNodesArePlacedMovedAndWiredInAFlowEditor() {
    var page = agent.open(site.url("/widgets/flow.html"));

    page.call("browser_drag", "ref", "#Trigger", "to_x", 100, "to_y", 80);
    page.call("browser_drag", "ref", "#Mail", "to_x", 300, "to_y", 200);
    page.call("browser_drag", "ref", "[data-id=Mail]", "dx", -100, "dy", 50);
    page.call("browser_drag", "ref", "[data-nodeid=Trigger].source", "to_x", 275, "to_y", 250);

    assertThat(site.recorded("placed")).containsExactly("Trigger 100,80", "Mail 300,200");
    var moved = Json.parse(site.recorded("moved").get(0));
    assertThat(moved.get("x").asDouble()).isCloseTo(200, within(3.0));
    assertThat(moved.get("y").asDouble()).isCloseTo(250, within(3.0));
    assertThat(site.recorded("wired")).containsExactly("Trigger Mail");
  }
}
