package dev.baton.e2e.specs.actions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.Spec;
import dev.baton.e2e.harness.Wait;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Keys go where the focus is, under that document's grant, and never move or cut a secret. */
class KeySpec extends Spec {
  private static final String SECRET = "correct-horse-battery";
  private static final String FIELDS =
      """
      <form onsubmit="event.preventDefault(); record('sent', [pass.value, note.value])">
        <input id=pass type=password><input id=note><button>Send</button>
      </form>
      """;

  @Test
  void keysAndChordsEditAndSubmit() {
    var page = agent.open(site.page("/", FIELDS));
    page.fill("#note", "old");

    for (var key : List.of("Control+A", "Backspace", "Shift+n", "é", "+", "Space", "enter")) {
      page.call("browser_press_key", "key", key);
    }

    assertThat(site.recorded("sent")).containsExactly("[\"\",\"Né+ \"]");
  }

  @Test
  void aKeyReachesAFieldInAFrameOfAnotherSite() {
    var other = sites.fresh("example.net");
    var page =
        agent.open(site.page("/", "<iframe src='%s'></iframe>".formatted(other.page("/", FIELDS))));

    page.call("browser_press_key", "key", "x", "ref", "#note");
    page.call("browser_press_key", "key", "Enter");

    assertThat(other.recorded("sent")).containsExactly("[\"\",\"x\"]");
  }

  @Test
  void noKeyGoesToAFrameThatIsNotGranted() {
    var local = sites.at("localhost");
    var frame = local.page("/", "<input onkeydown=\"record('key')\" onfocus=\"record('focus')\">");
    var page =
        agent.open(site.page("/", "<input id=own><iframe src='%s'></iframe>".formatted(frame)));
    page.call("browser_press_key", "key", "Tab", "ref", "#own");
    Wait.eventually(() -> assertThat(local.recorded("focus")).isNotEmpty());

    assertThat(page.attempt("browser_press_key", "key", "x").errorCode())
        .isEqualTo("consent_pending");
    assertThat(local.recorded("key")).isEmpty();
  }

  @Test
  void clipboardKeysAndWordsAreRefused() {
    var page = agent.open(site.page("/", "<input id=note onkeydown=\"record('key')\">"));

    for (var key :
        List.of(
            "Control+c", "Meta+x", "Control+Shift+V", "Shift+Insert", "Shift+Delete", "hello")) {
      assertThat(page.attempt("browser_press_key", "key", key, "ref", "#note").errorCode())
          .isEqualTo("invalid_argument");
    }
    assertThat(site.recorded("key")).isEmpty();
  }

  @Test
  void aSecretAndItsCopyInAnotherFieldCannotBeEditedByKeys() {
    var page =
        agent.open(
            site.page(
                "/", FIELDS + "<script>pass.oninput = () => note.value = pass.value</script>"));
    page.fill("#pass", SECRET);

    for (var field : List.of("#pass", "#note")) {
      for (var key : List.of("Backspace", "Delete", "x", "Control+Backspace", "Control+z")) {
        assertThat(page.attempt("browser_press_key", "key", key, "ref", field).errorCode())
            .isEqualTo("not_actionable");
      }
    }
    page.call("browser_press_key", "key", "Enter", "ref", "#pass");

    assertThat(site.recorded("sent")).containsExactly("[\"%s\",\"%1$s\"]".formatted(SECRET));
    assertThat(agent.transcript()).doesNotContain("correct-horse");
  }

  @Test
  void aMiddleClickPastesNothing() {
    var page = agent.open(site.page("/", "<p><span>selected</span></p>" + FIELDS));
    page.call("browser_click", "ref", "span", "count", 2);

    page.call("browser_click", "ref", "#note", "button", "middle");
    page.click("text=Send");

    assertThat(site.recorded("sent")).containsExactly("[\"\",\"\"]");
  }
}
