package dev.baton.e2e.specs.secrets;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.AgentPage;
import dev.baton.e2e.harness.Reply;
import dev.baton.e2e.harness.Response;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/**
 * How widely ordinary, private and secret values are masked, and that masking does not break the
 * agent's actions.
 */
class ValueClassesSpec extends HandOverSpec {
  @Test
  void anOrdinaryValueIsMaskedInItsFieldOnly() {
    var shown =
        """
        <p>Londonderry, London. Phone 020 1000 0012</p> <a href="/octavia/notes">octavia</a>
        <button>Download invoice</button>
        """;
    var form =
        """
        <label>User name <input></label> <label>City <input></label>
        <search><input aria-label=Documents></search> <label>Amount <input></label>
        """;
    var typed =
        Map.of(
            "User name", "octavia", "City", "London", "Documents", "invoice", "Amount", "100000");
    var csv = site.route("/sums.csv", request -> Response.text("text/csv", "1000000,100000"));
    var page = agent.open(site.page("/", form + shown));

    var outcome =
        handOver(page, tab -> typed.forEach((label, value) -> tab.getByLabel(label).fill(value)));

    assertThat(outcome.snapshot().lines().filter(line -> line.contains(MASK)))
        .hasSize(4)
        .allMatch(line -> line.contains("box \""));
    for (var each : List.of(page, openOnAnotherSite(shown))) {
      assertThat(each.call("browser_read").string("markdown"))
          .contains("Londonderry, London. Phone 020 1000 0012", "/octavia/notes");
      each.click("role=button[name=\"Download invoice\"]");
      assertThat(waitForTextGone(each, "Download invoice").errorCode()).isEqualTo("timeout");
    }
    assertThat(page.call("browser_download", "url", csv).string("text"))
        .isEqualTo("1000000,100000");
  }

  @Test
  void aPrivateValueIsMaskedOnTheSitesOfItsHoldAndHidesNoButton() {
    var shown =
        "<title>Tarn</title><p>Tarnish, Tarn, <mark>Tarn</mark>ished</p> <button onclick=\"record('fed', 1)\">Feed Tarn</button>";
    var provider = sites.fresh("example.net");
    var form = provider.page("/", "<input aria-label='Name of your first pet'>");
    var page = agent.open(site.page("/", "Welcome"));
    site.page("/pets", shown);

    var outcome =
        handOver(
            page,
            tab -> {
              tab.navigate(form);
              person.banner(tab).button("Done");
              tab.getByLabel("pet").pressSequentially("Tarn");
              tab.navigate(site.url("/pets"));
            });

    assertThat(outcome.snapshot()).contains("Tarnish, " + MASK + ", Tarnished", "Feed " + MASK);
    page.click("role=button[name=\"Feed Tarn\"]");
    assertThat(site.recorded("fed")).hasSize(1);
    assertThat(waitForTextGone(page, "Tarn").errorCode()).isEqualTo("timeout");
    agent.open(provider.page("/later", shown));
    agent.call("browser_pages");
    assertThat(agent.transcript()).doesNotContainPattern("Tarn\\b");
    assertThat(openOnAnotherSite(shown).latest().snapshot()).contains("Tarnish, Tarn", "Feed Tarn");
  }

  @Test
  void anEditMasksOnlyTheLinesThatThePersonChanged() {
    var editors =
        """
        <textarea aria-label=Source>First clause
        Second clause</textarea>
        <div contenteditable aria-label=Draft><p>Third clause<p>Fourth clause</div>
        """;
    site.page(
        "/saved", "<p>First clause<p>Second clause stands<p>Third clause<p>Fourth clause falls");
    var page = agent.open(site.page("/", editors));

    var outcome =
        handOver(
            page,
            tab -> {
              tab.getByLabel("Source").press("Control+End");
              tab.keyboard().type(" stands");
              tab.getByLabel("Draft").press("Control+End");
              tab.keyboard().type(" falls");
              tab.navigate(site.url("/saved"));
            });

    assertThat(outcome.snapshot())
        .contains("First clause", "Third clause")
        .doesNotContain("stands", "falls");
    assertThat(waitForTextGone(page, "First").errorCode()).isEqualTo("timeout");
    assertThat(waitForTextGone(page, "Loading").toString())
        .contains("Masked text (••••) was not searched");
  }

  @Test
  void aSecretAmongOrdinaryWordsEndsNoWaitAndConfirmsNoGuess() {
    var page =
        agent.open(site.page("/", "<input type=password> <button>Download payslip</button>"));
    page.fill("input", "payslip");

    var right = waitForTextGone(page, "Download payslip");
    var missed = page.attempt("browser_click", "ref", "text=Download payslip");

    assertThat(right.errorCode()).isEqualTo("timeout");
    assertThat(right.toString()).isEqualTo(waitForTextGone(page, "Download payroll").toString());
    assertThat(missed.errorMessage())
        .contains("button \"Download ••••\" [ref=")
        .isEqualTo(page.attempt("browser_click", "ref", "text=Download payroll").errorMessage());
    assertThat(
            page.attempt(
                    "browser_wait_for",
                    "ref",
                    "text=Download payslip",
                    "text_gone",
                    "Download",
                    "timeout_s",
                    0)
                .errorCode())
        .isEqualTo("timeout");
    waitForTextGone(page, "Loading").succeeded();
  }

  @Test
  void aValueFromTheMarkupIsMaskedInItsFieldOnly() {
    var sentence = "Reset the password of the account";
    var page = agent.open(site.page("/", "<input type=password value=password><p>" + sentence));

    var outcome = handOver(page, tab -> tab.getByText(sentence).click());

    assertThat(outcome.snapshot()).contains(MASK, sentence);
    assertThat(openOnAnotherSite("<textarea>" + sentence + "</textarea>").snapshot())
        .contains(sentence);
  }

  @Test
  void theMaskIsNeverSentToASite() {
    var markup =
        """
        <input id=one oninput="record('got', value)"> <input id=two oninput="record('got', value)">
        <button onclick="record('got', prompt('Title'))">Rename</button>
        """;
    var page = agent.open(site.page("/", markup));
    var fields =
        List.of(
            Map.of("ref", "#one", "value", "plain"), Map.of("ref", "#two", "value", "the ••••"));

    var filled = page.attempt("browser_fill_form", "fields", fields);
    var opened = page.attempt("browser_navigate", "url", site.url("/save?a=••••"));
    page.click("button");
    var answered = page.attempt("browser_handle_dialog", "accept", true, "prompt_text", "the ••••");

    assertThat(List.of(filled, opened, answered))
        .allMatch(reply -> reply.errorCode().equals("invalid_argument"))
        .allMatch(reply -> reply.errorMessage().contains(MASK));
    page.call("browser_handle_dialog", "accept", true, "prompt_text", "Minutes");
    assertThat(site.recorded("got")).containsExactly("Minutes");
    assertThat(site.requests("/save")).isEmpty();
  }

  private static Reply waitForTextGone(AgentPage page, String text) {
    return page.attempt("browser_wait_for", "text_gone", text, "timeout_s", 0);
  }
}
