package dev.baton.e2e.specs.managed;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import dev.baton.e2e.harness.AccessibilityCheck;
import dev.baton.e2e.harness.Chromium;
import dev.baton.e2e.harness.MainStory;
import dev.baton.e2e.harness.ManagedRelay;
import dev.baton.e2e.harness.ManagedRelay.Machine;
import dev.baton.e2e.harness.Person;
import dev.baton.e2e.harness.Sites;
import dev.baton.e2e.harness.Wait;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** {@code serve --browser} on a desktop, and the console's part in managed browsers. */
class DesktopSpec {
  @AutoClose
  private final ManagedRelay managed = ManagedRelay.withDebuggingPort(Machine.DESKTOP, "--browser");

  private Person person;
  private Page console;

  @BeforeEach
  void awaitTheWindow() {
    Wait.until("the browser to be online", managed.relay::hasBrowserOnline);
    person = managed.personAt("local");
    var setUp = "http://localhost:" + managed.relay.port() + "/setup";
    console = person.tabAt(setUp);
    assertThat(console).hasURL(setUp);
  }

  @Test
  @MainStory
  void theWindowOpensPairedAndThePersonPractisesAHandoff() {
    assertThat(console.locator("#extension .done, #pairing .done")).hasCount(2);
    assertThat(person.tabs()).containsExactly(console);
    AccessibilityCheck.check(console, "setup-managed");
    Person.button(console, "Start the practice").click();
    var practice = person.heldTab();
    person.banner(practice).press("Done");
    assertThat(practice.locator("h1")).hasText("That was a handoff");
    console.bringToFront();
    assertThat(console.locator("#ready")).containsText("Baton is ready");

    // Its pairing cannot be given up, or moved to another relay.
    var popup = person.popup();
    assertThat(popup.getByText("runs this browser")).isVisible();
    assertThat(popup.getByText("Change relay")).isHidden();
    person.openLink(managed.relay.pairingLink());
    assertThat(person.tabAt(Chromium.EXTENSION + "/pair.html").locator("h1"))
        .hasText("This browser is already paired");
  }

  @Test
  void theLinkOfARequestForASiteBringsItUpFromAnotherBrowserAlsoAfterAStop() {
    try (var sites = new Sites();
        var own = Chromium.withoutExtensions().start()) {
      var url = sites.at("127.0.0.1").page("/", "<h1>Inbox</h1>");
      var link =
          managed
              .agent
              .attempt("browser_open", "url", url)
              .field("error")
              .required("link")
              .asText();
      person.disconnect();
      managed.relay.cli("browser", "stop", "local");

      var atOwn = new Person(own);
      var card = atOwn.visit(link);
      AccessibilityCheck.check(card, "consent-link-managed");
      Person.button(card, "Bring it up in “local”").click();
      Wait.until("the browser to be online", managed.relay::hasBrowserOnline);
      atOwn.disconnect();
      var consent = managed.personAt("local").tabAt(Chromium.EXTENSION + "/consent.html");
      assertThat(consent.locator("main")).containsText("the relay’s own network");
      AccessibilityCheck.check(consent, "consent-private");
      Person.press(Person.button(consent, "Allow once"));

      assertThat(managed.agent.open(url).snapshot()).contains("Inbox");
    }
  }

  @Test
  void theConsoleAddsStartsStopsAndRemovesABrowser() {
    console.navigate(console.url().replace("/setup", "/browsers"));
    console.getByLabel("Its name").fill("desk");
    Person.button(console, "Add browser").click();
    var folder = managed.folderOf("desk");

    managed.beforeChromium("exit 5");
    Person.button(console, "Start desk").click();
    assertThat(console.locator("td").getByText("Its last start failed")).containsText("status 5");
    AccessibilityCheck.check(console, "browsers-not-started");
    managed.beforeChromium("");

    // A window that is covered stops drawing.
    managed.setChromiumFlags("--window-position=2000,2000");
    Person.button(console, "Start desk").click();
    assertThat(console.getByRole(AriaRole.STATUS)).hasText("Started the browser desk.");
    Person.button(console, "Stop desk").click();
    assertThat(console.getByRole(AriaRole.STATUS)).hasText("Stopped the browser desk.");
    assertThat(managed.relay.hasBrowserOnline()).as("other processes still see the relay").isTrue();
    Person.button(console, "Add a phone to desk").click();
    assertThat(console.locator(".secret pre")).containsText("/device#" + folder.getFileName());
    AccessibilityCheck.check(console, "browsers-managed");

    Person.button(console, "Remove desk").click();
    assertThat(folder.resolve("profile")).exists();
    Person.button(console, "Yes, remove").click();
    assertThat(console.getByRole(AriaRole.STATUS)).hasText("Removed the browser desk.");
    assertThat(folder).doesNotExist();
  }
}
