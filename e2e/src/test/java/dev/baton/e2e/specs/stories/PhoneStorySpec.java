package dev.baton.e2e.specs.stories;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.apps.Application;
import dev.baton.e2e.apps.Authenticator;
import dev.baton.e2e.apps.Gitea;
import dev.baton.e2e.harness.Json;
import dev.baton.e2e.harness.Nginx;
import dev.baton.e2e.harness.OwnEnvironment;
import dev.baton.e2e.harness.OwnEnvironment.Pairing;
import dev.baton.e2e.harness.Person;
import dev.baton.e2e.harness.Response;
import dev.baton.e2e.harness.Spec;
import dev.baton.e2e.harness.Wait;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * The person is away. An agent signs in to a real Gitea, and the person gives the second factor on
 * their phone, through the shipped nginx configuration with TLS.
 */
@Tag(Application.TAG)
@OwnEnvironment(
    phone = true,
    pairing = Pairing.NOT_PAIRED,
    chromium = "--ignore-certificate-errors")
class PhoneStorySpec extends Spec {
  /**
   * Records each frame that the extension sends as text, and each change of the computer's screen.
   */
  private static final String WATCH_THE_WORKER =
      """
      globalThis.sentFrames = [];
      globalThis.screenChanges = [];
      const { send } = WebSocket.prototype;
      WebSocket.prototype.send = function (data) {
        sentFrames.push(typeof data === 'string' ? data : new TextDecoder('latin1').decode(data));
        send.call(this, data);
      };
      for (const event of [chrome.tabs.onActivated, chrome.windows.onCreated, chrome.windows.onFocusChanged])
        event.addListener((change) => screenChanges.push(change));""";

  private final Gitea gitea = Gitea.shared();
  private final List<String> frames = new ArrayList<>();
  @AutoClose private Nginx nginx;

  @Test
  void theAgentSignsInAndThePersonGivesTheCodeOnTheirPhone() throws Exception {
    var chat = sites.at("127.0.0.1");
    nginx = new Nginx(relay.port());
    relay.restartWith(
        "--public-url", nginx.publicUrl(),
        "--notify-url", chat.route("/hook", request -> Response.text("text/plain", "ok")));
    var account = gitea.newAccount();
    var authenticator = Authenticator.enrol(gitea, account, person);

    // The person adds their phone once, and leaves.
    var pairing = person.pastePairingLink(relay.pairingLink());
    pairing.getByLabel("Allow all sites").check();
    Person.button(pairing, "Pair").click();
    awaitOnline();
    phone.addTo(person);
    person.disconnect();
    chromium.inWorker(WATCH_THE_WORKER);
    recordThePhonesFrames();

    // The agent signs in as far as it can, and hands over. The webhook delivers the link.
    var page = agent.open(gitea.url("/user/login"));
    page.fill(page.ref("textbox \"Username or Email Address"), account.name());
    page.fill(page.ref("textbox \"Password"), account.password());
    page.click(page.ref("button \"Sign In\""));
    var handoff =
        agent.handOff(
            gitea.host(),
            "page_id",
            page.id(),
            "reason",
            "Gitea wants the code from your authenticator app.");
    var waiting = agent.begin("browser_handoff_wait", "handoff_id", handoff.id());
    Wait.until("the webhook", () -> !chat.requests("/hook").isEmpty());
    var link = Json.parse(chat.requests("/hook").get(0).body()).required("link").asText();
    assertThat(link).startsWith(nginx.publicUrl());

    // On the phone, the code goes into a native field in one piece, as when the phone offers it.
    phone.continueAt(link);
    assertThat(phone.field("Passcode")).hasAttribute("autocomplete", "one-time-code");
    assertThat(phone.tab().locator(".address")).hasText(gitea.url(""));
    phone.checkAccessibility("gitea");
    var code = authenticator.code(1);
    phone.field("Passcode").fill(code);
    phone.tab().keyboard().press("Enter");
    assertThat(phone.field("Passcode")).hasCount(0);
    assertThat(waiting).isNotDone();
    phone.press("Done");
    phone.awaitText("Thank you");

    // The agent goes on, signed in.
    var outcome = waiting.join().succeeded();
    assertThat(outcome.string("state")).isEqualTo("done");
    assertThat(outcome.snapshot()).contains(account.name());
    page.navigate(gitea.url("/repo/create"));
    page.fill(page.ref("textbox \"Repository Name"), "notes");
    page.click(page.ref("button \"Create Repository\""));
    assertThat(gitea.get("/repos/" + account.name() + "/notes").path("name").asText())
        .isEqualTo("notes");

    assertThat(chromium.inWorker("screenChanges")).isEmpty();
    assertThat(agent.transcript()).doesNotContain(code);
    assertThat(relay.filesContaining(code)).isEmpty();
    assertThat(nginx.log()).doesNotContain(code, link.substring(link.lastIndexOf('/')));
    // The phone's frames would name the input's type and hold JPEG headers, were they readable.
    assertThat(String.join("", frames))
        .hasSizeGreaterThan(5000)
        .doesNotContain(code, "Passcode", "\"input\"", "JFIF");
    assertThat(chromium.inWorker("sentFrames.join('')").asText())
        .contains("handoff_moved")
        .doesNotContain(code, "JFIF");
  }

  private void recordThePhonesFrames() {
    phone
        .tab()
        .onWebSocket(
            socket -> {
              socket.onFrameSent(frame -> frames.add(new String(frame.binary(), ISO_8859_1)));
              socket.onFrameReceived(frame -> frames.add(new String(frame.binary(), ISO_8859_1)));
            });
  }
}
