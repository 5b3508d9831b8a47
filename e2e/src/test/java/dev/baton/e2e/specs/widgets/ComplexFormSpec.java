package dev.baton.e2e.specs.widgets;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.Spec;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Fields among other buttons, hints and popovers, as the pages of large applications have them. */
class ComplexFormSpec extends Spec {
  @Test
  void aFormIsNotSubmittedWhenItsButtonIsAmbiguous() {
    var page =
        agent.open(
            site.page(
                "/",
                """
                <form onsubmit="record('sent', event.submitter.id); return false">
                  <p hidden><button id="other-tab">Apply</button>
                  <p><input id="words"> <button id="search">Search</button>
                  <p><select id="bulk"><option>Keep<option>Archive</select> <button id="apply">Apply</button>
                </form>
                <form onsubmit="record('sent', event.submitter.id); return false">
                  <p hidden><button id="first-tab">Save</button>
                  <p><input type="checkbox" id="dark"> <button id="second-tab">Save</button>
                </form>
                """));

    var bulk = page.attempt("browser_fill", "ref", "#bulk", "value", "Archive", "submit", true);
    var words = page.call("browser_fill", "ref", "#words", "value", "tea", "submit", true);
    page.call("browser_fill", "ref", "#dark", "value", "true", "submit", true);

    assertThat(bulk.errorMessage()).contains("not submitted", "button \"Apply\" [ref=");
    assertThat(words.snapshot()).contains("by default stands for button \"Apply\"");
    assertThat(site.recorded("sent")).containsExactly("other-tab", "second-tab");
  }

  @Test
  void aLongerLabelIsChosenOnlyWhereTheAgentCanLookBeforeSending() {
    var page =
        agent.open(
            site.page(
                "/",
                """
                <form onsubmit="record('sent', plan.value); return false">
                  <select id="plan"><option>Free<option>Team yearly</select> <button>Buy</button>
                </form>
                """));

    var refusal = page.attempt("browser_fill", "ref", "#plan", "value", "Team", "submit", true);

    assertThat(refusal.errorCode()).isEqualTo("value_not_set");
    assertThat(site.recorded("sent")).isEmpty();
    assertThat(page.fill("#plan", "Team").snapshot()).contains("chosen is \"Team yearly\"");
  }

  @Test
  void aFieldThatPassesItsKeysOnGetsThemOnceAndSaysSo() {
    var terminal =
        """
        <p>Shell</p>
        <textarea style="opacity: 0" onkeydown="record('keys', event.key); return false"></textarea>
        """;
    var page = agent.open(site.page("/", terminal));

    var reply = page.attempt("browser_fill", "ref", "textarea", "value", "ls", "submit", true);

    assertThat(reply.errorCode()).isEqualTo("outcome_unknown");
    assertThat(site.recorded("keys")).containsExactly("l", "s");
  }

  @Test
  void aFailedFillKeepsEarlierChoicesAndReportsWhatItChanged() {
    var page =
        agent.open(
            site.page(
                "/",
                """
                <div><ul id="to"><li>ann@a.test <a class="remove" style="padding: 6px"></a></li><li>bo@b.test <a class="remove" style="padding: 6px"></a></li>
                  <li id="entry"><input id="who" role="combobox" aria-expanded="false"></li></ul></div>
                <select id="add" onchange="this.after(value + ' added'); selectedIndex = 0"><option>Add…<option>Fax</select>
                <button onclick="record('to', to.innerText.match(/\\S+@\\S+/g).join())">Send</button>
                <script>
                  to.onclick = ({ target }) => target.matches('.remove') && target.parentNode.remove();
                  who.onchange = () => {
                    if (who.value.includes('@'))
                      entry.insertAdjacentHTML('beforebegin', `<li>${who.value} <a class="remove" style="padding: 6px"></a></li>`);
                    who.value = '';
                  };
                </script>
                """));

    var nobody = page.attempt("browser_fill", "ref", "#who", "value", "nobody");
    page.click("text=Send");
    var cy = page.call("browser_fill", "ref", "#who", "values", List.of("ann@a.test", "cy@c.test"));
    page.click("text=Send");
    var fax = page.attempt("browser_fill", "ref", "#add", "value", "Fax");
    var masked = page.attempt("browser_fill", "ref", "#who", "value", "••••@a.test");

    assertThat(nobody.errorCode()).isEqualTo("value_not_set");
    assertThat(site.recorded("to")).containsExactly("ann@a.test,bo@b.test", "ann@a.test,cy@c.test");
    assertThat(cy.snapshot()).contains("replaces the earlier choices: [\"bo@b.test\"]");
    assertThat(fax.errorMessage()).contains("is not as it was", "Fax added");
    assertThat(masked.errorCode()).isEqualTo("invalid_argument");
  }

  @Test
  void anImageCountsAsAButtonAndASearchThatWaitsForTheTypingIsAwaited() {
    var page =
        agent.open(
            site.page(
                "/",
                """
                <form onsubmit="record('sent', event.submitter.id); return false">
                  <input type="image" id="filter" alt="Filter"> <input type="checkbox" id="tom"> <button>Delete</button>
                </form>
                <input id="q" oninput="clearTimeout(window.t); t = setTimeout(() => hits.textContent = '3 hits', 500)">
                <p id="hits">
                """));

    var sent = page.call("browser_fill", "ref", "#tom", "value", "true", "submit", true);

    assertThat(sent.snapshot()).contains("The one used is button \"Filter\"");
    assertThat(site.recorded("sent")).containsExactly("filter");
    assertThat(page.fill("#q", "tea").snapshot()).contains("3 hits");
  }

  @Test
  void anEditorThatPastesFromATimerGetsTheTextOnce() {
    var editor =
        """
        <p>Letter</p><div contenteditable id="letter" onpaste="const text = event.clipboardData.getData('text/plain');
          setTimeout(() => { letter.innerText = text })" onkeyup="record('letter', innerText)"></div>
        """;

    agent.open(site.page("/", editor)).fill("#letter", "One\nTwo");

    assertThat(site.recorded("letter")).last().isEqualTo("One\nTwo");
  }

  @Test
  void aSubmissionIsBlockedWhenAScriptReplacesTheText() {
    var form =
        """
        <form action="/sent">Tag <input name="tag"
          onkeydown="if (event.key == 'Enter') { value = 'tea cosy'; form.submit(); return false }"></form>
        """;

    var reply =
        agent
            .open(site.page("/", form))
            .attempt("browser_fill", "ref", "input", "value", "tea", "submit", true);

    assertThat(reply.errorMessage()).contains("tea cosy", "not submitted");
    assertThat(site.requests("/sent")).isEmpty();
  }

  @Test
  void aListIsSearchedByItsOwnBoxEvenIfThatGetsNoFocus() {
    var picker =
        """
        <span id="tree" role="combobox" tabindex="0" aria-expanded="false" aria-owns="trees"
          onclick="drop.hidden = false; ariaExpanded = true">Pick</span>
        <div id="drop" hidden style="position: absolute">
          <input oninput="trees.firstChild.textContent = 'Yew'.startsWith(value) ? 'Yew' : 'Ash'">
          <ul id="trees" role="listbox" onclick="record('tree', tree.textContent = event.target.textContent);
            drop.hidden = true; tree.ariaExpanded = false"><li role="option">Ash</li><li role="option">Elm</li></ul>
        </div>
        """;

    agent.open(site.page("/", picker)).fill("#tree", "Yew");

    assertThat(site.recorded("tree")).containsExactly("Yew");
  }

  @Test
  void anOptionThatThePageHidesIsNeitherListedNorChosen() {
    var page =
        agent.open(
            site.page("/", "<select><option>Oslo<option style='display: none'>Lima</select>"));

    var refusal = page.attempt("browser_fill", "ref", "select", "value", "Lima");

    assertThat(page.latest().snapshot()).contains("Oslo").doesNotContain("Lima");
    assertThat(refusal.errorCode()).isEqualTo("value_not_set");
  }

  @Test
  void aPopoverStaysOpenBetweenItsFieldsAndAHintIsNoValue() {
    var page =
        agent.open(
            site.page(
                "/",
                """
                <div id="pop" tabindex="-1" style="position: absolute"
                    onfocusout="setTimeout(() => pop.contains(document.activeElement) || pop.remove())">
                  <input id="year" oninput="record('year', value)">
                  <div>
                    <textarea id="tags" role="combobox" aria-describedby="hint" oninput="record('tags', value)"></textarea>
                    <p id="hint">Commas, please
                  </div>
                </div>
                """));

    page.call(
        "browser_fill_form",
        "fields",
        List.of(Map.of("ref", "#year", "value", "2031"), Map.of("ref", "#tags", "value", "a, b")));

    assertThat(site.recorded("year")).last().isEqualTo("2031");
    assertThat(site.recorded("tags")).last().isEqualTo("a, b");
  }
}
