package dev.baton.e2e.specs.phone;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.AccessibilityCheck;
import dev.baton.e2e.harness.Chromium;
import dev.baton.e2e.harness.Handoff;
import dev.baton.e2e.harness.Json;
import dev.baton.e2e.harness.OwnEnvironment;
import dev.baton.e2e.harness.Person;
import dev.baton.e2e.harness.Phone;
import dev.baton.e2e.harness.Site;
import dev.baton.e2e.harness.Wait;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Only a device that the person has added sees a page, types into it or ends its handoff. */
@OwnEnvironment(phone = true, pairing = OwnEnvironment.Pairing.EACH_SITE)
class PhoneAccessSpec extends PhoneSpec {
  private static final String REFUSED = "The browser did not accept this passkey";
  private static final String USED_OR_EXPIRED = "This link has been used or has expired";
  private static final String FORM =
      FOR_PHONES + "<label>Code <input oninput=\"record('typed', value)\"></label>";

  @BeforeEach
  void haveOnePhoneAndAHandoff() {
    awaitOnline();
    if (deviceIds().size() != 1 || phone.passkeyCount() != 1) {
      deviceIds().forEach(this::revoke);
      phone.deletePasskeys();
      phone.addTo(person);
      awaitDevices(1);
      person.disconnect();
    }
    handoff = askFor(site);
  }

  /** The agent has no grant, so the site is loaded only when the person opens the handoff. */
  private Handoff askFor(Site wanted) {
    return agent.handOff(addIdentity(wanted), "url", wanted.page("/", FORM));
  }

  @Test
  void theLinkAloneOpensNothing() {
    phone.deletePasskeys();
    phone.continueAt(handoff.link());
    assertNeverOpened("No passkey was given");
    phone.checkAccessibility("problem");

    deviceIds().forEach(this::revoke);
    phone.press("Continue here");
    assertNeverOpened("No phone has been added");
  }

  @Test
  void aDeviceOfAnotherBrowserOpensNothing() {
    try (var second = new Chromium().start()) {
      var secondPerson = new Person(second);
      secondPerson.pair(relay.pairingLink("--name", "second"), "Allow all sites");
      phone.deletePasskeys();
      phone.addTo(secondPerson);
      secondPerson.disconnect();

      phone.continueAt(handoff.link());
      assertNeverOpened("No passkey was given");
      answerWithPasskeys("[]");
      phone.press("Continue here");
      assertNeverOpened(REFUSED);
    } finally {
      phone.deletePasskeys();
      relay.cli("browser", "revoke", "second");
    }
  }

  @Test
  void anAnswerWithoutAVerifiedPersonOrWithABadSignatureIsRefused() {
    phone.spoilPasskeyAnswers(true, false);
    phone.continueAt(handoff.link());
    assertNeverOpened(REFUSED);

    phone.spoilPasskeyAnswers(false, true);
    phone.continueAt(handoff.link());
    assertNeverOpened(REFUSED);

    phone.spoilPasskeyAnswers(false, false);
    phone.setPersonVerified(false);
    phone.continueAt(handoff.link());
    assertNeverOpened("No passkey was given");
  }

  @Test
  void aPasskeysAnswerCountsOnlyOnItsOwnChannel() {
    var sockets = PhoneSockets.at(phone, handoff.link());
    sockets.filterOutgoing(PhoneSockets.replace(1, "withheld"));
    phone.press("Continue here");
    assertNeverOpened("The relay cannot be reached");

    sockets.filterOutgoing(PhoneSockets.replace(1, sockets.passkeyAnswer()));
    phone.press("Continue here");
    assertNeverOpened(REFUSED);

    sockets.restore();
    phone.press("Continue here");
    phone.awaitPicture();
  }

  @Test
  void alteredFramesShowNothingTypeNothingAndEndNothing() {
    var sockets = PhoneSockets.at(phone, handoff.link());
    sockets.filterIncoming(PhoneSockets.alterFrom(2));
    phone.press("Continue here");
    assertShowsOnly("The relay cannot be reached");

    sockets.restore();
    phone.press("Continue here");
    phone.awaitPicture();
    phone.field("Code").focus();
    // In one step, or an altered acknowledgement could close the channel before the text is sent.
    phone
        .tab()
        .evaluate(
            "() => { sockets.outgoing = %s; document.execCommand('insertText', false, '7') }"
                .formatted(PhoneSockets.alterFrom(1)));
    phone.press("Done");
    sockets.awaitCount(5);
    assertThat(handoff.state()).isEqualTo("opened");

    sockets.restore();
    phone.awaitText("Done was not passed on");
    assertThat(handoff.state()).isEqualTo("opened");
    assertThat(site.recorded("typed")).isEmpty();
  }

  @Test
  void removeInThePopupEndsAViewAtOnce() {
    phone.open(handoff);
    var savedSession = phone.tab().evaluate("JSON.stringify(sessionStorage)");

    var popup = person.popup();
    popup.getByText("Remove").click();

    assertShowsOnly("This phone was removed");
    handoff.awaitState("waiting");
    awaitDevices(0);
    phone.checkAccessibility("removed");
    phone
        .tab()
        .evaluate("saved => { Object.assign(sessionStorage, JSON.parse(saved)) }", savedSession);
    phone.tab().reload();
    assertShowsOnly("away for too long, or was removed");
    assertThat(handoff.state()).isEqualTo("waiting");
  }

  @Test
  void revokingADeviceEndsItsViewAndItsPasskeyIsRefused() {
    var sockets = PhoneSockets.at(phone, handoff.link());
    phone.press("Continue here");
    phone.awaitPicture();
    var revokedPasskey = Json.parse(sockets.passkeyAnswer()).required("credentialId");

    deviceIds().forEach(this::revoke);
    assertShowsOnly("This phone was removed");
    handoff.awaitState("waiting");

    phone.addTo(person);
    phone.tab().navigate(handoff.link());
    answerWithPasskeys(
        "[{ type: 'public-key', id: Uint8Array.fromBase64(%s, { alphabet: 'base64url' }) }]"
            .formatted(revokedPasskey));
    phone.press("Continue here");
    assertShowsOnly(REFUSED);
    assertThat(handoff.state()).isEqualTo("waiting");
  }

  @Test
  void anInvitationWorksOnceAndOnlyWithItsSecret() {
    Person.press(Person.button(person.popup(), "Add a phone"));
    var invitation = person.tabAt(Chromium.EXTENSION + "/add-device.html");
    var link = invitation.getByText("/device#").textContent();
    AccessibilityCheck.check(invitation, "add-device");

    tryToAdd(link.replaceFirst("[^.]+$", "A".repeat(43)));
    phone.awaitText(USED_OR_EXPIRED);
    assertThat(phone.passkeyCount()).isEqualTo(1);

    phone.tab().navigate("about:blank");
    phone.tab().navigate(link);
    phone.field("Name").fill("Pixel");
    phone.checkAccessibility("add");
    phone.press("Add this phone");
    phone.awaitText("This phone is added");
    phone.checkAccessibility("added");
    invitation.getByText("Pixel is added").waitFor();
    assertThat(phone.tab().url()).doesNotContain(link.replaceFirst(".*\\.", ""));

    tryToAdd(link);
    phone.awaitText(USED_OR_EXPIRED);
    assertThat(phone.passkeyCount()).isEqualTo(2);
    awaitDevices(2);
  }

  @Test
  void anInvitationExpiresAfterTenMinutes() {
    var link = Phone.invitationOf(person);
    person.disconnect();

    StoredExpiry.age(chromium, "invitations", Duration.ofMinutes(10));
    awaitOnline();
    tryToAdd(link);

    phone.awaitText(USED_OR_EXPIRED);
    assertThat(phone.passkeyCount()).isEqualTo(1);
  }

  @Test
  void thePopupAndTheOperatorSeeADevicesLastUse() {
    deviceIds().forEach(this::revoke);
    phone.addTo(person);
    awaitDevices(1);
    var popup = person.popup();
    popup.getByText("never used").waitFor();
    assertThat(relay.cli("device", "list").get(0).has("last_used")).isFalse();

    phone.open(handoff);

    popup.getByText("last used").waitFor();
    assertThat(popup.getByText("Android phone").last()).isVisible();
    Wait.until("the last use", () -> relay.cli("device", "list").get(0).has("last_used"));
  }

  @Test
  void withoutAnHttpsHostNameAddAPhoneSaysHowToGetOne() {
    try {
      relay.restartWith();
      awaitOnline();

      Person.press(Person.button(person.popup(), "Add a phone"));

      var invitation = person.tabAt(Chromium.EXTENSION + "/add-device.html");
      assertThat(invitation.locator("main")).containsText("passkeys need an https host name");
      assertThat(invitation.locator("main")).containsText("--public-url");
      assertThat(invitation.getByText("/device#")).hasCount(0);
      AccessibilityCheck.check(invitation, "add-device-without-https");
      person.popup().getByText("added for localhost: add it again").waitFor();
    } finally {
      relay.restartWith("--public-url", "http://localhost:" + relay.port());
    }
  }

  @Test
  void aSessionAnswersOnlyItsOwnHandoff() {
    var bank = sites.fresh("example.net");
    var other = askFor(bank);
    var shopUrl = sites.fresh("example.org").page("/", "<h1>Shop</h1>");
    assertThat(agent.attempt("browser_open", "url", shopUrl).errorCode())
        .isEqualTo("consent_pending");
    phone.open(handoff);

    phone
        .tab()
        .evaluate(
            """
            (link) => {
              sessionStorage.setItem(`baton ${new URL(link).pathname}`, sessionStorage.getItem(`baton ${location.pathname}`));
            }""",
            other.link());
    phone.tab().navigate(other.link());
    phone.awaitPicture();
    assertThat(phone.tab().getByText(site.origin())).isVisible();
    // The phone holds the channel's keys, so its own code can send any message.
    phone
        .tab()
        .evaluate(
            """
            () => {
              const { stringify } = JSON;
              JSON.stringify = (value) => {
                window.hasAnswered ||= value?.type === 'pause';
                return stringify(value?.type === 'pause' ? { type: 'answer_consent', answer: 'always' } : value);
              };
            }""");
    phone.press("Pause agents");
    assertThat(phone.tab().evaluate("hasAnswered")).isEqualTo(true);
    finish();

    assertThat(other.state()).isEqualTo("waiting");
    assertThat(bank.requests("/")).isEmpty();
    assertThat(Person.button(person.popup(), "Review")).isVisible();
  }

  @Test
  void aDoneThatTheRelayMakesUpIsNotBelieved() {
    // With a grant, only the hold keeps the agent from reading the page.
    person.answerConsent(agent.attempt("browser_open", "url", site.url("/")), "Always allow");
    person.disconnect();
    var sockets = PhoneSockets.at(phone, handoff.link());
    phone.press("Continue here");
    phone.awaitPicture();
    var done = "{\"type\":\"finish\",\"answer\":\"done\",\"note\":\"\",\"afterEdit\":0}";

    // In a pipe: as plain text, and on a channel that resumes the session, whose id the relay sees.
    sockets.filterOutgoing(PhoneSockets.replace(1, done));
    sockets.closeCurrent();
    sockets.awaitCount(4);
    phone
        .tab()
        .evaluate(
            """
            (done) => {
              const key = `baton ${location.pathname}`;
              const { id } = JSON.parse(sessionStorage.getItem(key));
              const forged = JSON.stringify({ id, secret: 'A'.repeat(43), finish: JSON.parse(done) });
              // The page saves its own session as it is left, in an earlier listener.
              addEventListener('pagehide', () => sessionStorage.setItem(key, forged));
            }""",
            done);
    phone.tab().reload();
    assertShowsOnly("The relay cannot be reached");

    // On the extension's socket. The answers go to this script, and not to the real relay.
    captureRelaySocket();
    var answers =
        chromium.inWorker(
            """
            (async (handoffId) => {
              const { ledger } = await chrome.storage.local.get('ledger');
              const handoff = ledger.value.handoffs.find(({ id }) => id === handoffId);
              const { send } = WebSocket.prototype;
              const socket = await relaySocket;
              const answers = [];
              for (const command of [
                { type: 'withdraw', handoffId, move: 'done' },
                { type: 'offer', handoff: { ...handoff, state: 'done' } },
                { type: 'snapshot', pageId: handoff.pageId },
              ]) {
                const callId = 1e9 + answers.length;
                const call = { type: 'call', callId, agentId: handoff.agentId, sentAt: Date.now(), deadline: Date.now() + 5000, command };
                answers.push(await new Promise((resolve) => {
                  socket.send = (text) => {
                    const frame = JSON.parse(text);
                    if (frame.callId === callId) resolve(frame.failure?.code ?? 'ok');
                    else send.call(socket, text);
                  };
                  socket.dispatchEvent(new MessageEvent('message', { data: JSON.stringify(call) }));
                }));
              }
              delete socket.send;
              return answers.join();
            })('%s')"""
                .formatted(handoff.id()));

    assertThat(answers.asText()).isEqualTo("invalid_argument,ok,person_has_page");
    assertThat(handoff.state()).isEqualTo("opened");
    person.pressInPopup("Take back");
    assertThat(handoff.outcome().string("state")).isEqualTo("declined");
  }

  /**
   * Puts the extension's socket in the worker's {@code relaySocket}, when it next sends a frame.
   */
  private void captureRelaySocket() {
    chromium.inWorker(
        """
        void (globalThis.relaySocket = new Promise((resolve) => {
          const { send } = WebSocket.prototype;
          WebSocket.prototype.send = function (frame) {
            if (typeof frame === 'string') resolve(this);
            send.call(this, frame);
          };
        }))""");
    agent.call("browser_pages");
  }

  /** Makes the page ask for these passkeys, in place of those that the extension names. */
  private void answerWithPasskeys(String allowCredentials) {
    phone
        .tab()
        .evaluate(
            """
            () => {
              const get = navigator.credentials.get.bind(navigator.credentials);
              navigator.credentials.get = ({ publicKey }) => get({ publicKey: { ...publicKey, allowCredentials: %s } });
            }"""
                .formatted(allowCredentials));
  }

  private void tryToAdd(String link) {
    phone.tab().navigate("about:blank");
    phone.tab().navigate(link);
    phone.press("Add this phone");
  }

  private List<String> deviceIds() {
    return relay.cli("device", "list").findValuesAsText("id");
  }

  private void awaitDevices(int count) {
    Wait.eventually(() -> assertThat(deviceIds()).hasSize(count));
  }

  /** Revokes a device, and waits until the extension has dropped it. */
  private void revoke(String id) {
    relay.cli("device", "revoke", id);
    var stored = "chrome.storage.local.get('devices').then(JSON.stringify)";
    Wait.eventually(() -> assertThat(chromium.inWorker(stored).asText()).doesNotContain(id));
  }

  /** The phone says this, and has no picture, no field and no Done. */
  private void assertShowsOnly(String text) {
    phone.awaitText(text);
    assertThat(phone.field("The live page")).hasCount(0);
    assertThat(phone.field("Code")).hasCount(0);
    assertThat(phone.button("Done")).hasCount(0);
  }

  private void assertNeverOpened(String text) {
    assertShowsOnly(text);
    assertThat(handoff.state()).isEqualTo("waiting");
    assertThat(site.requests("/")).isEmpty();
  }
}
