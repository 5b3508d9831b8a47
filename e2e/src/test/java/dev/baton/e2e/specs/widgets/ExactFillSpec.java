package dev.baton.e2e.specs.widgets;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.AgentPage;
import dev.baton.e2e.harness.Reply;
import dev.baton.e2e.harness.Spec;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A fill gives the application the value and no other, or its reply says what differs. */
class ExactFillSpec extends Spec {
  private AgentPage open(String markup) {
    return agent.open(site.page("/", markup));
  }

  private static Reply submit(AgentPage page, String ref, String value) {
    return page.attempt("browser_fill", "ref", ref, "value", value, "submit", true);
  }

  @Test
  void noSuggestionIsSubmittedInPlaceOfTheText() {
    var page =
        open(
            """
            <body onsubmit="record('sent', event.target.elements[0].value); return false">
            <form><input id=listed role=combobox aria-controls=hints><button>Go</button></form>
            <form role=search><input id=stubborn type=search aria-controls=hints><button>Go</button></form>
            <form><input id=inline></form>
            <form><input id=sly onkeydown="if (event.key == 'Enter') value = 'teapot'"></form>
            <form><input id=strict role=combobox aria-controls=hints><input type=hidden name=drink_id></form>
            <div id=hints role=listbox hidden><p role=option aria-selected=true>tea cosy</p></div>
            <script>
              for (const field of [listed, stubborn, strict]) {
                field.oninput = () => hints.hidden = false;
                field.onkeydown = ({key}) => {
                  if (key == 'Escape' && field == listed) hints.hidden = true;
                  if (key == 'Enter' && !hints.hidden) field.value = 'tea cosy';
                };
              }
              inline.oninput = ({data}) => data && inline.setRangeText('teapot'.slice(inline.value.length), 99, 99, 'select');
            </script>""");

    for (var field : List.of("#listed", "#stubborn", "#inline")) {
      submit(page, field, "tea").succeeded();
    }
    assertThat(submit(page, "#sly", "tea").errorMessage()).contains("teapot", "not submitted");
    assertThat(submit(page, "#strict", "tea").errorMessage()).contains("no option", "tea cosy");

    assertThat(site.recorded("sent")).containsExactly("tea", "tea", "tea");
  }

  @Test
  void aTextThatThePageAltersIsReported() {
    var page =
        open(
            """
            <input id=code value=AB-1 oninput="value = value.toUpperCase()"> <input id=plain>
            <input id=secret type=password oninput="value = value.trim()">
            <textarea oninput="value = value.replace('\\n', ' ')"></textarea>""");

    assertThat(page.fill("#code", "ab-1").snapshot()).contains("exactly", "\"AB-1\"");
    assertThat(page.fill("#plain", " a  b ").toString()).doesNotContain("exactly");
    assertThat(page.fill("#secret", "walnut-tree ").snapshot())
        .contains("exactly")
        .doesNotContain("walnut");
    assertThat(page.attempt("browser_fill", "ref", "textarea", "value", "a\nb").errorCode())
        .isEqualTo("value_not_set");
  }

  @Test
  void manyLinesArriveInOneInputWithinTheFieldsLimits() {
    var page =
        open(
            """
            <textarea id=log oninput="record('length', value.length)"></textarea>
            <textarea id=short maxlength=100 oninput="record('short', value.length)"></textarea>
            <textarea id=closed onbeforeinput="return false" oninput="record('closed')"></textarea>
            <div id=rich contenteditable style="height: 5em; overflow: auto"
              onkeyup="record('rich', innerText.replaceAll('\\xa0', ' '))"></div>""");
    var text = "  a <b> & c\n".repeat(20_000) + "end";
    var shorter = text.substring(text.length() - 12 * 2000 - 3);

    page.fill("#log", text);
    page.fill("#log", shorter);
    assertThat(page.fill("#rich", shorter).snapshot()).doesNotContain("exactly");
    for (var field : List.of("#short", "#closed")) {
      assertThat(page.attempt("browser_fill", "ref", field, "value", shorter).errorCode())
          .isEqualTo("value_not_set");
    }

    assertThat(site.recorded("length")).containsExactly("240002", "240003", "24002", "24003");
    assertThat(site.recorded("rich")).last().isEqualTo(shorter);
    assertThat(site.recorded("short")).containsOnly("100");
    assertThat(site.recorded("closed")).isEmpty();
  }

  @Test
  void noKeyReachesAControlThatTookTheFocus() {
    var page =
        open(
            """
            <p id=zoom role=slider tabindex=0 aria-valuenow=0
              onkeydown="if (++ariaValueNow == 3) other.focus()">Zoom</p>
            <p id=other role=slider tabindex=0 onkeydown="record('other')">Other</p>""");

    assertThat(page.attempt("browser_fill", "ref", "#zoom", "value", "20").errorMessage())
        .contains("holds \"3\"");
    assertThat(site.recorded("other")).isEmpty();
  }

  @Test
  void aControlThatShowsUnrelatedTextAfterAChoiceMakesTheOutcomeUnknown() {
    var page =
        open(
            """
            <p id=f role=combobox onclick="l.hidden = false">Country</p>
            <p id=l hidden role=listbox onclick="hidden = true; f.textContent = event.target.title">
            <b role=option title=+51>Peru +51</b> <b role=option title="Try later">Chad +235</b>""");

    page.fill("#f", "Peru +51");

    assertThat(page.attempt("browser_fill", "ref", "#f", "value", "Chad +235").errorCode())
        .isEqualTo("outcome_unknown");
  }

  @Test
  void aSliderThatSavesWhenAKeyIsReleasedSavesOnlyTheGivenValue() {
    var page =
        open(
            """
            <input id=plain type=range step=5 onchange="record('changed', value)" onkeyup="record('plain', value)">
            <input id=drawn type=range style="opacity: 0" oninput="state = +value" onkeyup="record('drawn', state)"
              onkeydown="value = state += event.key == 'ArrowUp' ? 1 : -1; return false">
            <div id=wrapped role=slider aria-valuenow=3 onkeydown="ariaValueNow++"><p tabindex=0>Thumb</div>
            <script>let state = 50</script>""");

    for (var value : List.of("20", "0")) {
      page.fill("#plain", value);
      page.fill("#drawn", value);
    }

    assertThat(List.of("changed", "plain", "drawn"))
        .allSatisfy(name -> assertThat(site.recorded(name)).as(name).containsExactly("20", "0"));
    assertThat(page.fill("#wrapped", "5").snapshot()).contains(": 5");
  }

  @Test
  void aSelectWhoseInputIsOfTypeSearchGetsItsOptionChosen() {
    var page =
        open(
            """
            <input id=f type=search role=combobox aria-label=Currency aria-controls=l onblur="value = chosen"
              oninput="l.hidden = false; for (const each of l.children) each.hidden = !each.innerText.startsWith(value[0])">
            <p id=l hidden role=listbox onmousedown="return false"
              onclick="hidden = true; record('chosen', f.value = chosen = event.target.innerText)">
            <b role=option>GBP</b> <b role=option>USD</b></p><script>let chosen = ''</script>""");

    page.fill("#f", "GBP");
    var refused = page.attempt("browser_fill", "ref", "#f", "value", "UAH");

    assertThat(site.recorded("chosen")).containsExactly("GBP");
    assertThat(refused.errorMessage()).contains("Its options for the typed text: \"USD\".");
  }

  @Test
  void aGroupWhoseFirstClickNavigatesMakesTheOutcomeUnknown() {
    var page =
        open(
            """
            <form onchange="submit()"><label><input type=checkbox name=a> Ham</label>
            <label><input type=checkbox name=b> Kale</label></form>""");

    var reply = page.attempt("browser_fill", "ref", "form", "values", List.of("Ham", "Kale"));

    assertThat(reply.errorCode()).isEqualTo("outcome_unknown");
  }
}
