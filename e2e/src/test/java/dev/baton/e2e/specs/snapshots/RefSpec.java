package dev.baton.e2e.specs.snapshots;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.OwnEnvironment;
import dev.baton.e2e.harness.Spec;
import dev.baton.e2e.harness.Wait;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** How long a ref stays valid, and how locators find elements. */
class RefSpec extends Spec {
  private static final String BUTTONS =
      """
      <table>
        <tr><td>Tea<td><button onclick="record('deleted', 'Tea')">Delete</button>
        <tr><td>Jam<td><button onclick="record('deleted', 'Jam')">Delete</button>
      </table>
      <button id="redraw" onclick="document.querySelector('table').innerHTML += ''">Draw again</button>
      <button hidden>Draw again</button>
      """;

  @Test
  void anElementKeepsItsRefAndItsReplacementGetsAnother() {
    var page = agent.open(site.page("/", BUTTONS));
    var delete = page.ref("Delete");
    var redraw = page.ref("Draw again");

    page.click(redraw);

    assertThat(Outlines.refsIn(page.snapshot())).contains(redraw).doesNotContain(delete);
    assertThat(page.attempt("browser_click", "ref", delete).errorCode()).isEqualTo("stale_ref");
    assertThat(site.recorded("deleted")).isEmpty();
  }

  @Test
  void noRefIsGivenTwiceAcrossPagesDocumentsAndHistory() {
    var page = agent.open(site.page("/", BUTTONS));
    var first = Outlines.refsIn(page.latest().snapshot());
    var other = Outlines.refsIn(agent.open(site.url("/")).latest().snapshot());
    var second = Outlines.refsIn(page.navigate(site.page("/next", BUTTONS)).snapshot());

    assertThat(Stream.of(first, other, second).flatMap(List::stream)).doesNotHaveDuplicates();
    for (var ref : List.of(first.get(2), other.get(2))) {
      assertThat(page.attempt("browser_click", "ref", ref).errorCode()).isEqualTo("stale_ref");
    }
    var back = page.call("browser_navigate", "action", "back").snapshot();
    assertThat(back).contains("Draw again");
    assertThat(Outlines.refsIn(back)).doesNotContainAnyElementsOf(second);
    assertThat(site.recorded("deleted")).isEmpty();
  }

  @Test
  @OwnEnvironment
  void refsSurviveAWorkerRestartAndAreNotReusedAfterAnExtensionReload() {
    var page =
        agent.open(site.page("/", "<iframe srcdoc='<button>Framed</button>'></iframe>" + BUTTONS));
    var before = page.latest().snapshot();

    chromium.stopWorker();
    awaitOffline();
    person.visit("about:blank").close();
    awaitOnline();
    assertThat(page.snapshot()).isEqualTo(before);
    var afterRestart = agent.open(site.url("/")).latest().snapshot();

    chromium.reloadExtension();
    Wait.eventually(
        () -> assertThat(page.attempt("browser_snapshot").errorCode()).startsWith("page_"));
    var afterReload = agent.open(site.url("/")).latest().snapshot();

    var refs = Stream.of(before, afterRestart, afterReload).map(Outlines::refsIn);
    assertThat(refs.flatMap(List::stream)).doesNotHaveDuplicates();
  }

  @Test
  void aLocatorThatMatchesSeveralListsThemWithRefsAndRows() {
    var page = agent.open(site.page("/", BUTTONS));

    var refusal = page.attempt("browser_click", "ref", "text=Delete");

    assertThat(refusal.errorCode()).isEqualTo("ambiguous_ref");
    var jam = refusal.errorMessage().lines().filter(line -> line.contains("Jam")).findFirst();
    page.click(Outlines.refsIn(jam.orElseThrow()).get(0));
    assertThat(site.recorded("deleted")).containsExactly("Jam");
  }

  @Test
  void eachKindOfLocatorFindsTheVisibleElement() {
    var page = agent.open(site.page("/", BUTTONS));
    var ref = page.ref("Draw again");

    for (var locator :
        List.of(
            "#redraw",
            "body > button",
            "table + button:not([hidden])",
            "button:has-text('draw')",
            "role=button[name=\"Draw again\"]",
            "text=Draw again",
            "text=draw")) {
      assertThat(page.call("browser_snapshot", "ref", locator).snapshot())
          .as(locator)
          .isEqualTo("- button \"Draw again\" [ref=" + ref + "]");
    }
  }

  @Test
  void selectorsReachIntoShadowRootsAndFrames() {
    var framed = sites.fresh("example.net").page("/", "<button class=framed>Framed</button>");
    var page =
        agent.open(
            site.page(
                "/",
                """
                <x-box><template shadowrootmode="closed"><button>Inner</button></template></x-box>
                <iframe src="%s"></iframe>
                """
                    .formatted(framed)));

    assertThat(page.call("browser_snapshot", "ref", "x-box > button").snapshot()).contains("Inner");
    assertThat(page.call("browser_snapshot", "ref", ".framed").snapshot()).contains("Framed");
    assertThat(page.attempt("browser_snapshot", "ref", "button").errorCode())
        .isEqualTo("ambiguous_ref");
  }

  @Test
  void aPartOfANameIsOnlySuggested() {
    var page = agent.open(site.page("/", BUTTONS));

    var refusal = page.attempt("browser_click", "ref", "role=button[name=\"Draw\"]");

    assertThat(refusal.errorCode()).isEqualTo("element_not_found");
    assertThat(refusal.errorMessage()).contains("button \"Draw again\" [ref=");
  }

  @Test
  void aMalformedLocatorIsRefusedWithTheFormsThatWork() {
    var page = agent.open(site.page("/", BUTTONS));

    for (var locator : List.of("button[", "//button", "label=Delete", "button::before")) {
      var refusal = page.attempt("browser_click", "ref", locator);
      assertThat(refusal.errorCode()).as(locator).isEqualTo("invalid_argument");
      assertThat(refusal.errorMessage()).contains("text=Search");
    }
  }
}
