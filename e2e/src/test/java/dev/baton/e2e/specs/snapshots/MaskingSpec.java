package dev.baton.e2e.specs.snapshots;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.MainStory;
import dev.baton.e2e.harness.Spec;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A secret can neither be read from a page nor be guessed at. */
class MaskingSpec extends Spec {
  private static final String SECRET = "tr0ub4dor&3";
  private static final String ECHOES =
      """
      <title>Hello tr0ub4dor&amp;3</title>
      <label>Password <input id="password" type="password" value="tr0ub4dor&amp;3" pattern="tr0.*"></label>
      <script>password.value = 'tr0ub4dor&3'</script>
      <label>Security code <input autocomplete="cc-csc" value="739" data-raw="739"></label>
      <input type="hidden" value="739">
      <input aria-label="Copy" value="tr0ub4dor&amp;3">
      <p>Whole tr0ub4dor&amp;3, split <b>tr0u</b>b4dor&amp;3</p>
      <div><div>tr0</div><div>ub4</div><div>dor&amp;3</div></div>
      <button aria-label="%s tr0ub4dor&amp;3" data-echo="tr0ub4dor&amp;3">Long</button>
      <a href="/next?p=tr0ub4dor%%263">Next</a> <a href="/reset?token=Zk3x9QpLm2Vb7RtY"><i></i></a>
      <img alt="tr0ub4dor&amp;3" src="/none.png">
      <select aria-label="Saved"><option>tr0ub4dor&amp;3</select>
      <button onclick="password.type = 'text'">Show</button>
      <iframe srcdoc="Framed tr0ub4dor&amp;amp;3"></iframe>
      """
          .formatted("x".repeat(144));

  @Test
  @MainStory
  void noReplyHasAnyPartOfASecret() {
    var page = agent.open(site.page("/", ECHOES));

    page.click("text=Show");
    page.snapshot();
    page.call("browser_snapshot", "ref", "body");
    page.call("browser_read");
    page.attempt("browser_click", "ref", "input, button, a, p");

    assertThat(agent.transcript())
        .contains("Whole ••••", "Framed ••••")
        .doesNotContain("tr0", "ub4", "dor&", "Zk3x")
        .doesNotContainPattern("[ =]739\\b");
  }

  @Test
  void aRightGuessIsAnsweredLikeAWrongOne() {
    var page = agent.open(site.page("/", ECHOES));

    for (var guess : List.of("tr0", SECRET)) {
      assertThat(page.call("browser_snapshot", "find", guess).snapshot()).startsWith("No match");
    }
    assertThat(page.attempt("browser_wait_for", "text", "tr0u", "timeout_s", 1).errorCode())
        .isEqualTo("timeout");
    for (var locator :
        List.of(
            "text=tr0",
            "role=img[name=\"" + SECRET + "\"]",
            "[value^=tr0]",
            "[VALUE^='7']",
            "[\\76 alue^=tr0]",
            "[data-raw^='7']",
            "[data-echo^=tr0]",
            "[href*=tr0]",
            "[href*='token=Z']",
            "[srcdoc*=tr0]",
            "label:has([value^=tr0])",
            "p:contains(tr0)",
            "title:contains(tr0)",
            "b:has-text(tr0)")) {
      var refusal = page.attempt("browser_snapshot", "ref", locator);
      assertThat(refusal.errorCode()).as(locator).isEqualTo("element_not_found");
      assertThat(refusal.errorMessage()).doesNotContain("Similar");
    }
    for (var locator : List.of("#password:valid", "label:has(:invalid)", ":in-range")) {
      assertThat(page.attempt("browser_snapshot", "ref", locator).errorCode())
          .as(locator)
          .isEqualTo("invalid_argument");
    }
  }

  @Test
  void ordinaryValuesCanStillBeSelected() {
    var page = agent.open(site.page("/", ECHOES + "<input type=submit value=Search>"));

    assertThat(page.call("browser_snapshot", "ref", "[value=Search]").snapshot())
        .contains("Search");
  }

  @Test
  void aValueSeenInAFramesFieldIsMaskedInItsParentAndOnLaterPages() {
    var framed =
        sites
            .fresh("example.net")
            .page(
                "/", "<input type=password id=word><script>word.value = 'c0rrect-h0rse'</script>");
    var page =
        agent.open(
            site.page("/", "<p>Got c0rrect-h0rse</p><iframe src='" + framed + "'></iframe>"));

    page.navigate(site.page("/later", "<p>Still c0rrect-h0rse"));

    assertThat(page.call("browser_snapshot", "find", "c0rr").snapshot()).startsWith("No match");
    assertThat(agent.transcript()).contains("Got ••••", "Still ••••").doesNotContain("h0rse");
  }

  @Test
  @MainStory
  void whatThePersonChoseOrWroteIsMasked() {
    var page =
        agent.open(
            site.page(
                "/",
                """
                <select aria-label="Answer"><option>First<option>Second</select>
                <label><input type="checkbox"> Agreed</label>
                <div contenteditable aria-label="Note" id="note"><p>a</p></div>
                """));
    var handoff = agent.handOff(site.host(), "page_id", page.id());
    var tab = person.follow(handoff);
    tab.getByLabel("Answer").press("ArrowDown");
    tab.getByLabel("Agreed").check();
    tab.getByLabel("Note").pressSequentially("zq7");
    person.banner(tab).press("Done");

    assertThat(Outlines.withoutRefs(handoff.outcome().snapshot()))
        .contains(
            "combobox \"Answer\": ••••", "checkbox \"Agreed\": ••••", "textbox \"Note\": ••••")
        .doesNotContain("iframe", "Take over");
    assertThat(page.call("browser_read").string("markdown")).doesNotContain("zq7", "Second", "☑");
    for (var locator : List.of(":checked", "text=zq", "#note:contains(zq)", "iframe")) {
      assertThat(page.attempt("browser_snapshot", "ref", locator).errorCode())
          .as(locator)
          .isEqualTo("element_not_found");
    }
  }
}
