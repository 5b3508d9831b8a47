package dev.baton.e2e.specs.actions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.Spec;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Typing into a part of a field's text, typing as keys, and repeated keys. */
class TypeSpec extends Spec {
  private static final String SECRET = "correct-horse-battery";
  private static final String SAVE =
      "<button onclick=\"record('saved', field.value ?? field.innerText)\">Save</button>";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<input id=field value=one.two>",
        "<input id=field type=email value=one.two>",
        "<textarea id=field>one.two</textarea>",
        "<div id=field contenteditable>\n  <b>on</b>e.<i>t</i>wo\n</div>"
      })
  void textGoesToTheCaretAnEndOrOverAMatch(String field) {
    var page = agent.open(site.page("/", field + SAVE));

    page.call("browser_type", "ref", "#field", "text", "+end");
    page.call("browser_type", "at", "start", "text", "Zoë🙂");
    page.call("browser_type", "replace", "ne.tw", "text", "XYZ");
    page.call("browser_press_key", "key", "Shift+ArrowLeft", "count", 2);
    page.call("browser_type", "text", "-");
    page.call("browser_type", "replace", "+", "text", "");
    var none = page.attempt("browser_type", "replace", "END", "text", "x");
    var several = page.attempt("browser_type", "replace", "o", "text", "x");
    page.click("text=Save");

    assertThat(site.recorded("saved")).containsExactly("Zoë🙂oX-oend");
    assertThat(none.errorMessage()).contains("does not contain");
    assertThat(several.errorMessage()).contains("3 times");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<textarea id=field>a\nb</textarea>",
        "<div id=field contenteditable><div>a</div> <div>b</div></div>",
        "<div id=field contenteditable=plaintext-only>a<br>b</div>"
      })
  void linesAreAddedAndJoined(String field) {
    var page = agent.open(site.page("/", field + SAVE));
    var many = "\nline".repeat(3);

    page.call("browser_type", "ref", "#field", "at", "end", "text", "\nc\n");
    page.call("browser_type", "text", "d  e ");
    page.call("browser_type", "text", "f" + many);
    page.call("browser_type", "replace", "a\nb", "text", "ab");
    page.click("text=Save");

    assertThat(site.recorded("saved"))
        .map(text -> text.replace('\u00a0', ' '))
        .containsExactly("ab\nc\nd  e f" + many);
  }

  @Test
  void theEndOfALinkIsReplacedInsideIt() {
    var editor =
        "<div id=field contenteditable oninput=\"record('link', querySelector('a').text)\">";
    var page = agent.open(site.page("/", editor + "see <a href=/x>the link</a> today</div>"));

    page.call("browser_type", "ref", "#field", "replace", "link", "text", "page");

    assertThat(site.recorded("link")).containsExactly("the page");
  }

  @Test
  void aHeadingThatTheEditorTurnsIntoTextIsReported() {
    var page =
        agent.open(
            site.page(
                "/",
                """
                <div id=field contenteditable
                  onpaste="innerHTML = '<h2>Intro</h2><p>Plan</p>'; return false"><h2>Plan</h2></div>"""));

    var reply = page.call("browser_type", "ref", "#field", "at", "start", "text", "Intro\n");

    assertThat(reply.snapshot()).contains("no longer shows \"Plan\" as a heading");
  }

  @Test
  void aFieldThatDropsOrUndoesTheTextIsAnError() {
    var page =
        agent.open(
            site.page(
                "/",
                """
                <p>Fields</p><input id=digits value=1 oninput="value = value.replace(/\\D/g, '')">
                <input id=late value=a oninput="setTimeout(() => value = 'a', 150)">
                <input id=short value=abc maxlength=4 oninput="record('short')">
                """));

    for (var field : List.of("#digits", "#late", "#short")) {
      assertThat(page.attempt("browser_type", "ref", field, "text", "2x").errorCode())
          .isEqualTo("value_not_set");
    }
    assertThat(site.recorded("short")).isEmpty();
  }

  @Test
  void nothingIsSentWhereNothingTakesText() {
    var page =
        agent.open(
            site.page(
                "/",
                """
                <p>Text</p><button>Go</button><input id=fixed readonly><input id=off disabled>
                <input id=box type=checkbox><input id=line>
                <script>onkeydown = oninput = () => record('key')</script>
                """));

    assertThat(page.attempt("browser_type", "text", "a b").errorCode()).isEqualTo("not_actionable");
    page.click("button");
    assertThat(page.attempt("browser_type", "text", "a b").errorCode()).isEqualTo("not_actionable");
    for (var ref : List.of("p", "button", "#fixed", "#off", "#box")) {
      assertThat(page.attempt("browser_type", "ref", ref, "text", "a b").errorCode())
          .isEqualTo("not_actionable");
    }
    for (var text : List.of("a\nb", "a\u0003", "••••")) {
      assertThat(page.attempt("browser_type", "ref", "#line", "text", text).errorCode())
          .isEqualTo("invalid_argument");
    }
    assertThat(site.recorded("key")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"tabindex=0", ""})
  void aCanvasGetsRealKeys(String attribute) {
    var markup =
        """
        <p>Game</p><canvas %s></canvas>
        <script>onkeydown = (event) => event.isTrusted && record('key', event.key)</script>
        """;
    var page = agent.open(site.page("/", markup.formatted(attribute)));

    page.call("browser_type", "ref", "canvas", "text", "aB");
    page.click("canvas");
    page.call("browser_type", "text", "é🙂\n");

    assertThat(site.recorded("key")).containsExactly("a", "B", "é", "🙂", "Enter");
  }

  @Test
  void keysDoNotFollowTheFocusOntoAButton() {
    var page =
        agent.open(
            site.page(
                "/",
                "<canvas tabindex=0></canvas><button onclick=\"record('click')\">Go</button>"));

    var reply = page.attempt("browser_type", "ref", "canvas", "text", "a\t \n");

    assertThat(reply.errorMessage()).contains("held back");
    assertThat(site.recorded("click")).isEmpty();
  }

  @Test
  void aTypedPasswordIsMaskedAndCanBeNeitherEditedNorGuessed() {
    var markup =
        """
        <input id=pass type=password oninput="field.value = `Notes\\nkey ${value}`">
        <textarea id=field></textarea>
        """;
    var page = agent.open(site.page("/", markup + SAVE));
    page.call("browser_type", "ref", "#pass", "text", SECRET);

    for (var field : List.of("#pass", "#field")) {
      var answers =
          List.of("horse", "mouse", SECRET).stream()
              .map(
                  guess -> page.attempt("browser_type", "ref", field, "replace", guess, "text", ""))
              .map(reply -> reply.errorCode() + reply.errorMessage());
      assertThat(answers.distinct()).hasSize(1);
      assertThat(page.attempt("browser_type", "ref", field, "at", "end", "text", "x").errorCode())
          .isEqualTo("not_actionable");
    }
    page.call("browser_type", "ref", "#field", "replace", "Notes", "text", "Keys");
    page.click("text=Save");

    assertThat(site.recorded("saved")).containsExactly("Keys\nkey " + SECRET);
    assertThat(page.snapshot()).contains("••••");
    assertThat(agent.transcript()).doesNotContain("correct-horse");
  }

  @Test
  void whatThePersonTypedIsNotEdited() {
    var page = agent.open(site.page("/", "<textarea id=field></textarea>" + SAVE));
    var handoff = agent.handOff(site.host(), "page_id", page.id());
    var tab = person.follow(handoff);
    tab.locator("#field").pressSequentially("Marrowbone Lane");
    person.banner(tab).press("Done");
    handoff.outcome();

    var right = page.attempt("browser_type", "ref", "#field", "replace", "bone", "text", "");
    var wrong = page.attempt("browser_type", "ref", "#field", "replace", "cone", "text", "");
    page.click("text=Save");

    assertThat(right.errorMessage()).isEqualTo(wrong.errorMessage()).contains("holds a secret");
    assertThat(site.recorded("saved")).containsExactly("Marrowbone Lane");
  }

  @Test
  void anEditorInAFrameIsTypedIntoOnlyIfItsSiteIsGranted() {
    var editor = "<body contenteditable oninput=\"record('text', this.innerText)\">Dear";
    var granted = sites.fresh("example.net");
    var local = sites.at("localhost");
    var frames = "<p>Mail</p><iframe id=a src='%s'></iframe><iframe id=b src='%s'></iframe>";
    var page =
        agent.open(
            site.page("/", frames.formatted(granted.page("/", editor), local.page("/", editor))));

    page.call("browser_type", "ref", "#a", "at", "end", "text", " Sam");
    page.call("browser_type", "text", ",");
    var refused = page.attempt("browser_type", "ref", "#b", "text", "x");

    assertThat(granted.recorded("text")).last().isEqualTo("Dear Sam,");
    assertThat(refused.errorCode()).isEqualTo("consent_pending");
    assertThat(local.recorded("text")).isEmpty();
  }

  @Test
  void aRepeatedKeyStopsAtADialogAndSaysHowManyWereSent() {
    var markup =
        """
        <p>Count</p>
        <script>let n = 0; onkeydown = () => { record('key', ++n); if (n == 3) alert('Stop') }</script>
        """;
    var page = agent.open(site.page("/", markup));

    var reply = page.call("browser_press_key", "key", "ArrowDown", "count", 10);
    page.call("browser_handle_dialog", "accept", true);

    assertThat(reply.snapshot()).contains("3 of the 10 keys");
    assertThat(site.recorded("key")).hasSize(3);
  }

  @Test
  void aRepeatedKeyDoesNotFollowTheFocusIntoASecret() {
    var markup =
        """
        <input id=field type=password><input id=next value=ab oninput="value || field.focus()">
        """;
    var page = agent.open(site.page("/", markup + SAVE));
    page.fill("#field", SECRET);
    page.call("browser_press_key", "key", "End", "ref", "#next");

    var reply = page.attempt("browser_press_key", "key", "Backspace", "count", 5);
    page.click("text=Save");

    assertThat(reply.errorMessage()).contains("2 of the 5 keys", "holds a secret");
    assertThat(site.recorded("saved")).containsExactly(SECRET);
  }
}
