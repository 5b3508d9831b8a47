package dev.baton.e2e.specs.widgets;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.Request;
import dev.baton.e2e.harness.Spec;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Filling plain HTML: a success is read back, and a failure says what was set. */
class FillSpec extends Spec {
  private static Map<String, String> field(String ref, String value) {
    return Map.of("ref", ref, "value", value);
  }

  @Test
  void aFormIsFilledAndSubmittedOnce() {
    site.page("/sent", "<h1>Thanks</h1>");
    var form =
        """
        <form action="/sent" method="post">
          <input name="who" value="Somebody"> <input name="at" type="time"> <input name="on">
          <select name="size"><option value="s">Small<option value="l">Large</select>
          <label><input type="radio" name="way" value="air"> By air</label>
          <label><input type="radio" name="way" value="sea"> By sea</label>
          <textarea name="note"></textarea> <button>Send</button>
        </form>
        """;
    var page = agent.open(site.page("/", form));
    var fields =
        List.of(
            field("[name=who]", "Åsa"),
            field("[name=at]", "09:30"),
            field("[name=on]", "2031-03-04"),
            field("select", "Large"),
            field("[value=air]", "By sea"),
            field("textarea", "a\nb"));

    var reply = page.call("browser_fill_form", "fields", fields, "submit", true);

    assertThat(reply.snapshot()).contains("Thanks");
    assertThat(site.requests("/sent"))
        .singleElement()
        .extracting(Request::body)
        .isEqualTo("who=%C3%85sa&at=09%3A30&on=2031-03-04&size=l&way=sea&note=a%0D%0Ab");
  }

  @Test
  void aFormStopsAtTheFirstFailureAndIsNotSubmitted() {
    var form =
        "<form action=/sent><input id=a><input id=b maxlength=3><input id=c oninput=\"record('c')\"></form>";
    var page = agent.open(site.page("/", form));
    var fields = List.of(field("#a", "one"), field("#b", "too long"), field("#c", "three"));

    var reply = page.attempt("browser_fill_form", "fields", fields, "submit", true);

    assertThat(reply.errorCode()).isEqualTo("value_not_set");
    assertThat(reply.field("error").toString()).contains("[\"#a\"]");
    assertThat(site.recorded("c")).isEmpty();
    assertThat(site.requests("/sent")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          value_not_set    | word | <input id=f oninput="setTimeout(() => value = '', 100)">
          value_not_set    | word | <input id=f oninput="outerHTML = '<input id=f>'">
          value_not_set    | Huge | <select id=f><option>Small</select>
          value_not_set    | Huge | <select id=f><option>Small<option disabled>Huge</select>
          value_not_set    | true | <input id=f type=checkbox onclick="return false">
          value_not_set    | 500  | <input id=f type=range>
          value_not_set    | Pear | <p id=f role=combobox onclick="l.hidden = false">Pear tart</p><p id=l hidden role=listbox><b role=option>Pear</b> <b role=option>Pear tart</b>
          not_actionable   | word | <input id=f disabled>
          not_actionable   | word | <input id=f readonly>
          not_actionable   | word | <input id=f hidden>
          not_actionable   | word | <button id=f>Delete</button>
          invalid_argument | soon | <input id=f type=date>
          invalid_argument | word | <input id=f type=checkbox>
          """)
  void whatWasNotSetIsNoSuccess(String code, String value, String markup) {
    var page = agent.open(site.page("/", markup));

    assertThat(page.attempt("browser_fill", "ref", "#f", "value", value).errorCode())
        .isEqualTo(code);
  }

  @Test
  void aChangeIsToldOnceThoughTheFieldIsLeftLater() {
    var page =
        agent.open(
            site.page("/", "<input onchange=\"record('saved', value)\"><button>Go</button>"));

    page.fill("input", "draft");
    assertThat(site.recorded("saved")).containsExactly("draft");
    page.click("button");

    assertThat(site.recorded("saved")).containsExactly("draft");
  }

  @Test
  void aDropdownWithoutRolesIsKnownByWhatAppears() {
    var markup =
        """
        <p>Plum</p>
        <div class="dropdown" onclick="list.hidden = false">Choose</div>
        <ul id="list" hidden style="position: absolute"><li>Pear<li>Plum</ul>
        <script>
          list.onclick = ({target}) => {
            record('fruit', document.querySelector('.dropdown').textContent = target.textContent);
            list.hidden = true;
          };
        </script>
        """;
    var page = agent.open(site.page("/", markup));

    page.fill(".dropdown", "Plum");

    assertThat(site.recorded("fruit")).containsExactly("Plum");
  }

  @Test
  void aMaskThatMovesTheCaretFromATimerGetsItsKeysSlowly() {
    var markup =
        """
        <input oninput="setSelectionRange(0, 0); setTimeout(() => {
          setSelectionRange(99, 99); record('digits', value) }, 30)">
        """;
    var page = agent.open(site.page("/", markup));

    page.fill("input", "2468");

    assertThat(site.recorded("digits")).last().isEqualTo("2468");
  }
}
