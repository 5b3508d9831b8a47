package dev.baton.e2e.specs.actions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.Spec;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Native drag and drop, drags by pointer events, and scrolling. */
class DragAndScrollSpec extends Spec {
  private static final String KNOB =
      "<p id=knob style='user-select:none'>Knob</p><p id=slot style='margin-top:200px'>Slot</p>";
  private static final String CARD =
      """
      <p id=card draggable=true ondragstart="event.dataTransfer.setData('text/plain', 'card 7')">Card</p>
      <p id=wall>Wall</p>
      <div style="height:%dpx"></div>
      <p id=bin ondragover="event.preventDefault()" ondrop="record('drop', event.dataTransfer.getData('text/plain'))">Bin</p>
      """;

  @ParameterizedTest
  @ValueSource(ints = {50, 3000})
  void aNativeDragCarriesItsData(int gap) {
    agent
        .open(site.page("/", CARD.formatted(gap)))
        .call("browser_drag", "ref", "#card", "to", "#bin");

    assertThat(site.recorded("drop")).containsExactly("card 7");
  }

  @Test
  void aDropThatTheTargetRejectsIsAnError() {
    var reply =
        agent
            .open(site.page("/", CARD.formatted(50)))
            .attempt("browser_drag", "ref", "#card", "to", "#wall");

    assertThat(reply.errorMessage()).contains("does not accept that drop");
  }

  @Test
  void aDragByPointerEndsOverItsDestination() {
    var page =
        agent.open(
            site.page(
                "/",
                """
        <p id=knob style="user-select:none">Knob</p><p id=slot style="margin-top:200px">Slot</p>
        <script>
          let moves = 0;
          knob.onpointerdown = () => {
            onpointermove = (event) => moves += event.buttons;
            onpointerup = (event) => record('end', [event.target.id, moves > 3]);
          };
        </script>
        """));

    page.call("browser_drag", "ref", "#knob", "to", "#slot");

    assertThat(site.recorded("end")).containsExactly("[\"slot\",true]");
  }

  @Test
  void aDragMovesNoSecret() {
    var page =
        agent.open(
            site.page(
                "/",
                """
        <p id=around style="display:inline-block"><input id=code autocomplete=one-time-code></p>
        <textarea id=note oninput="record('note', value)"></textarea>
        """));
    page.fill("#code", "31415926535897932384");
    page.call("browser_press_key", "key", "Control+a");

    assertThat(page.attempt("browser_drag", "ref", "#code", "to", "#note").errorCode())
        .isEqualTo("not_actionable");
    page.attempt("browser_drag", "ref", "#around", "to", "#note");

    assertThat(site.recorded("note")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aDragByPointerReportsIfNothingMoved(boolean moves) {
    var page =
        agent.open(
            site.page(
                "/",
                KNOB
                    + "<script>slot.onpointerup = () => %s && slot.after(knob)</script>"
                        .formatted(moves)));

    var reply = page.call("browser_drag", "ref", "#knob", "to", "#slot");

    assertThat(reply.toString().contains("nothing was seen to move")).isEqualTo(!moves);
  }

  @Test
  void anInterruptedDragReturnsToItsStartAndItsOutcomeIsUnknown() {
    var page =
        agent.open(
            site.page(
                "/",
                KNOB
                    + """
        <script>
          knob.onpointerdown = () => slot.remove();
          onpointerup = (event) => record('end', event.target.id);
          knob.onclick = () => record('click');
        </script>
        """));

    var reply = page.attempt("browser_drag", "ref", "#knob", "to", "#slot");

    assertThat(reply.errorCode()).isEqualTo("outcome_unknown");
    assertThat(site.recorded("end")).containsExactly("knob");
    assertThat(site.recorded("click")).isEmpty();
  }

  @Test
  void aDialogDuringADragMakesItsOutcomeUnknown() {
    var page =
        agent.open(
            site.page("/", KNOB + "<script>knob.onpointerdown = () => alert('Locked')</script>"));

    var reply = page.attempt("browser_drag", "ref", "#knob", "to", "#slot");

    assertThat(reply.errorCode()).isEqualTo("outcome_unknown");
    assertThat(reply.errorMessage()).contains("browser_handle_dialog");
  }

  @Test
  void aDropOutOfViewIsMadeAwayFromTheEdgeWherePagesScrollOn() {
    var page =
        agent.open(
            site.page(
                "/",
                """
                <body style="user-select:none"><p id=from>From</p>
                <p id=to style="margin:3000px 0" onpointerup="record('y', Math.round(event.clientY / innerHeight * 4))">To</p>"""));

    page.call("browser_drag", "ref", "#from", "to", "#to");

    assertThat(site.recorded("y")).containsExactly("2");
  }

  @Test
  void scrollingAVirtualListShowsItsNewRowsAndReportsItsEnd() {
    var page =
        agent.open(
            site.page(
                "/",
                """
        <div id=pane style="height:200px;overflow:auto"><div id=rows style="height:20000px;position:relative"></div></div>
        <script>
          (pane.onscroll = () => {
            const first = Math.floor(pane.scrollTop / 20);
            rows.innerHTML = Array.from({length: 10}, (_, i) =>
              `<div style="position:absolute;top:${(first + i) * 20}px">Row ${first + i}</div>`).join('');
          })();
        </script>
        """));

    assertThat(page.call("browser_scroll", "direction", "down").snapshot()).contains("Row 15");
    assertThat(page.call("browser_scroll", "ref", "#pane", "direction", "bottom").snapshot())
        .contains("Row 999");
    assertThat(page.call("browser_scroll", "ref", "#pane", "direction", "down").snapshot())
        .contains("cannot scroll any further");
  }
}
