package dev.baton.e2e.specs.handoff;

import static dev.baton.e2e.harness.Wait.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import dev.baton.e2e.harness.AgentPage;
import dev.baton.e2e.harness.Handoff;
import dev.baton.e2e.harness.Http;
import dev.baton.e2e.harness.Person;
import dev.baton.e2e.harness.Spec;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** One agent hands off two pages of one site, both opened from the same list page. */
class TwoPagesSpec extends Spec {
  private Handoff first;
  private Handoff second;

  @BeforeEach
  void handOverBoth() {
    var list =
        agent.open(
            site.page(
                "/",
                "<a href=/order/1 target=_blank>Order 1</a> <a href=/order/2 target=_blank>Order 2</a>"));
    first = handOver(list, 1);
    second = handOver(list, 2);
  }

  private Handoff handOver(AgentPage list, int order) {
    site.page("/order/" + order, "<h1>Order " + order + "</h1>");
    var page = list.click("text=Order " + order).each("opened_pages", "page_id").get(0);
    agent.page(page).call("browser_wait_for", "text", "Order " + order);
    return agent.handOff(site.host(), "page_id", page, "reason", "Approve order " + order);
  }

  private Page openHandoff(Handoff handoff, String path) {
    person.openLink(handoff.link());
    handoff.awaitState("opened");
    return person.tabAt(site.url(path));
  }

  @Test
  void decliningOneHandoffKeepsTheOthersPageEvenIfThatWasInFront() {
    var passed = person.tabAt(site.url("/order/1"));
    passed.bringToFront();
    person.banner(passed).button("Done");

    person.banner(openHandoff(second, "/order/2")).decline("Not this one.");

    assertThat(second.outcome().string("state")).isEqualTo("declined");
    assertThat(first.poll().string("page_id")).isEqualTo(first.page().id());
  }

  @Test
  void aUrlSelectsThePageThatIsAlreadyAtIt() {
    second.cancel();

    var again = agent.handOff(site.host(), "url", site.url("/order/2"));

    assertThat(again.id()).isNotEqualTo(first.id());
    assertThat(again.page().id()).isEqualTo(second.page().id());
    assertThat(agent.handOff(site.host(), "url", site.url("/order/1")).id()).isEqualTo(first.id());
    assertThat(site.requests("/order/1")).hasSize(1);
    assertThat(site.requests("/order/2")).hasSize(1);
  }

  @Test
  void aQueuedHandoffInFrontIsHeldAsSoonAsTheOtherEnds() {
    var opened = openHandoff(second, "/order/2");
    var other = person.tabAt(site.url("/order/1"));
    other.bringToFront();
    person.banner(other).button("Open");

    opened.close();

    person.banner(other).button("Done");
    assertThat(first.page().attempt("browser_snapshot").errorCode()).isEqualTo("person_has_page");
  }

  @Test
  void aNewReasonReachesTheBannerOfAnOpenedHandoff() {
    var banner = person.banner(openHandoff(second, "/order/2"));

    agent.handOff(site.host(), "page_id", second.page().id(), "reason", "Do not approve it");

    banner.frame().getByText("Do not approve it").waitFor();
  }

  @Test
  void doneEndsOnlyItsOwnHandoffAndTheOtherStaysQueued() {
    assertThat(second.link()).isNotEqualTo(first.link());
    var banner = person.banner(openHandoff(second, "/order/2"));

    assertThat(first.poll().text()).contains("state: waiting", "waits its turn");
    assertThat(Http.get(first.link()).body()).contains("waits its turn");
    var other = person.tabAt(site.url("/order/1"));
    other.bringToFront();
    person.banner(other).press("Open");
    eventually(() -> assertThat(chromium.frontUrl()).isEqualTo(site.url("/order/2")));
    banner.press("Done");

    assertThat(second.outcome().snapshot()).contains("Order 2");
    assertThat(first.state()).isEqualTo("waiting");
    banner.press("Open");
    person.banner(other).press("Done");
    assertThat(first.outcome().snapshot()).contains("Order 1");
  }

  @Test
  void theWaitingOneCanBeDeclinedWhileTheOtherIsOpened() {
    openHandoff(second, "/order/2");
    var request = person.popup().locator(".request:has-text('Approve order 1')");

    request.getByLabel("Note").fill("Too expensive.");
    Person.press(request.getByText("I can't"));

    assertThat(first.outcome().text()).contains("state: declined", "note: Too expensive.");
    assertThat(second.state()).isEqualTo("opened");
  }

  @Test
  void aHandoffThatLostItsPageReportsItAndUsesNoOtherPage() {
    agent.open(site.page("/order/3", "<h1>Order 3</h1>"));
    chromium.inWorker(
        """
        chrome.tabs.query({ url: '*://*/order/2' })
          .then(([tab]) => chrome.windows.create({ tabId: tab.id }))
          .then((window) => chrome.windows.remove(window.id))""");
    eventually(() -> assertThat(second.poll().has("page_lost")).isTrue());

    assertThat(agent.handOff(site.host()).id()).isEqualTo(second.id());
    assertThat(Http.get(second.link()).body()).contains("filled in is gone");
    var tab = openHandoff(second, "/order/2");

    person.banner(tab).frame().getByText("filled in is gone").waitFor();
  }
}
