package dev.baton.e2e.specs.handoff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.AgentPage;
import dev.baton.e2e.harness.Handoff;
import dev.baton.e2e.harness.Http;
import dev.baton.e2e.harness.MainStory;
import dev.baton.e2e.harness.Person;
import dev.baton.e2e.harness.Spec;
import dev.baton.e2e.harness.Wait;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The ends of a handoff other than Done in the banner. */
class EndingSpec extends Spec {
  private AgentPage other;
  private AgentPage page;
  private Handoff handoff;

  @BeforeEach
  void handOverOneOfTwoPages() {
    other = agent.open(site.page("/other", "<h1>Other</h1>"));
    page =
        agent.open(site.page("/held", "<button onclick=\"window.open('/pop-up')\">Open</button>"));
    handoff = agent.handOff(site.host(), "page_id", page.id());
  }

  @Test
  @MainStory
  void iCantDeclinesWithTheNote() {
    person.banner(person.follow(handoff)).decline("My phone is at home.");

    var outcome = handoff.outcome();
    assertThat(outcome.string("state")).isEqualTo("declined");
    assertThat(outcome.string("note")).isEqualTo("My phone is at home.");
    assertTabIsReleased();
  }

  @Test
  void cancellingAnOpenedHandoffLeavesTheTabWithThePerson() {
    var banner = person.banner(person.follow(handoff));

    assertThat(handoff.cancel().string("state")).isEqualTo("cancelled");

    assertTabIsReleased();
    banner.frame().getByText("The request was withdrawn. This tab is yours.").waitFor();
    // Enter would remove the frame before its key-up, which Chrome then never acknowledges.
    banner.button("OK").press("Space");
    Wait.until("the banner to go", () -> banner.tab().locator("baton-banner").count() == 0);
  }

  @Test
  void aNoteSurvivesEnterFoldingAndAReloadAndIsSentWithDone() {
    var tab = person.follow(handoff);
    var banner = person.banner(tab);
    banner.frame().getByLabel("Note").fill("I chose the blue one.");
    banner.frame().getByLabel("Note").press("Enter");
    banner.frame().getByText("Your note is sent when").waitFor();

    banner.press("Fold");
    banner.button("Unfold");
    tab.reload();
    banner.press("Unfold");
    banner.press("Done");

    assertThat(handoff.outcome().text()).contains("state: done", "note: I chose the blue one.");
  }

  @Test
  void aWaitingRequestCanBeDeclinedInThePopupAndItsAgentKeepsThePage() {
    person.pressInPopup("I can't");

    assertThat(handoff.outcome().string("state")).isEqualTo("declined");
    assertThat(page.snapshot()).contains("Open");
  }

  @Test
  void takingBackAWaitingPageDeclines() {
    Person.press(person.popup().locator("li:has-text('/held')").getByText("Take back"));

    assertThat(handoff.outcome().string("state")).isEqualTo("declined");
    assertThat(Http.get(handoff.link()).body()).contains("You declined");
    assertTabIsReleased();
  }

  @Test
  void cancellingBeforeThePersonComesLeavesTheAgentItsPage() {
    assertThat(handoff.cancel().string("state")).isEqualTo("cancelled");

    assertThat(page.snapshot()).contains("Open");
  }

  @Test
  void cancellingAfterDoneChangesNothing() {
    person.complete(handoff);
    handoff.awaitState("done");

    assertThat(handoff.cancel().string("state")).isEqualTo("done");
  }

  @Test
  void closingTheTabDeclines() {
    person.follow(handoff).close();

    assertThat(handoff.outcome().string("state")).isEqualTo("declined");
    assertThat(other.snapshot()).contains("Other");
  }

  @Test
  void aPopUpThatClosesItselfDoesNotDecline() {
    site.page("/pop-up", "<button onclick=\"window.close()\">Finish</button>");
    var tab = person.follow(handoff);
    var popUp = tab.waitForPopup(() -> Person.button(tab, "Open").click());

    popUp.waitForClose(() -> Person.press(Person.button(popUp, "Finish")));
    person.banner(tab).press("Done");

    assertThat(handoff.outcome().string("state")).isEqualTo("done");
  }

  @Test
  void losingTheWindowReturnsToWaitingWithTheSameLink() {
    person.follow(handoff);
    handoff.awaitState("opened");

    chromium.inWorker(
        """
        chrome.tabs.query({ url: '*://*/held' })
          .then(([tab]) => chrome.windows.create({ tabId: tab.id }))
          .then((window) => chrome.windows.remove(window.id))""");

    handoff.awaitState("waiting");
    assertThat(handoff.poll().field("page_lost").asBoolean()).isTrue();
    assertThat(person.complete(handoff).url()).isEqualTo(site.url("/held"));
    handoff.awaitState("done");
  }

  @Test
  void thePopupOffersDoneToo() {
    person.follow(handoff);

    person.pressInPopup("Done");

    assertThat(handoff.outcome().string("state")).isEqualTo("done");
  }

  @Test
  void thePopupOffersICantToo() {
    person.follow(handoff);

    var popup = person.popup();
    Person.button(popup, "I can't").click();

    assertThat(handoff.outcome().string("state")).isEqualTo("declined");
  }

  @Test
  void revokingTheAgentCancelsAndLeavesTheOpenedTab() {
    var banner = person.banner(person.follow(handoff));

    relay.cli("agent", "revoke", agent.name());

    Wait.until("the banner to go", () -> !banner.offers("Done"));
    assertThat(chromium.tabsAt(site.url("/held"))).hasSize(1);
    // The browser acts on its new roster, which it gets before the relay stores the ending.
    Wait.eventually(
        () -> assertThat(Http.get(handoff.link()).body()).containsPattern("(?i)cancelled|withdr"));
  }

  private void assertTabIsReleased() {
    assertThat(page.attempt("browser_snapshot").errorCode()).isIn("page_closed", "page_not_found");
    assertThat(agent.call("browser_pages").each("pages", "page_id")).containsExactly(other.id());
    assertThat(other.snapshot()).contains("Other");
    assertThat(chromium.tabsAt(site.url("/held"))).hasSize(1);
  }
}
