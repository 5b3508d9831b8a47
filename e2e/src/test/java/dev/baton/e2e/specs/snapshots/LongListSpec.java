package dev.baton.e2e.specs.snapshots;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.AgentPage;
import dev.baton.e2e.harness.Spec;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An outline reads only the part of a long list that it shows, and no reply is the less true. */
class LongListSpec extends Spec {
  private static final String ROW =
      "<tr><td>Item ${n}<td>Open<td><input type=checkbox aria-label=Pick>";

  /** A bare number could equal a secret that another spec has entered in the same browser. */
  private static final String CARD = "<div><p>Item n${n}</p><p>Same</p><p>Same</p></div>";

  private AgentPage open(String tag, String item, int count, String onClick) {
    return agent.open(
        site.page(
            "/",
            """
            <button id=go style="position: fixed; right: 0" onclick="%s">Go</button><%s id=list></%<s>
            <script>
              list.innerHTML = Array.from({length: %d}, (_, n) => `%s`).join('');
              const items = (list.tBodies?.[0] ?? list).children;
            </script>
            """
                .formatted(onClick, tag, count, item)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
          items[900].cells[1].textContent = 'Late'; Item 900 | Late
          items[900].querySelector('input').checked = true; [checked]
          items[900].insertAdjacentHTML('afterend', '<tr><td>Newcomer'); Newcomer
          items[900].remove(); Gone: 1 line
          items[900].hidden = true; Gone: 1 line
          """)
  void aChangeFarFromTheViewportIsReportedOnce(String change, String expected) {
    var page = open("table", ROW, 1000, change);
    assertThat(page.latest().snapshot()).containsPattern("of about 2\\d{3} lines");

    assertThat(page.click("#go").snapshot()).contains(expected).doesNotContain("Item 899");
    assertThat(page.call("browser_wait_for", "text", "Go").snapshot()).contains("Nothing changed");
  }

  @Test
  void scrollingShowsRowsWithoutCallingThemChangedOrOthersGone() {
    var page = open("table", ROW, 1000, "items[600].scrollIntoView()");

    assertThat(page.click("#go").snapshot())
        .contains("Now in view:", "Item 600 |")
        .doesNotContain("Changed", "Gone");
    assertThat(page.call("browser_scroll", "direction", "bottom").snapshot())
        .contains("Item 999 |")
        .doesNotContain("Changed", "Gone");
  }

  @Test
  void aDialogInsideAnUnreadItemIsShown() {
    var page =
        open(
            "ul",
            "<li>Item ${n}<dialog><button>Confirm ${n}</button></dialog>",
            1000,
            "items[900].lastChild.showModal()");
    page.click("#go");

    assertThat(page.snapshot()).containsSubsequence("modal dialog", "Confirm 900", "Item 0");
  }

  @Test
  void cursorsGiveEveryItemOnceFromTheMiddleOfAList() {
    var page = open("div", CARD, 900, "items[500].scrollIntoView()");
    page.click("#go");

    var text = String.join("\n", Outlines.follow(page, "browser_snapshot", "snapshot"));

    assertThat(Pattern.compile("Item n\\d+").matcher(text).results().map(MatchResult::group))
        .containsExactlyInAnyOrderElementsOf(
            IntStream.range(0, 900).mapToObj(n -> "Item n" + n).toList());
    assertThat(Pattern.compile("Same").matcher(text).results()).hasSize(1800);
  }
}
