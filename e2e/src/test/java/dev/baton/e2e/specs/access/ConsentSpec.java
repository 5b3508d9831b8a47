package dev.baton.e2e.specs.access;

import static dev.baton.e2e.harness.Wait.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.options.AriaRole;
import dev.baton.e2e.harness.Agent;
import dev.baton.e2e.harness.Chromium;
import dev.baton.e2e.harness.MainStory;
import dev.baton.e2e.harness.OwnEnvironment;
import dev.baton.e2e.harness.OwnEnvironment.Pairing;
import dev.baton.e2e.harness.Person;
import dev.baton.e2e.harness.Reply;
import dev.baton.e2e.harness.Spec;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Asking the person for a site: each answer, how long it lasts, and what it covers. */
@OwnEnvironment(pairing = Pairing.EACH_SITE)
class ConsentSpec extends Spec {
  private String url;

  @BeforeEach
  void serveAPage() {
    url = site.page("/", "<h1>Inbox</h1>");
  }

  private Reply tryToOpen(Agent by) {
    return by.attempt("browser_open", "url", url);
  }

  @Test
  @MainStory
  void theFirstUseAsksThePersonAndSendsTheSiteNoRequest() {
    var pending = tryToOpen(agent);

    assertThat(pending.errorCode()).isEqualTo("consent_pending");
    var link = pending.field("error").path("link").asText();
    assertThat(pending.text()).contains(link);
    assertThat(site.requests("/")).isEmpty();
    assertThat(chromium.tabs()).hasSize(1);
    eventually(
        () ->
            assertThat(chromium.inWorker("chrome.action.getBadgeText({})").asText())
                .isEqualTo("1"));
    eventually(() -> assertThat(chromium.inWorker("chrome.notifications.getAll()")).hasSize(1));

    person.openLink(link);
    var consent = person.tabAt(Chromium.EXTENSION + "/consent.html");
    Person.button(consent, "Deny").waitFor();
    assertThat(consent.locator("body").innerText()).contains(agent.name(), site.host());
  }

  @Test
  @MainStory
  void theSameCallAgainWaitsForTheAnswerAndTheSiteGetsAnIdentity() {
    var pending = tryToOpen(agent);
    var again = agent.begin("browser_open", "url", url);

    person.answerConsent(pending, "Allow once");

    assertThat(again.join().snapshot()).contains("Inbox");
    assertThat(agent.call("browser_identities").each("identities", "name"))
        .containsOnlyOnce(site.host());
  }

  @Test
  void allowOnceLastsUntilTheAgentsPagesThereClose() {
    person.answerConsent(tryToOpen(agent), "Allow once");
    var first = agent.open(url);
    var second = agent.open(url);

    first.call("browser_close");
    assertThat(second.snapshot()).contains("Inbox");
    second.call("browser_close");

    assertThat(tryToOpen(agent).errorCode()).isEqualTo("consent_pending");
  }

  @Test
  void alwaysAllowSurvivesABrowserRestartAndAppliesToOneAgent() {
    person.answerConsent(tryToOpen(agent), "Always allow");
    agent.open(url).call("browser_close");

    person.disconnect();
    chromium.quit();
    awaitOffline();
    chromium.start();
    awaitOnline();

    assertThat(tryToOpen(agent).snapshot()).contains("Inbox");
    assertThat(tryToOpen(newAgent()).errorCode()).isEqualTo("consent_pending");
  }

  @Test
  void aNewAgentOfTheSameNameInheritsNothing() {
    person.answerConsent(tryToOpen(agent), "Always allow");
    var page = agent.open(url);

    relay.cli("agent", "revoke", agent.name());
    var token = relay.cli("agent", "add", agent.name()).required("token").asText();

    try (var sameName = new Agent(agent.name(), token, relay.url())) {
      assertThat(tryToOpen(sameName).errorCode()).isEqualTo("consent_pending");
      assertThat(sameName.page(page.id()).attempt("browser_snapshot").errorCode())
          .isEqualTo("page_not_found");
    }
  }

  @Test
  void denyRefusesWithoutAskingAgain() {
    person.answerConsent(tryToOpen(agent), "Deny");

    assertThat(tryToOpen(agent).errorCode()).isEqualTo("consent_denied");
    assertThat(site.requests("/")).isEmpty();
  }

  @Test
  void eachOriginOfAnIdentityNeedsItsOwnGrant() {
    var secondOrigin = sites.fresh("example.net");
    relay.cli("identity", "add", site.host(), site.origin(), "--also", secondOrigin.origin());
    person.answerConsent(tryToOpen(agent), "Allow once");
    var page = agent.open(url);
    var secondUrl = secondOrigin.page("/", "<h1>Files</h1>");

    var pending = page.attempt("browser_navigate", "url", secondUrl);
    assertThat(pending.errorCode()).isEqualTo("consent_pending");
    assertThat(secondOrigin.requests("/")).isEmpty();

    person.answerConsent(pending, "Allow once");
    assertThat(page.navigate(secondUrl).snapshot()).contains("Files");
  }

  @Test
  void aFrameOfAnUngrantedSiteIsOpaqueUntilItIsAllowed() {
    var payments = sites.fresh("example.net");
    var frame =
        payments.page("/", "<h1>Saved cards</h1><button onclick=\"record('paid')\">Pay</button>");
    site.page(
        "/",
        "<h1>Basket</h1><iframe src=\"%s\" style=\"position: fixed; inset: 0\"></iframe>"
            .formatted(frame));
    person.answerConsent(tryToOpen(agent), "Allow once");
    var page = agent.open(url);

    page.call("browser_read");
    assertThat(page.attempt("browser_click", "ref", "text=Pay").isError()).isTrue();
    var pending = page.attempt("browser_click", "x", 25, "y", 92);
    assertThat(pending.errorCode()).isEqualTo("consent_pending");
    assertThat(agent.transcript()).doesNotContain("Saved cards");
    assertThat(payments.recorded("paid")).isEmpty();

    person.answerConsent(pending, "Allow once");
    assertThat(page.snapshot()).contains("Saved cards");
  }

  @Test
  void aHandoffNeedsNoGrantAndGivesNone() {
    var handoff = agent.handOff(addIdentity(site), "url", url);

    person.complete(handoff);

    var outcome = handoff.outcome();
    assertThat(outcome.string("state")).isEqualTo("done");
    assertThat(chromium.inWorker("chrome.notifications.getAll()")).isEmpty();
    assertThat(agent.page(outcome).attempt("browser_snapshot").errorCode())
        .isEqualTo("consent_pending");
    assertThat(agent.transcript()).doesNotContain("Inbox");
  }

  @Test
  void aSharedTabGoesToTheChosenAgentAndIsReleasedRatherThanClosed() {
    var chosen = newAgent();
    person.visit(url);
    var popup = person.popup();

    popup.getByRole(AriaRole.COMBOBOX).selectOption(chosen.name());
    Person.button(popup, "Share this tab").click();

    eventually(
        () -> assertThat(chosen.call("browser_pages").each("pages", "url")).containsExactly(url));
    assertThat(agent.call("browser_pages").field("pages")).isEmpty();
    var page = chosen.page(chosen.call("browser_pages").each("pages", "page_id").get(0));
    assertThat(page.snapshot()).contains("Inbox");

    page.call("browser_close");
    assertThat(page.attempt("browser_snapshot").errorCode()).isIn("page_closed", "page_not_found");
    assertThat(chromium.tabsAt(url)).hasSize(1);
    assertThat(site.requests("/")).hasSize(1);
  }

  @Test
  void revokingAGrantStopsARunningCall() {
    person.answerConsent(tryToOpen(agent), "Always allow");
    var page = agent.open(url);
    var watch = page.begin("browser_wait_for", "text", "Never", "timeout_s", 40);

    person.pressInPopup("Revoke");

    assertThat(watch.join().errorCode()).isEqualTo("consent_denied");
    assertThat(page.attempt("browser_snapshot").errorCode()).isEqualTo("consent_pending");
  }
}
