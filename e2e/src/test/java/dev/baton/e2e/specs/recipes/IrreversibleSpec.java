package dev.baton.e2e.specs.recipes;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.WaitForSelectorState;
import dev.baton.e2e.harness.Handoff;
import dev.baton.e2e.harness.OwnEnvironment;
import dev.baton.e2e.harness.Person;
import dev.baton.e2e.harness.Response;
import java.util.Map;
import org.junit.jupiter.api.Test;

/**
 * A recipe's irreversible step is handed to the person, unless they allowed it to run unattended.
 */
class IrreversibleSpec extends ShopSpec {
  private static final Map<String, String> INPUTS = Map.of("subject", "Mirabelle");
  private static final String TICK_BOX = "let this recipe run unattended";

  @Test
  @OwnEnvironment
  void thePersonMakesTheClickAndNoStepIsRepeatedAcrossARestart() {
    var envelope = recipes.pick(learnNote());
    var stopped = recipes.run(envelope, INPUTS);
    var tab = takeOver(stopped);
    assertThat(shop.notes()).hasSize(1);
    relay.kill();
    tab.locator("#send").click();
    person.banner(tab).press("Done");
    relay.start();
    awaitOnline();

    assertThat(recipes.attempt(envelope, Map.of("subject", "Other")).errorCode())
        .isEqualTo("invalid_argument");
    assertCompleted(recipes.run(envelope, INPUTS));
    assertCompleted(recipes.run(envelope, INPUTS));
    assertThat(shop.notes()).containsExactly("subject=Broken+greengage", "subject=Mirabelle");
    assertThat(site.requests("/contact")).hasSize(2);
    assertThat(relay.filesContaining("Mirabelle")).isEmpty();
  }

  @Test
  @OwnEnvironment(phone = true)
  void thePersonMakesTheClickFromAPhone() {
    // On a phone's screen, the button is far below the top of the page.
    shop.noteForm =
        shop.noteForm.replace(
            "<button", "<p style='height: 250vh'></p><button style='background: #f0f'");
    var id = learnNote();
    var envelope = recipes.pick(id);
    var handoff = new Handoff(agent, recipes.run(envelope, INPUTS));

    phone.open(handoff);
    phone.awaitText("yourself, since it might be irreversible");
    phone.checkAccessibility("step");
    phone.tap(0xff00ff);
    phone.awaitText("You have taken the step");
    phone.field("Let this recipe run unattended").check();
    phone.press("Done");

    assertThat(handoff.outcome().string("state")).isEqualTo("done");
    assertCompleted(recipes.run(envelope, INPUTS));
    assertThat(shop.notes()).containsExactly("subject=Broken+greengage", "subject=Mirabelle");
    assertThat(person.popup().getByText("Recipes that run unattended").textContent()).isNotEmpty();

    var browserId = relay.cli("browser", "list").findValue("id").asText();
    phone.continueAt("http://localhost:" + relay.port() + "/device#" + browserId);
    var entry = phone.tab().locator("li:has-text('runs unattended on " + site.host() + "') button");
    entry.waitFor();
    phone.checkAccessibility("permissions");
    entry.click();
    entry.waitFor(new Locator.WaitForOptions().setState(WaitForSelectorState.DETACHED));
    assertThat(recipes.run(recipes.pick(id), INPUTS).string("state")).isEqualTo("handed_off");
  }

  @Test
  @OwnEnvironment(phone = true)
  void aBoxThatIsClearedWhileThePhoneIsDisconnectedGrantsNothing() {
    shop.noteForm = shop.noteForm.replace("<button", "<button style='background: #f0f'");
    var id = learnNote();
    var handoff = new Handoff(agent, recipes.run(recipes.pick(id), INPUTS));
    phone.open(handoff);
    phone.field("Let this recipe run unattended").check();
    phone.tap(0xff00ff);
    phone.awaitText("You have taken the step");

    relay.kill();
    phone.awaitText("Reconnecting");
    phone.field("Let this recipe run unattended").uncheck();
    phone.press("Done");
    relay.start();
    awaitOnline();

    assertThat(handoff.outcome().string("state")).isEqualTo("done");
    var next = recipes.run(recipes.pick(id), Map.of("subject", "Victoria"));
    assertThat(shop.notes()).containsExactly("subject=Broken+greengage", "subject=Mirabelle");
    assertThat(new Handoff(agent, next).state()).isEqualTo("waiting");
  }

  @Test
  void doneAloneDoesNotProveTheClick() {
    var envelope = recipes.pick(learnNote());
    var stopped = recipes.run(envelope, INPUTS);
    handBack(takeOver(stopped), stopped);

    assertThat(recipes.attempt(envelope, INPUTS).errorCode()).isEqualTo("outcome_unknown");
    assertThat(shop.notes()).hasSize(1);
  }

  @Test
  void theHighlightAndTheInstructionAreRemovedWhenTheStepsHandoffEnds() {
    var envelope = recipes.pick(learnNote());
    var stopped = recipes.run(envelope, INPUTS);
    var tab = takeOver(stopped);
    tab.waitForFunction("document.getAnimations().length === 1");
    tab.waitForFunction(
        "getComputedStyle(document.getAnimations()[0].effect.target).outlineStyle === 'solid'");
    person.banner(tab).frame().getByText("yourself").waitFor();

    handBack(tab, stopped);
    person.banner(tab).press("Take over");
    person.banner(tab).button("Done");

    tab.waitForFunction("document.getAnimations().length === 0");
    assertThat(person.banner(tab).frame().getByText("yourself").count()).isZero();
  }

  @Test
  void eachOfTwoRunsHasItsOwnHandoff() {
    var id = learnNote();
    var first = recipes.run(recipes.pick(id), INPUTS);
    var envelope = recipes.pick(id);
    var second = recipes.run(envelope, Map.of("subject", "Victoria"));

    var tab = takeOver(second);
    send(tab);
    handBack(tab, second);

    assertCompleted(recipes.run(envelope, Map.of("subject", "Victoria")));
    assertThat(new Handoff(agent, first).state()).isEqualTo("waiting");
    assertThat(shop.notes()).endsWith("subject=Victoria").hasSize(2);
  }

  @Test
  void aTickLetsExactlyTheseStepsRunUnattendedUntilItIsRevoked() {
    var id = learnNote();
    var envelope = recipes.pick(id);
    var stopped = recipes.run(envelope, INPUTS);
    var tab = takeOver(stopped);
    person.banner(tab).tick(TICK_BOX);
    handBack(tab, stopped);
    assertCompleted(recipes.run(envelope, INPUTS));
    assertCompleted(recipes.run(recipes.pick(id), Map.of("subject", "Victoria")));
    assertThat(shop.notes()).endsWith("subject=Mirabelle", "subject=Victoria").hasSize(3);

    var otherAgent = new RecipeClient(newAgent(), site.origin());
    assertThat(otherAgent.run(otherAgent.pick(id), INPUTS).string("state")).isEqualTo("handed_off");

    var original = recipes.pick(id);
    var recorded = shop.noteForm;
    shop.noteForm = recorded.replace("id=subject", "id=topic");
    var repaired = recipes.run(recipes.pick(id), INPUTS);
    assertThat(repaired.string("state")).isEqualTo("handed_off");
    agent.call("browser_handoff_cancel", "handoff_id", repaired.string("handoff_id"));
    shop.noteForm = recorded;

    var popup = person.popup();
    var entry =
        popup.locator("li:has-text('send a note about'):has-text('" + site.host() + "') button");
    Person.press(entry);
    entry.waitFor(new Locator.WaitForOptions().setState(WaitForSelectorState.DETACHED));
    assertThat(recipes.run(original, INPUTS).string("state")).isEqualTo("handed_off");
    assertThat(shop.notes()).hasSize(3);
  }

  @Test
  void anIrreversibleStepIsNeverRepaired() {
    var id = learnNote();
    shop.noteForm = shop.noteForm.replace("id=send", "id=submit");

    var run = recipes.run(recipes.pick(id), INPUTS);

    assertThat(run.string("state")).isEqualTo("failed");
    assertThat(run.field("step").asInt()).isEqualTo(4);
    assertThat(run.string("reason")).contains("never repaired");
    assertThat(shop.notes()).hasSize(1);
  }

  @Test
  void aButtonThatHasBecomeIrreversibleIsLeftToThePerson() {
    var recorded = shop.noteForm.replace("Send note", "Next");
    shop.noteForm = recorded.replace("method=post action=/notes", "action=/sent");
    var id = learnNote();
    shop.noteForm = recorded;
    site.route("/sent", request -> Response.redirect("/"));

    var run = recipes.run(recipes.pick(id), INPUTS);

    assertThat(run.string("state")).isEqualTo("handed_off");
    assertThat(shop.notes()).isEmpty();
  }

  @Test
  void doneAloneDoesNotProveAStepThatThePersonRecorded() {
    var page = agent.open(site.url("/contact"));
    page.fill("#subject", "Broken greengage");
    var asked = agent.handOff(site.host(), "page_id", page.id(), "reason", "Press Send note");
    var tab = person.follow(asked);
    send(tab);
    handBack(tab, asked.reply());
    var id = recipes.save(page, "send a note about Broken greengage");
    page.call("browser_close");

    var untouched = recipes.pick(id);
    var stopped = recipes.run(untouched, INPUTS);
    handBack(takeOver(stopped), stopped);
    assertThat(recipes.attempt(untouched, INPUTS).errorCode()).isEqualTo("outcome_unknown");
    agent.page(stopped).call("browser_close");

    var sent = recipes.pick(id);
    stopped = recipes.run(sent, INPUTS);
    tab = takeOver(stopped);
    send(tab);
    handBack(tab, stopped);
    assertCompleted(recipes.run(sent, INPUTS));
  }

  @Test
  void aFormThatTheSiteRejectsFailsTheRun() {
    shop.noteForm =
        """
        <input id=subject aria-label=Subject>
        <button id=send onclick="subject.ariaInvalid = subject.value.length < 10">Send note</button>""";
    var envelope = recipes.pick(learnNote());
    var stopped = recipes.run(envelope, INPUTS);
    var tab = takeOver(stopped);
    tab.locator("#send").click();
    handBack(tab, stopped);

    var run = recipes.run(envelope, INPUTS);

    assertThat(run.string("state")).isEqualTo("failed");
    assertThat(run.string("reason")).contains("invalid");
  }

  private void send(Page tab) {
    tab.locator("#send").click();
    tab.waitForURL(site.url("/sent"));
  }
}
