package dev.baton.e2e.specs.access;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import dev.baton.e2e.harness.Chromium;
import dev.baton.e2e.harness.OwnEnvironment;
import dev.baton.e2e.harness.OwnEnvironment.Pairing;
import dev.baton.e2e.harness.Person;
import dev.baton.e2e.harness.Spec;
import dev.baton.e2e.harness.Wait;
import java.sql.DriverManager;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/**
 * Pairing a browser with a relay. Each test starts with an unpaired browser, and unpairs it
 * afterwards.
 */
@OwnEnvironment(pairing = Pairing.NOT_PAIRED)
class PairingSpec extends Spec {
  private static final String PAIRING_PAGE = Chromium.EXTENSION + "/pair.html";

  @AfterEach
  void revokeEveryBrowser() {
    browserNames().forEach(name -> relay.cli("browser", "revoke", name));
  }

  private List<String> browserNames() {
    return relay.cli("browser", "list").findValuesAsText("name");
  }

  @Test
  void thePageShowsTheRelayAndTheChoiceAndOnePressPairs() {
    person.openLink(relay.pairingLink("--name", "laptop"));
    var tab = person.tabAt(PAIRING_PAGE);

    tab.getByText("127.0.0.1:" + relay.port()).first().waitFor();
    assertThat(tab.getByLabel("Ask me for each site").isChecked()).isTrue();
    assertThat(tab.getByLabel("Allow all sites").isChecked()).isFalse();
    assertThat(tab.evaluate("document.documentElement.scrollHeight <= innerHeight"))
        .isEqualTo(true);
    assertThat(browserNames()).isEmpty();

    Person.button(tab, "Pair").click();

    awaitOnline();
    assertThat(browserNames()).containsExactly("laptop");
    person.popup().getByText("Connected").waitFor();
    assertThat(agent.attempt("browser_open", "url", site.url("/")).errorCode())
        .isEqualTo("consent_pending");
  }

  @Test
  void aLinkWorksOnceAndItsCodeIsNotStored() {
    var link = relay.pairingLink();
    person.pair(link, "Allow all sites");

    assertPairingFails(link, "already been used");

    assertThat(browserNames()).hasSize(1);
    assertThat(agent.open(site.page("/", "<h1>Still paired</h1>")).snapshot())
        .contains("Still paired");
    assertThat(relay.filesContaining(link.substring(link.lastIndexOf('/') + 1))).isEmpty();
  }

  @Test
  void aLinkExpiresAfterTenMinutes() throws Exception {
    var link = relay.pairingLink();
    try (var database =
            DriverManager.getConnection("jdbc:sqlite:" + relay.data().resolve("baton.db"));
        var tenMinutesPass =
            database.prepareStatement("UPDATE pairing SET expires_at = expires_at - 600000")) {
      tenMinutesPass.executeUpdate();
    }

    assertPairingFails(link, "expired");

    assertThat(browserNames()).isEmpty();
  }

  @Test
  void aPairingIsNeverReplacedSilently() {
    person.pair(relay.pairingLink("--name", "first"), "Allow all sites");

    person.openLink(relay.pairingLink("--name", "second"));

    person
        .tabAt(PAIRING_PAGE)
        .getByText(Pattern.compile("replace", Pattern.CASE_INSENSITIVE))
        .first()
        .waitFor();
    assertThat(browserNames()).containsExactly("first");

    Person.button(person.tabAt(PAIRING_PAGE), "Pair").click();

    Wait.until("the old pairing to be revoked", () -> browserNames().equals(List.of("second")));
  }

  @Test
  void revokingClosesTheLiveSocket() {
    person.pair(relay.pairingLink("--name", "lost"), "Allow all sites");
    var page = agent.open(site.page("/", "<h1>Home</h1>"));
    var popup = person.popup();
    popup.getByText("Connected").waitFor();

    relay.cli("browser", "revoke", "lost");

    Wait.until(
        "the popup to stop showing Connected",
        () ->
            !popup.getByText("Connected", new Page.GetByTextOptions().setExact(true)).isVisible());
    assertThat(page.attempt("browser_snapshot").isError()).isTrue();
    assertThat(chromium.tabsAt(site.origin())).hasSize(1);
  }

  @Test
  void aCopyOfTheProfileIsRefusedWhileTheOriginalRuns() {
    person.pair(relay.pairingLink(), "Allow all sites");
    var page = agent.open(site.page("/", "<h1>Original</h1>"));

    try (var copy = new Chromium().withExtensionStorageOf(chromium).start()) {
      var copysPerson = new Person(copy);
      copysPerson.popup().getByText(Pattern.compile("of its own")).first().waitFor();
      assertThat(page.snapshot()).contains("Original");

      copysPerson.pair(relay.pairingLink(), "Allow all sites");
      assertThat(relay.cli("browser", "list").findValuesAsText("online"))
          .containsExactly("true", "true");
      copysPerson.disconnect();
    }
  }

  @Test
  @OwnEnvironment(pairing = Pairing.NOT_PAIRED)
  void aRelayBeyondLoopbackIsPairedOnlyByPastingItsLink() {
    var publicUrl = "http://relay.example.org:" + relay.port();
    relay.restartWith("--public-url", publicUrl);
    var link = relay.pairingLink();
    assertThat(link).startsWith(publicUrl);

    var offered = person.visit(link);
    var popup = person.popup();
    popup.getByRole(AriaRole.TEXTBOX).fill(link);
    assertThat(offered.url()).isEqualTo(link);
    assertThat(chromium.tabsAt(PAIRING_PAGE)).isEmpty();
    Person.press(Person.button(popup, "Continue"));
    var tab = person.tabAt(PAIRING_PAGE);
    Person.button(tab, "Pair").click();
    // The refused form puts the focus on what is missing.
    tab.getByLabel("Connect without encryption").and(tab.locator(":invalid:focus")).waitFor();
    assertThat(browserNames()).isEmpty();
    tab.getByRole(AriaRole.CHECKBOX).check();
    Person.button(tab, "Pair").click();

    awaitOnline();
    site.page("/", "<h1>Home</h1>");
    var handoff = agent.handOff(addIdentity(site));
    assertThat(handoff.link()).startsWith(publicUrl + "/h/");
    person.complete(handoff);
    handoff.awaitState("done");
  }

  private void assertPairingFails(String link, String message) {
    person.openLink(link);
    var tab = person.tabAt(PAIRING_PAGE);
    Person.button(tab, "Pair").click();
    tab.getByText(message).waitFor();
  }
}
