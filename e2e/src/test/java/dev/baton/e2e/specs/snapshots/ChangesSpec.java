package dev.baton.e2e.specs.snapshots;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.Spec;
import org.junit.jupiter.api.Test;

/** An action's reply shows what changed on the page. */
class ChangesSpec extends Spec {
  private static final String CART =
      """
      <h1>Cart</h1>
      <p id="total">2 items</p>
      <ul aria-label="Items"><li>Tea <button onclick="drop(this)">Remove tea</button><li>Jam</ul>
      <button onclick="history.pushState(0, '', '/checkout')">Check out</button>
      <script>
        function drop(button) {
          button.parentNode.remove();
          total.textContent = '1 item';
          document.body.insertAdjacentHTML('beforeend', '<div role="alert">Removed <button>Undo</button></div>');
        }
      </script>
      """;

  @Test
  void anActionsReplyHasWhatIsNewAndWhatIsGoneAndNothingElse() {
    var page = agent.open(site.page("/", CART));

    var reply = page.click(page.ref("Remove tea"));

    assertThat(Outlines.withoutRefs(reply.snapshot()))
        .isEqualTo(
            """
            Changed:
            - text: 1 item
            - alert: Removed
              - button "Undo"
            Gone: listitem: Tea\
            """);
    assertThat(page.click(reply.ref("Undo")).snapshot()).doesNotContain("Changed", "Gone");
  }

  @Test
  void aNewRouteGetsTheWholeOutline() {
    var page = agent.open(site.page("/", CART));

    assertThat(page.click(page.ref("Check out")).snapshot()).startsWith("- heading \"Cart\"");
  }

  @Test
  void scrollingShowsWhatTheAgentHasNotSeenYet() {
    var page = agent.open(site.url("/snapshots/orders.html?rows=500"));

    var reply = page.call("browser_scroll", "direction", "bottom");

    assertThat(reply.snapshot()).contains("Order 500 |").doesNotContain("Order 400 |");
  }

  @Test
  void theBrowsersValidationMessageIsReported() {
    var page =
        agent.open(site.page("/", "<form><input aria-label=Town required><button>Send</button>"));

    assertThat(page.click("text=Send").snapshot())
        .contains("textbox \"Town\" [invalid=\"Please fill");
  }
}
