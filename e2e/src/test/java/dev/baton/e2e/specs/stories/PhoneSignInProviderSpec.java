package dev.baton.e2e.specs.stories;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.apps.Application;
import dev.baton.e2e.apps.Keycloak;
import dev.baton.e2e.harness.AgentPage;
import dev.baton.e2e.harness.Handoff;
import dev.baton.e2e.harness.OwnEnvironment;
import dev.baton.e2e.harness.Spec;
import dev.baton.e2e.harness.Wait;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The phone's view follows a sign-in to a real Keycloak and back. */
@Tag(Application.TAG)
@OwnEnvironment(phone = true)
class PhoneSignInProviderSpec extends Spec {
  private final Keycloak keycloak = Keycloak.shared();
  private AgentPage page;

  @BeforeEach
  void openTheShop() {
    person.context().clearCookies();
    person.disconnect();
    KeycloakShop.serveOn(site);
    page = agent.open(site.url("/"));
  }

  @ParameterizedTest
  @ValueSource(ints = {KeycloakShop.REDIRECT_COLOUR, KeycloakShop.POP_UP_COLOUR})
  void thePersonSignsInByRedirectAndByPopUp(int colour) {
    var handoff = agent.handOff(site.host(), "page_id", page.id());
    phone.open(handoff);

    phone.tap(colour);

    signInAndFinish(handoff);
  }

  @Test
  void thePersonSignsInThroughAPopUpThatTheAgentOpened() {
    var popUpId =
        page.click(page.ref("button \"Use a pop-up\"")).each("opened_pages", "page_id").get(0);
    var handoff = agent.handOff(site.host(), "page_id", popUpId);

    phone.open(handoff);

    signInAndFinish(handoff);
  }

  private void signInAndFinish(Handoff handoff) {
    var origin = phone.tab().locator(".address");
    assertThat(origin).hasText(keycloak.url(""));
    phone.type("Username or email", Keycloak.USER);
    phone.checkAccessibility("keycloak");
    // Not a tap, since the field may still be moving after the check's changes of size.
    phone.field("Password").pressSequentially(Keycloak.PASSWORD + "\n");
    Wait.until("the signed-in shop", () -> site.requests("/").size() == 2);
    assertThat(origin).hasText(site.origin());
    assertThat(phone.field("Window")).hasCount(0);
    assertThat(phone.tab().locator(".loading")).hasCount(0);
    assertThat(chromium.frontUrl()).isEqualTo("about:blank");
    phone.press("Done");

    var outcome = handoff.outcome();
    assertThat(outcome.snapshot()).contains("Orders of customer");
    agent.page(outcome).click(outcome.ref("button \"Order again\""));
    assertThat(site.recorded("ordered")).hasSize(1);
    assertThat(agent.transcript()).doesNotContain("Sign in to", "/realms/", Keycloak.PASSWORD);
  }
}
