package dev.baton.e2e.specs.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.baton.e2e.harness.Person.button;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import dev.baton.e2e.harness.AccessibilityCheck;
import dev.baton.e2e.harness.Agent;
import dev.baton.e2e.harness.Chromium;
import dev.baton.e2e.harness.MainStory;
import dev.baton.e2e.harness.OwnEnvironment;
import dev.baton.e2e.harness.Spec;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.util.regex.Pattern;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;

/** The first run: from the set-up link that {@code serve} prints to an agent that opens a page. */
@MainStory
class FirstRunSpec extends Spec {
  private static Locator tick(Page setUp, String step) {
    return setUp.locator("#" + step + " .done");
  }

  /** Stands in for Load unpacked, whose file dialog a spec cannot drive. */
  private static void setExtension(Page extensions, boolean enabled) {
    var id = URI.create(Chromium.EXTENSION).getHost();
    extensions.evaluate("chrome.management.setEnabled('%s', %s)".formatted(id, enabled));
  }

  @Test
  @OwnEnvironment(pairing = OwnEnvironment.Pairing.NOT_PAIRED, agent = false)
  void oneLinkLeadsThroughPairingAClientAndAPracticeHandoff() throws IOException {
    Page extensions = person.visit("chrome://extensions");
    setExtension(extensions, false);
    var printed = Pattern.compile("http\\S+/setup/\\w+").matcher(Files.readString(relay.log()));
    Page setUp = person.visit(printed.results().findFirst().orElseThrow().group());

    assertThat(setUp.locator("main")).containsText(relay.data().resolve("extension").toString());
    AccessibilityCheck.check(setUp, "setup");
    assertThat(setUp.locator(".done")).hasCount(0);
    setExtension(extensions, true);
    assertThat(tick(setUp, "extension")).isVisible();

    button(setUp, "Pair this browser").click();
    Page pairing = person.tabAt(Chromium.EXTENSION + "/pair.html");
    pairing.getByLabel("Allow all sites").check();
    button(pairing, "Pair").click();
    assertThat(pairing.locator("h1")).hasText("Paired");
    pairing.close();
    assertThat(tick(setUp, "pairing")).isVisible();

    button(setUp, "Add agent").click();
    String token = setUp.locator(".secret pre").first().textContent();
    AccessibilityCheck.check(setUp, "setup-token");
    assertThat(tick(setUp, "client")).hasCount(0);
    try (var assistant = new Agent("assistant", token, relay.url())) {
      assertThat(tick(setUp, "client")).isVisible();

      button(setUp, "Start the practice").click();
      Page practice = person.heldTab();
      assertThat(practice).hasURL(relay.url() + "/practice");
      Assertions.assertThat(assistant.call("browser_pages").field("pages")).isEmpty();
      assertThat(tick(setUp, "practice")).hasCount(0);
      person.banner(practice).press("Done");
      assertThat(practice.locator("h1")).hasText("That was a handoff");
      AccessibilityCheck.check(practice, "practice-done");
      setUp.bringToFront();
      assertThat(tick(setUp, "practice")).isVisible();
      assertThat(setUp.locator("#ready")).containsText("Baton is ready");
      AccessibilityCheck.check(setUp, "setup-done");

      Assertions.assertThat(assistant.open(site.page("/", "<h1>Inbox</h1>")).snapshot())
          .contains("Inbox");
    }
  }
}
