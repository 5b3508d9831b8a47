package dev.baton.e2e.specs.managed;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.baton.e2e.harness.Chromium;
import dev.baton.e2e.harness.ManagedRelay;
import dev.baton.e2e.harness.Person;
import dev.baton.e2e.harness.Phone;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** What pairs a managed browser, and adds its phones, does nothing in a person's own. */
class OwnBrowserSpec {
  @AutoClose
  private final ManagedRelay managed = ManagedRelay.start(ManagedRelay.Machine.WITH_XVFB);

  @AutoClose private final Phone phone = new Phone();

  @Test
  void theRelaysFilesInItsExtensionFolderGiveItNoPairingAndNoPhone() throws IOException {
    var relay = managed.relay;
    relay.cli("browser", "add", "desk");
    relay.cli("browser", "start", "desk");
    relay.cli("browser", "stop", "desk");
    var link = relay.cli("device", "add", "--browser", "desk").required("link").asText();
    var extension = relay.data().resolve("extension");
    Files.move(managed.folderOf("desk").resolve("extension/managed"), extension.resolve("managed"));

    try (var own = new Chromium(List.of(extension)).start()) {
      var person = new Person(own);
      assertThat(person.popup().getByLabel("Pairing link")).isVisible();
      assertThat(own.inWorker("chrome.storage.local.get('pairing')")).isEmpty();
      person.pair(relay.pairingLink("--name", "laptop"), "Ask me for each site");
      person.disconnect();

      assertThatThrownBy(() -> relay.cli("device", "add", "--browser", "laptop"))
          .hasMessageContaining("only for a managed one");
      var ids = relay.cli("browser", "list").findValuesAsText("id");
      phone.tab().navigate(link.replace(ids.get(0), ids.get(1)));
      phone.press("Add this phone");
      phone.awaitText("This link has been used or has expired");
      assertThat(relay.cli("device", "list")).isEmpty();
    }
  }
}
