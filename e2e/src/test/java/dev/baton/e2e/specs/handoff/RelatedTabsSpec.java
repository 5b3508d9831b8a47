package dev.baton.e2e.specs.handoff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.AgentPage;
import dev.baton.e2e.harness.Person;
import dev.baton.e2e.harness.Spec;
import dev.baton.e2e.harness.Wait;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Handoffs among several tabs: an opener and what it opened, or a tab of the person's own. */
class RelatedTabsSpec extends Spec {
  private AgentPage opener;

  @BeforeEach
  void openAPageThatOpensOthers() {
    site.page(
        "/child", "<label>Town <input></label><button onclick=\"window.close()\">Finish</button>");
    opener =
        agent.open(
            site.page(
                "/opener",
                "<button onclick=\"window.open('/child')\">Pop-up</button><a href=\"/child\" target=\"_blank\">Tab</a>"));
  }

  @Test
  void cancellingLeavesTheOpenedPagesPopUpWithThePerson() {
    openChild("text=Pop-up");
    var handoff = agent.handOff(site.host(), "page_id", opener.id());
    person.follow(handoff);

    handoff.cancel();

    assertThat(agent.call("browser_pages").field("pages")).isEmpty();
    assertThat(chromium.tabsAt(site.url("/child"))).hasSize(1);
  }

  @Test
  void aHandedOverPopUpThatClosesItselfLeavesThePersonInItsOpener() {
    var handoff = agent.handOff(site.host(), "page_id", openChild("text=Pop-up").id());
    person.follow(handoff);
    var popUp = person.tabAt(site.url("/child"));
    person.banner(popUp).button("Done");

    popUp.waitForClose(() -> Person.press(Person.button(popUp, "Finish")));
    var tab = person.tabAt(site.url("/opener"));
    Wait.until("the opener to be in front", () -> chromium.frontUrl().equals(tab.url()));
    person.banner(tab).press("Done");

    assertThat(handoff.outcome().string("page_id")).isEqualTo(opener.id());
  }

  @Test
  void closingAHandedOverTabDeclinesThoughItHasAnOpener() {
    var handoff = agent.handOff(site.host(), "page_id", openChild("text=Tab").id());
    person.follow(handoff);

    person.tabAt(site.url("/child")).close();

    assertThat(handoff.outcome().string("state")).isEqualTo("declined");
    assertThat(opener.call("browser_snapshot").snapshot()).contains("Pop-up");
  }

  @Test
  void namingAPageLaterHandsItOverWithoutNavigating() {
    agent.handOff(site.host(), "url", site.page("/login", "<h1>Sign in</h1>"));

    var tab = person.follow(agent.handOff(site.host(), "page_id", opener.id()));

    assertThat(tab.url()).isEqualTo(site.url("/opener"));
  }

  @Test
  void theTabThatThePersonFollowedTheLinkFromNeverBecomesThePage() {
    var handoff = agent.handOff(site.host(), "url", site.url("/child"));
    var chatUrl =
        sites.fresh("example.org").page("/", "<a href=\"%s\">Help</a>".formatted(handoff.link()));

    person.visit(chatUrl).getByText("Help").click();

    assertThat(person.heldTab().url()).isEqualTo(site.url("/child"));
    Wait.until("the chat to be back", () -> chromium.tabsAt(chatUrl).size() == 1);
  }

  @Test
  void whatThePersonTypesIsStillHiddenAfterAnotherHoldOfTheIdentityEnded() {
    var first = agent.handOff(site.host(), "page_id", opener.id());
    var takenOver = person.follow(first);
    person.banner(takenOver).press("Done");
    first.outcome();
    var page = agent.open(site.url("/child"));
    person.banner(takenOver).press("Take over");
    person.banner(takenOver).button("Done");
    var second = agent.handOff(site.host(), "page_id", page.id());

    person.banner(takenOver).press("Done");
    person.banner(takenOver).button("Take over");
    var tab = person.follow(second);
    tab.getByLabel("Town").pressSequentially("Ravenglass");
    person.banner(tab).press("Done");

    assertThat(second.outcome().snapshot()).contains("Town").doesNotContain("Ravenglass");
  }

  private AgentPage openChild(String locator) {
    return agent.page(opener.click(locator).field("opened_pages").get(0).get("page_id").asText());
  }
}
