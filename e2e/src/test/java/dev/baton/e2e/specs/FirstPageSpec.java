package dev.baton.e2e.specs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.MainStory;
import dev.baton.e2e.harness.Spec;
import org.junit.jupiter.api.Test;

/** The shortest end-to-end specs, and a good place to start reading. */
@MainStory
class FirstPageSpec extends Spec {
  private static final String FORM =
      """
      <title>Greeting</title>
      <label>Name <input id="who"></label>
      <button onclick="record('saved', who.value); this.after('Hello, ' + who.value)">Save</button>
      """;

  @Test
  void theAgentFillsAFormAndSeesWhatChanged() {
    var page = agent.open(site.page("/", FORM));

    page.fill(page.ref("textbox \"Name\""), "Zoë");
    var reply = page.click(page.ref("button \"Save\""));

    assertThat(site.recorded("saved")).containsExactly("Zoë");
    assertThat(reply.snapshot()).contains("Hello, Zoë");
  }

  @Test
  void thePersonTakesThePageAndGivesItBack() {
    var page = agent.open(site.page("/", FORM));
    var handoff = agent.handOff(site.host(), "page_id", page.id(), "reason", "Please save.");

    var tab = person.follow(handoff);
    assertThat(page.attempt("browser_snapshot").errorCode()).isEqualTo("person_has_page");
    tab.getByText("Save").click();
    person.banner(tab).press("Done");

    assertThat(handoff.outcome().snapshot()).contains("Hello,");
  }
}
