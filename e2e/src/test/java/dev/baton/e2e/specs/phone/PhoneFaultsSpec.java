package dev.baton.e2e.specs.phone;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.OwnEnvironment;
import dev.baton.e2e.harness.Response;
import dev.baton.e2e.harness.Wait;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * The relay, the worker, the browser or the phone's connection fails during a view. The view
 * resumes or says what happened, no input is applied twice, and no Done is lost or invented.
 */
@OwnEnvironment(phone = true)
class PhoneFaultsSpec extends PhoneSpec {
  private static final String RECONNECTING = "Reconnecting…";
  private static final String FORM =
      """
      <h1 style="height: 120px">Verify</h1>
      <label>Code <input id=code oninput="record('typed', value)"></label>"""
          + patch(MAGENTA, "record('tapped', code.value)")
          + patch(CYAN, "record('confirm', confirm('Delete the draft?'))");

  private PhoneSockets sockets;
  private String ownWidth;
  private int passkeyUses;

  @BeforeEach
  void awaitTheBrowser() {
    awaitOnline();
  }

  private void openTheForm() {
    handOff(site.page("/", FOR_PHONES + FORM));
    ownWidth = inTab("() => innerWidth");
    passkeyUses = phone.passkeyUses() + 1;
    sockets = PhoneSockets.at(phone, handoff.link());
    phone.press("Continue here");
    awaitView();
    phone.field("Code").waitFor();
  }

  /** Waits for the view, and checks that the passkey has been asked for only once. */
  private void awaitView() {
    phone.awaitPicture();
    assertThat(phone.passkeyUses()).isEqualTo(passkeyUses);
  }

  private void cutTheConnection() {
    sockets.refuseNew();
    sockets.closeCurrent();
    phone.awaitText(RECONNECTING);
  }

  @Test
  void aViewResumesAfterADroppedSocketAndAReloadAndTextTypedMeanwhileArrivesOnce() {
    openTheForm();

    cutTheConnection();
    phone.field("Code").focus();
    phone.tab().keyboard().type("42");
    sockets.restore();
    awaitView();
    awaitRecorded(site, "typed", "4", "42");

    phone.tab().reload();
    awaitView();
    assertThat(phone.field("Code")).hasValue("42");
    phone.tap(MAGENTA);
    awaitRecorded(site, "tapped", "42");
    finish();
    assertThat(site.recorded("typed")).containsExactly("4", "42");
  }

  @Test
  void theOldPictureStaysDimmedUntilTheNewChannelHasOne() {
    openTheForm();
    cutTheConnection();

    // The extension sends no picture before the phone's size, which follows a hello and two pings.
    sockets.filterOutgoing("(frame, index) => index < 3 ? frame : undefined");
    sockets.allowNew();

    phone.awaitText("Waiting for the page");
    assertThat(phone.tab().locator(".dimmed")).isVisible();
    cutTheConnection();
    sockets.restore();
    awaitView();
    finish();
  }

  @Test
  void aTapThatThePageDoesNotTakeIsReportedAndLaterInputsCountAgain() {
    var answer = new CountDownLatch(1);
    site.route(
        "/slow",
        request -> {
          answer.await();
          return Response.html("");
        });
    var freeze = "const r = new XMLHttpRequest(); r.open('GET', '/slow', false); r.send()";
    openOnPhone(patch(CYAN, freeze) + patch(MAGENTA, "record('tapped')"));

    phone.tap(CYAN);
    phone.awaitText("Your last input may not have reached the page");
    answer.countDown();

    phone.press("Dismiss");
    phone.tap(MAGENTA);
    awaitRecorded(site, "tapped", "true");
    finish();
  }

  @Test
  void anUnconfirmedInputIsNotSentAgainAndThePersonIsTold() {
    openTheForm();
    var button = phone.find(MAGENTA);
    sockets.filterIncoming(PhoneSockets.DROP);
    phone.fingers().tap(button);
    awaitRecorded(site, "tapped", "");

    cutTheConnection();
    sockets.restore();

    phone.awaitText("your last input may not have arrived");
    finish();
    assertThat(site.recorded("tapped")).hasSize(1);
  }

  @Test
  void thePersonIsToldOfTextThatWasUnconfirmedAtAReload() {
    openTheForm();
    sockets.filterOutgoing(PhoneSockets.DROP);
    phone.field("Code").fill("1");

    phone.tab().reload();

    phone.awaitText("your last input may not have arrived");
    assertThat(phone.field("Code")).isEmpty();
    finish();
  }

  @Test
  void aDoneIsWithheldIfTheTextBeforeItWasLostAndCountsIfOnlyItsConfirmationWas() {
    openTheForm();
    sockets.filterOutgoing(PhoneSockets.DROP);
    phone.field("Code").fill("1");
    phone.press("Done");
    cutTheConnection();
    sockets.restore();

    phone.awaitText("Done was not passed on");
    awaitView();
    assertThat(handoff.state()).isEqualTo("opened");
    assertThat(phone.field("Code")).isEmpty();

    sockets.filterIncoming(PhoneSockets.DROP);
    phone.field("Code").fill("2");
    awaitRecorded(site, "typed", "2");
    // Inputs are applied in order, so this one shows that the extension is done with the text.
    phone.press("Reload");
    Wait.until("the reload", () -> site.requests("/").size() == 2);
    cutTheConnection();
    phone.press("Done");
    sockets.restore();
    assertThat(handoff.outcome().string("state")).isEqualTo("done");
  }

  @Test
  void aViewOutlastsTheRelayAndADonePressedWithoutItArrivesAfterTheText() {
    openTheForm();
    relay.kill();
    phone.awaitText("The relay cannot be reached");
    relay.start();
    awaitOnline();
    awaitView();
    phone.field("Code").waitFor();
    assertThat(handoff.state()).isEqualTo("opened");

    relay.kill();
    phone.awaitText(RECONNECTING);
    phone.field("Code").fill("7");
    phone.field("Note").fill("From the train.");
    phone.press("Done");
    phone.awaitText("your answer has not been confirmed yet");
    relay.start();
    awaitOnline();

    phone.awaitText("Thank you");
    var outcome = handoff.outcome();
    assertThat(outcome.string("state")).isEqualTo("done");
    assertThat(outcome.string("note")).isEqualTo("From the train.");
    assertThat(site.recorded("typed")).containsExactly("7");
  }

  @Test
  void aViewOutlastsTheWorkerAndSoDoesAnOpenConfirm() {
    openTheForm();
    phone.field("Code").fill("428915");
    phone.tap(MAGENTA);
    awaitRecorded(site, "tapped", "428915");

    restartTheWorker();
    phone.tap(CYAN);
    assertThat(phone.dialog()).containsText("Delete the draft?");
    restartTheWorker();
    phone.press("OK");

    awaitRecorded(site, "confirm", "true");
    assertThat(phone.dialog()).hasCount(0);
    awaitView();
    phone.tap(MAGENTA);
    awaitRecorded(site, "tapped", "428915", "428915");
    finish();
    assertThat(page.snapshot()).contains("••••");
    assertThat(agent.transcript()).doesNotContain("428915");
    assertThat(inTab("() => innerWidth")).isEqualTo(ownWidth);
  }

  /** New sockets are refused meanwhile, so that the spec sees the phone lose its connection. */
  private void restartTheWorker() {
    sockets.refuseNew();
    chromium.restartWorker();
    phone.awaitText(RECONNECTING);
    awaitOnline();
    sockets.restore();
    awaitView();
  }

  @Test
  void aDoneWhoseConfirmationIsLostIsConfirmedAfterAReloadAndEndsNoLaterHandoff() {
    openTheForm();
    sockets.filterIncoming(PhoneSockets.DROP);
    phone.press("Done");
    assertThat(handoff.outcome().string("state")).isEqualTo("done");
    var next = agent.handOff(site.host(), "page_id", page.id());
    assertThat(phone.button("Done")).isDisabled();

    phone.tab().reload();

    phone.awaitText("Thank you");
    // The thanks are the extension's, and not those of the relay's own card.
    assertThat(phone.tab().locator("body > main")).hasCount(0);
    assertThat(next.state()).isEqualTo("waiting");
  }

  @Test
  void anUndeliveredDoneDoesNotCountOnceThePersonHasContinuedOnTheComputer() {
    openTheForm();
    cutTheConnection();
    phone.press("Done");
    person.pressInPopup("Continue on this computer");
    person.disconnect();

    sockets.restore();
    phone.awaitText("It is being finished on the computer");
    phone.press("Continue here");
    awaitView();

    phone.press("I can't");
    assertThat(handoff.outcome().string("state")).isEqualTo("declined");
  }

  @Test
  void anAnswerDoesNotWaitForEverBehindAKeyThatThePageCannotTake() {
    var url = site.route("/", request -> Response.redirect(relay.url() + "/assets/baton.svg"));
    handoff = agent.handOff(addIdentity(site), "url", url);
    phone.continueAt(handoff.link());
    phone.awaitText("This is not a web site’s page");
    phone.tab().reload();
    phone.awaitText("This is not a web site’s page");

    phone.press("Tab");
    phone.press("I can't");

    assertThat(handoff.outcome().string("state")).isEqualTo("declined");
  }

  @Test
  void aDeviceThatStaysAwayReturnsTheHandoffToWaitingWithItsPageAsItIs() {
    openTheForm();
    phone.field("Code").fill("428915");
    phone.tap(MAGENTA);
    awaitRecorded(site, "tapped", "428915");
    cutTheConnection();
    assertThat(handoff.state()).isEqualTo("opened");

    StoredExpiry.age(chromium, "deviceSessions", Duration.ofMinutes(3));

    awaitOnline();
    handoff.awaitState("waiting");
    assertThat(handoff.poll().has("page_lost")).isFalse();
    Wait.eventually(() -> assertThat(inTab("() => innerWidth")).isEqualTo(ownWidth));
    assertThat(page.snapshot()).contains("••••");
    assertThat(agent.transcript()).doesNotContain("428915");

    sockets.restore();
    phone.awaitText("This phone was away for too long");
    phone.press("Continue here");
    assertThat(phone.field("Code")).hasValue("428915");
    finish();
    assertThat(site.requests("/")).hasSize(1);
  }

  @Test
  void whenTheAgentCancelsTheViewEndsAndThePageIsThePersons() {
    openTheForm();

    handoff.cancel();

    phone.awaitText("This request has ended");
    assertThat(phone.field("The live page")).hasCount(0);
    assertThat(handoff.state()).isEqualTo("cancelled");
    assertThat(page.attempt("browser_snapshot").isError()).isTrue();
    Wait.eventually(() -> assertThat(inTab("() => innerWidth")).isEqualTo(ownWidth));
  }

  @Test
  void thePhoneSaysThatTheBrowserIsOfflineAndThatItsDoneWasLostWithThePage() {
    openTheForm();

    chromium.program().kill();
    phone.awaitText("The browser on your computer is offline");
    phone.press("Done");
    chromium.start();
    awaitOnline();

    phone.awaitText("The connection was lost before your answer was confirmed");
    handoff.awaitState("waiting");
    phone.press("Continue here");
    phone.awaitText("The page that it handed over was closed");
    finish();
  }
}
