package dev.baton.e2e.specs.widgets;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.Request;
import dev.baton.e2e.harness.Spec;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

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
          value_not_set    | York | <select id=f><option>Leeds<option>New York</select>
          value_not_set    | 12,50 | <input id=f oninput="value = value.replace(',', '')">
          value_not_set    | word | <input id=f role=combobox onblur="value = ''">
          value_not_set    | word | <p id=h></p><script>r = h.attachShadow({mode: 'open'}); r.innerHTML = '<input id=f>'; r.addEventListener('input', () => r.innerHTML = '<input id=f>')</script>
          value_not_set    | Huge | <select id=f onchange="length = 0"><option>Small<option>Huge</select>
          value_not_set    | 0    | <p id=f role=spinbutton tabindex=0 style="height: 2em"></p>
          outcome_unknown  | word | <input id=f oninput="this.remove()">
          outcome_unknown  | word | <input id=f onchange="Promise.resolve().then().then(() => this.remove())">
          outcome_unknown  | Pear | <p id=f role=combobox onclick="this.remove()">Fruit</p>
          outcome_unknown  | Pear | <p id=f role=combobox onclick="location = '?next'">Fruit</p>
          outcome_unknown  | Pear | <p id=f role=combobox onclick="l.hidden = false">Fruit</p><div id=l hidden role=listbox><p aria-checked=true><b role=option>Pear</b> <b role=option>Plum</b>
          outcome_unknown  | Pear | <p id=f role=combobox onclick="l.hidden = false">Fruit</p><p id=l hidden role=listbox><b role=option>Pear</b> <b role=option>Plum</b>
          outcome_unknown  | 9    | <p id=f role=slider aria-valuenow=1 tabindex=0 onkeydown="location = '?next'">Size</p>
          outcome_unknown  | 2030-01-02 | <input id=f aria-haspopup=dialog placeholder=YYYY-MM-DD onclick="location = '?next'">
          not_actionable   | word | <input id=f disabled>
          not_actionable   | word | <input id=f readonly>
          not_actionable   | word | <input id=f hidden>
          not_actionable   | word | <button id=f>Delete</button>
          invalid_argument | soon | <input id=f type=date>
          invalid_argument | word | <input id=f type=checkbox>
          """)
  void aValueThatWasNotSetIsAnError(String code, String value, String markup) {
    var page = agent.open(site.page("/", "<h1>Order</h1>" + markup));

    assertThat(page.attempt("browser_fill", "ref", "#f", "value", value).errorCode())
        .isEqualTo(code);
  }

  @Test
  void theChangeEventFiresOnceThoughTheFieldIsLeftLater() {
    var page =
        agent.open(
            site.page("/", "<input onchange=\"record('saved', value)\"><button>Go</button>"));

    page.fill("input", "draft");
    assertThat(site.recorded("saved")).containsExactly("draft");
    page.click("button");

    assertThat(site.recorded("saved")).containsExactly("draft");
  }

  @Test
  void aDropdownWithoutRolesIsDetectedByTheListThatAppears() {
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
        <input oninput="setSelectionRange(0, 0); setTimeout(() => setSelectionRange(99, 99), 30)"
          onchange="record('digits', value)">
        """;
    var page = agent.open(site.page("/", markup));

    page.fill("input", "2468");

    assertThat(site.recorded("digits")).last().isEqualTo("2468");
  }

  @Test
  void aFieldThatUsesItsValueAndEmptiesItselfGetsItOnce() {
    var markup =
        """
        <input id=scan oninput="if (value.length == 5) { record('scan', value); value = '' }">
        <input id=tags oninput="const all = value.split(','); value = all.pop(); chips.append(...all)">
        <input id=count oninput="if (value == 'pear') { value = ''; uses.textContent++ }">
        <p id=chips></p> <p id=uses>0</p>
        <button onclick="record('used', chips.textContent + uses.textContent)">Tell</button>
        """;
    var page = agent.open(site.page("/", markup));

    Map.of("#scan", "AB123", "#tags", "red,blue", "#count", "pear")
        .forEach(
            (ref, value) ->
                assertThat(page.attempt("browser_fill", "ref", ref, "value", value).errorMessage())
                    .contains("may have used the value"));
    page.click("button");

    assertThat(site.recorded("scan")).containsExactly("AB123");
    assertThat(site.recorded("used")).containsExactly("red1");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<select id=a onchange='form.submit()'><option>Chad<option>Peru</select>",
        "<select id=a onchange='setTimeout(() => form.submit(), 50)'><option>Chad<option>Peru</select>",
        "<input id=a onchange='form.submit()'>"
      })
  void theFieldAfterOneThatNavigatesIsFilledInTheNewDocument(String first) {
    site.page("/next", "<input id=b onchange=\"record('town', value)\">");
    var page = agent.open(site.page("/", "<form action=/next>" + first + "<input id=b></form>"));

    page.call("browser_fill_form", "fields", List.of(field("#a", "Peru"), field("#b", "Lima")));

    assertThat(site.recorded("town")).containsExactly("Lima");
  }

  @Test
  void aFieldLostInANavigationIsAnError() {
    site.page("/next", "<h1>Next</h1>");
    var form = "<form action=/next><input id=a type=checkbox onchange=form.submit()><input id=b>";
    var page = agent.open(site.page("/", form));
    var fields = List.of(field("#a", "true"), field("#b", "Lima"));

    assertThat(page.attempt("browser_fill_form", "fields", fields).errorMessage())
        .contains("1 of the 2 fields");
  }

  @Test
  void aLongerLabelAndTextThatNoOptionHasAreNoted() {
    var markup = "<select><option>Chad<option>Peru (+51)</select><p><input role=combobox>";
    var page = agent.open(site.page("/", markup));

    assertThat(page.fill("select", "Peru").snapshot()).contains("chosen is \"Peru (+51)\"");
    assertThat(page.fill("input", "Quayside").snapshot()).contains("keeps the text");
  }

  @Test
  void aCodeThatSendsItselfIsNotSubmittedAgain() {
    var form =
        """
        <form onsubmit="record('sent'); return false"><input id=a type=email>
          <input id=b autocomplete=one-time-code oninput="value.length == 6 && form.requestSubmit()">
          <button>Go</button></form>
        """;
    var page = agent.open(site.page("/", form));
    var fields = List.of(field("#a", "kit@example.com"), field("#b", "730519"));

    page.call("browser_fill_form", "fields", fields, "submit", true);

    assertThat(site.recorded("sent")).hasSize(1);
  }

  @Test
  void aPasswordOfDigitsIsSubmittedWhateverElseThePageSends() {
    var form =
        "<form onsubmit=\"record('sent'); return false\"><input type=password oninput=\"record('key')\">";
    var page = agent.open(site.page("/", form));

    var reply = page.call("browser_fill", "ref", "input", "value", "8316", "submit", true);

    assertThat(site.recorded("sent")).hasSize(1);
    assertThat(reply.snapshot()).doesNotContain("no form was submitted");
  }

  @Test
  void aSubmissionThatThePageCatchesIsNotedUnlessItTakesTheText() {
    var page =
        agent.open(
            site.page(
                "/",
                """
                <form onsubmit="return false"><input id=ignored></form>
                <form onsubmit="after(taken.value); reset(); return false"><input id=taken></form>
                <form target=result action=/result><input id=framed></form><iframe name=result></iframe>"""));

    var ignored = page.call("browser_fill", "ref", "#ignored", "value", "tea", "submit", true);
    var taken = page.call("browser_fill", "ref", "#taken", "value", "tea", "submit", true);
    var framed = page.call("browser_fill", "ref", "#framed", "value", "tea", "submit", true);

    assertThat(ignored.snapshot()).contains("caught the submission");
    assertThat(taken.snapshot() + framed.snapshot()).doesNotContain("caught the submission");
  }

  @Test
  void anEnterThatDoesNothingIsNoted() {
    var page = agent.open(site.page("/", "<form><input id=a><input></form>"));

    assertThat(page.call("browser_fill", "ref", "#a", "value", "tea", "submit", true).snapshot())
        .contains("no form was submitted");
  }

  @ParameterizedTest
  @CsvSource({"oninput, 2468", "oninput, word", "oninput='pay.focus()' onfocus, x"})
  void noKeyFollowsTheFocusIntoAnotherFrame(String event, String value) {
    var framed = site.page("/framed", "<body onkeydown=\"record('key', event.key)\">");
    var markup = "<input %s='if (value) pay.focus()'><iframe name=pay src='%s'></iframe>";
    var page = agent.open(site.page("/", markup.formatted(event, framed)));

    var reply = page.attempt("browser_fill", "ref", "input", "value", value, "submit", true);

    assertThat(reply.errorMessage()).contains("another frame");
    assertThat(site.recorded("key")).isEmpty();
  }

  @Test
  void noKeyFollowsTheFocusIntoAFrameThatTheTypingAdds() {
    var markup =
        """
        <input oninput="add()"><script>
        function add() {
          const frame = document.body.appendChild(document.createElement('iframe')).contentWindow;
          frame.onkeydown = (event) => record('key', event.key);
          frame.focus();
        }</script>""";
    var page = agent.open(site.page("/", markup));

    var reply = page.attempt("browser_fill", "ref", "input", "value", "1234");

    assertThat(reply.errorMessage()).contains("another frame");
    assertThat(site.recorded("key")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"class, checked", "aria-checked, true"})
  void aPickerThatKeepsItsCaptionIsReadByItsTickAndNotUnticked(String attribute, String tick) {
    var markup =
        """
        <p id=f role=combobox aria-controls=l onclick="l.hidden = false">Fruit</p>
        <p id=l hidden role=listbox onclick="event.target.setAttribute('%s', '%s'); record('pick')">
        <b role=option>Pear</b> <b role=option>Plum</b>""";
    var page = agent.open(site.page("/", markup.formatted(attribute, tick)));

    page.fill("#f", "Pear");
    page.fill("#f", "Pear");

    assertThat(site.recorded("pick")).hasSize(1);
  }

  @Test
  void aPickerThatIsRerenderedAfterTheChoiceIsReadBack() {
    var markup =
        """
        <p id=f role=combobox onclick="l.hidden = false">Fruit</p>
        <p id=l hidden role=listbox
          onclick="hidden = true; f.outerHTML = '<p id=f role=combobox>Pear</p>'; record('pick')">
        <b role=option>Pear</b> <b role=option>Plum</b>""";

    agent.open(site.page("/", markup)).fill("#f", "Pear");

    assertThat(site.recorded("pick")).hasSize(1);
  }

  @Test
  void anEmptySpinButtonIsSetToZero() {
    var markup =
        """
        <h1>Count</h1><p role=spinbutton tabindex=0 style="height: 2em"
          onkeydown="record('count', ariaValueNow = textContent ? --textContent : textContent = 1)">""";

    agent.open(site.page("/", markup)).fill("p", "0");

    assertThat(site.recorded("count")).containsExactly("1", "0");
  }

  @Test
  void anInvalidFormInAShadowRootIsAnError() {
    var markup =
        """
        <div><template shadowrootmode=closed>
          <form><input id=a><input required><button>Send</button></form></template></div>""";
    var page = agent.open(site.page("/", markup));

    var reply = page.attempt("browser_fill", "ref", "#a", "value", "tea", "submit", true);

    assertThat(reply.errorMessage()).contains("not submitted", "is not valid");
    assertThat(page.click("button").snapshot()).contains("not submitted");
  }

  @Test
  void aSelectWaitsForItsOptions() {
    var markup =
        """
        <input id=a onchange="setTimeout(() => b.add(new Option('Lima')), 500)">
        <select id=b onchange="record('town', value)"><option></select>
        """;
    var page = agent.open(site.page("/", markup));

    page.call("browser_fill_form", "fields", List.of(field("#a", "Peru"), field("#b", "Lima")));

    assertThat(site.recorded("town")).containsExactly("Lima");
  }

  @Test
  void aHiddenCheckboxIsFoundAsTheSnapshotPrintsIt() {
    var markup =
        "<label><input type=checkbox hidden onchange=\"record('on', checked)\">Gift</label>";
    var page = agent.open(site.page("/", markup));

    page.fill("role=checkbox[name=\"Gift\"]", "true");

    assertThat(site.recorded("on")).containsExactly("true");
  }
}
