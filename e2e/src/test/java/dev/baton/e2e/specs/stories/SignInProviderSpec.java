package dev.baton.e2e.specs.stories;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import dev.baton.e2e.apps.Application;
import dev.baton.e2e.apps.Keycloak;
import dev.baton.e2e.harness.Handoff;
import dev.baton.e2e.harness.Person;
import dev.baton.e2e.harness.RunsInParallel;
import dev.baton.e2e.harness.Spec;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A shop whose sign-in is a real Keycloak, on a host that the shop's identity does not cover. */
@Tag(Application.TAG)
@RunsInParallel
class SignInProviderSpec extends Spec {
  private final Keycloak keycloak = Keycloak.shared();

  @BeforeEach
  void serveTheShop() {
    person.context().clearCookies();
    KeycloakShop.serveOn(site);
  }

  @Test
  void thePersonSignsInAfterARedirect() {
    var page = agent.open(site.url("/"));

    var away = page.click(page.ref("link \"Sign in\""));
    assertThat(away.field("outside_identity").asBoolean()).isTrue();
    assertThat(away.string("url")).isEqualTo(keycloak.url(""));
    var handoff = agent.handOff(site.host(), "page_id", page.id());
    var tab = person.follow(handoff);
    signIn(tab);

    assertAgentContinuesSignedIn(handoff, tab);
  }

  @Test
  void thePersonSignsInThroughAPopUpThatTheyOpen() {
    var page = agent.open(site.url("/"));
    var handoff = agent.handOff(site.host(), "page_id", page.id());
    var tab = person.follow(handoff);

    var popUp = tab.waitForPopup(() -> Person.button(tab, "Use a pop-up").click());
    popUp.waitForClose(() -> signIn(popUp));

    assertAgentContinuesSignedIn(handoff, tab);
  }

  @Test
  void thePersonSignsInThroughAPopUpThatTheAgentOpened() {
    var page = agent.open(site.url("/"));
    var popUpId =
        page.click(page.ref("button \"Use a pop-up\"")).each("opened_pages", "page_id").get(0);
    var handoff = agent.handOff(site.host(), "page_id", popUpId);

    person.follow(handoff);
    var popUp = person.tabAt(keycloak.url("/"));
    popUp.waitForClose(() -> signIn(popUp));

    assertAgentContinuesSignedIn(handoff, person.tabAt(site.url("/")));
  }

  private void signIn(Page tab) {
    tab.fill("#username", Keycloak.USER);
    tab.fill("#password", Keycloak.PASSWORD);
    assertThat(tab.url()).startsWith(keycloak.url("/"));
    person.banner(tab).button("Done");
    Person.press(tab.locator("#kc-login"));
  }

  private void assertAgentContinuesSignedIn(Handoff handoff, Page tab) {
    tab.getByText("Orders of customer").waitFor();
    assertThat(handoff.state()).isEqualTo("opened");
    person.banner(tab).press("Done");

    var outcome = handoff.outcome();
    // The user name that the person typed is ordinary, so what the site displays of it can be read.
    assertThat(outcome.snapshot()).contains("Orders of customer");
    agent.page(outcome).click(outcome.ref("button \"Order again\""));
    assertThat(site.recorded("ordered")).hasSize(1);
    assertThat(agent.transcript())
        .doesNotContain("Sign in to", "/realms/", "session_state", Keycloak.PASSWORD);
  }
}
