package dev.baton.e2e.specs.access;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.Agent;
import dev.baton.e2e.harness.AgentPage;
import dev.baton.e2e.harness.MainStory;
import dev.baton.e2e.harness.OwnEnvironment;
import dev.baton.e2e.harness.OwnEnvironment.Pairing;
import dev.baton.e2e.harness.Reply;
import dev.baton.e2e.harness.Response;
import dev.baton.e2e.harness.Spec;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * Tries every page tool in the tool list against each access check, so that a new tool cannot skip
 * one.
 */
@OwnEnvironment(pairing = Pairing.EACH_SITE, phone = true)
class EveryPageToolSpec extends Spec {
  private AgentPage page;

  @BeforeEach
  void openAGrantedPage() {
    var url = site.page("/", PageTools.PAGE);
    person.answerConsent(agent.attempt("browser_open", "url", url), "Always allow");
    page = agent.open(url);
  }

  @Test
  @MainStory
  void everyToolWorksOnAGrantedPage() {
    var replies =
        PageTools.callEach(agent, page.id(), site, "browser_handle_dialog", "browser_close");

    replies.values().forEach(Reply::succeeded);
    assertThat(site.recorded("touched")).contains("pointerdown", "keydown", "input");
  }

  @Test
  @MainStory
  void everyToolFailsWhileThePersonHoldsThePage() {
    person.follow(agent.handOff(site.host(), "page_id", page.id()));

    assertEveryToolFails(agent, "person_has_page");
  }

  @Test
  void everyToolFailsWhileThePersonHoldsThePageFromAPhone() {
    phone.open(agent.handOff(site.host(), "page_id", page.id()));

    assertEveryToolFails(agent, "person_has_page");
  }

  @Test
  void aPhoneAnswersARequestForASiteAndPausesTheAgents() {
    var allowed = sites.fresh("example.net").page("/", "<h1>Allowed</h1>");
    var alwaysAllowed = sites.fresh("example.net").page("/", "<h1>Always</h1>");
    var denied = sites.fresh("example.org").page("/", "<h1>Denied</h1>");

    continueAtRequestFor(allowed);
    phone.button("Always allow").waitFor();
    phone.checkAccessibility("consent");
    phone.press("Pause agents");
    phone.button("Resume agents").waitFor();
    assertEveryToolFails(agent, "paused");
    phone.press("Resume agents");
    phone.press("Allow once");
    phone.awaitText("Allowed once");
    assertThat(agent.open(allowed).snapshot()).contains("Allowed");

    continueAtRequestFor(alwaysAllowed);
    phone.press("Always allow");
    phone.awaitText("until you revoke that");
    assertThat(agent.open(alwaysAllowed).snapshot()).contains("Always");

    continueAtRequestFor(denied);
    phone.press("Deny");
    phone.awaitText("may not use");
    assertThat(agent.attempt("browser_open", "url", denied).errorCode())
        .isEqualTo("consent_denied");
  }

  private void continueAtRequestFor(String url) {
    phone.continueAt(
        agent.attempt("browser_open", "url", url).field("error").required("link").asText());
  }

  @Test
  @MainStory
  void everyToolFailsOnADeniedSite() {
    person.pressInPopup("Revoke");
    person.answerConsent(page.attempt("browser_snapshot"), "Deny");

    assertEveryToolFails(agent, "consent_denied", "browser_close");
  }

  @Test
  void everyToolFailsWhileAgentsArePaused() {
    person.pressInPopup("Pause agents");
    try {
      assertEveryToolFails(agent, "paused");
      assertThat(agent.attempt("browser_open", "url", site.url("/")).errorCode())
          .isEqualTo("paused");
    } finally {
      person.pressInPopup("Resume agents");
    }

    assertThat(page.snapshot()).contains(PageTools.PRIVATE_TEXT);
  }

  @Test
  void refusesAnotherAgent() {
    assertEveryToolFails(newAgent(), "page_not_found");
  }

  @Test
  void refusesTheRoleView() {
    relay.cli("agent", "role", agent.name(), "view", "--workspace", "default");

    assertEveryToolFails(agent, "forbidden");
  }

  @Test
  void refusesADisabledIdentity() {
    relay.cli("identity", "disable", site.host());

    assertEveryToolFails(agent, "identity_inactive", "browser_close");
  }

  @Test
  void refusesAPageThatLeftItsIdentity() {
    var provider = sites.fresh("example.net");
    var away = provider.page("/", PageTools.PAGE);
    page.navigate(site.route("/leave", request -> Response.redirect(away)));

    assertEveryToolFails(agent, "outside_identity", "browser_navigate", "browser_close");
    assertThat(provider.recorded("touched")).isEmpty();
  }

  private void assertEveryToolFails(Agent caller, String code, String... leftOut) {
    var replies = PageTools.callEach(caller, page.id(), site, leftOut);

    replies.forEach(
        (tool, reply) -> {
          assertThat(reply.errorCode()).as(tool).isEqualTo(code);
          assertThat(reply.toString()).doesNotContain(PageTools.PRIVATE_TEXT);
        });
    assertThat(site.recorded("touched")).isEmpty();
    assertThat(site.requests("/")).hasSize(1);
    assertThat(chromium.tabsAt("http://site")).hasSize(1);
  }
}
