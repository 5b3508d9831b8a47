package dev.baton.e2e.specs.phone;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.options.FilePayload;
import dev.baton.e2e.harness.MainStory;
import dev.baton.e2e.harness.OwnEnvironment;
import dev.baton.e2e.harness.Response;
import dev.baton.e2e.harness.Wait;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The phone's native inputs, and its controls for what a picture of the page does not show. */
@OwnEnvironment(phone = true)
class PhoneControlsSpec extends PhoneSpec {
  @Test
  @MainStory
  void aCodeIsTypedIntoANativeFieldAndMaskedAfterwards() {
    site.route(
        "/check", request -> Response.html("<h1>Accepted " + request.parameter("code") + "</h1>"));
    var markup =
        """
        <h1>Two-step verification</h1>
        <form action=/check method=post>
          <label>Verification code <input name=code inputmode=numeric></label> <button>Verify</button>
        </form>""";
    handOff(site.page("/", FOR_PHONES + markup));
    var ownWidth = inTab("() => innerWidth");
    phone.tab().navigate(handoff.link());
    phone.checkAccessibility("link");

    phone.open(handoff);
    assertThat(phone.tab().getByText(site.origin())).isVisible();
    assertThat(phone.tab().getByText("The site wants you.")).isVisible();
    assertThat(phone.field("Verification code")).hasAttribute("inputmode", "numeric");
    assertThat(phone.field("Verification code")).hasAttribute("autocomplete", "one-time-code");
    assertThat(handoff.state()).isEqualTo("opened");
    assertThat(inTab("() => innerWidth")).isEqualTo("390");
    phone.type("Verification code", "428915");
    phone.checkAccessibility("page");
    phone.tab().keyboard().press("Enter");
    Wait.eventually(
        () ->
            assertThat(site.requests("/check"))
                .singleElement()
                .satisfies(sent -> assertThat(sent.body()).isEqualTo("code=428915")));
    phone.field("Note").fill("I typed 428915.");

    var outcome = finish();
    assertThat(outcome.snapshot()).contains("Accepted ••••");
    assertThat(outcome.string("note")).isEqualTo("I typed ••••.");
    assertThat(agent.transcript()).doesNotContain("428915");
    assertThat(inTab("() => innerWidth")).isEqualTo(ownWidth);
    assertThat(chromium.frontUrl()).isEqualTo("about:blank");
    phone.checkAccessibility("done");
  }

  @Test
  void editsPasteAndOtherScriptsReachThePageExactly() {
    openOnPhone(
        """
        <label>Name <input id=full value="Ada"></label> <label>Mail <input id=mail type=email></label>
        <label>Password <input id=secret type=password value="prefilled"></label>
        <label>Story <textarea id=story></textarea></label>
        <div id=rich contenteditable aria-label=Comment style="height: 40px; border: 1px solid"></div>"""
            + patch(
                MAGENTA,
                "record('values', [full.value, mail.value, secret.value, story.value, rich.innerText])"));
    var keyboard = phone.tab().keyboard();

    assertThat(phone.field("Name")).hasValue("Ada");
    assertThat(phone.field("Password")).hasAttribute("type", "password");
    assertThat(phone.field("Password")).isEmpty();
    phone.type("Name", " Lovelacx");
    keyboard.press("Backspace");
    keyboard.insertText("e 李👩‍💻");
    keyboard.press("Backspace");
    keyboard.press("Home");
    keyboard.type("Ms ");
    phone.type("Mail", "ada@example.org");
    phone.field("Password").fill("pässword 1!");
    phone.type("Story", "one\ntwo");
    phone.type("Comment", "Hellp");
    keyboard.press("Backspace");
    keyboard.type("o");
    phone.tap(MAGENTA);

    awaitRecorded(
        site,
        "values",
        "[\"Ms Ada Lovelace 李\",\"ada@example.org\",\"pässword 1!\",\"one\\ntwo\",\"Hello\"]");
  }

  @ParameterizedTest
  @CsvSource({"Story, story", "Letter, letter"})
  void aRealRichTextEditorStaysVisibleAndTakesTextAndEnter(String label, String name) {
    handOff(site.url("/widgets/editors.html"));
    phone.open(handoff);

    phone.type(label, "!\nSecond");

    Wait.eventually(
        () -> assertThat(site.recorded(name)).last().isEqualTo("Old " + name + "!\nSecond"));
    assertThat(phone.field(label)).hasCSS("background-color", "rgba(0, 0, 0, 0)");
  }

  @ParameterizedTest
  @CsvSource({
    "code-editors.html, 0, five",
    "code-editors.html, 1, six",
    "code-editors.html, 2, ace",
    "monaco.html, 0, monaco"
  })
  void aRealCodeEditorTakesText(String path, int index, String name) {
    handOff(site.url("/widgets/" + path + "?lines=400"));
    phone.open(handoff);

    phone.type(phone.tab().locator(".editor").nth(index), "70707");
    finish();

    page.click("text=Save " + name);
    assertThat(site.recorded(name))
        .singleElement()
        .asString()
        .containsOnlyOnce("70707")
        .contains("399");
  }

  @Test
  void aButtonInsideTheFocusedFieldStaysInReachAndDoneCommitsTheField() {
    openOnPhone(
        """
        <div style="position: relative; width: 300px">
          <input type=password aria-label=Password onchange="record('changed', value)" style="width: 300px; height: 40px">
          <div onmousedown="event.preventDefault()" onclick="record('eye')"
            style="position: absolute; top: 10px; right: 10px; width: 24px; height: 24px; background: #f0f"></div>
        </div>""");

    phone.type("Password", "ab");
    phone.tap(MAGENTA);
    awaitRecorded(site, "eye", "true");

    finish();
    assertThat(site.recorded("changed")).containsExactly("ab");
  }

  @Test
  void aWholeCodeInTheFirstBoxFillsEveryBox() {
    openOnPhone(
        """
        <h1>Code</h1><form></form>
        <script>
          const boxes = [1, 2, 3, 4, 5, 6].map((n) =>
            Object.assign(document.createElement('input'), { ariaLabel: `Digit ${n}`, maxLength: 1, size: 1 }));
          document.forms[0].append(...boxes);
          document.forms[0].oninput = ({ target }) => {
            target.nextElementSibling?.focus();
            if (boxes.every(({ value }) => value)) record('code', boxes.map(({ value }) => value).join(''));
          };
        </script>""");

    phone.field("Digit 1").fill("7391");
    assertThat(phone.field("Digit 5")).isFocused();
    phone.tab().keyboard().type("58");

    awaitRecorded(site, "code", "739158");
    assertThat(phone.field("Digit 1")).hasValue("7");
  }

  @Test
  void aFieldInAFrameOfAnotherSiteLiesOverItsPicture() {
    var bank = sites.fresh("example.net");
    var card =
        bank.page(
            "/",
            """
            <form onsubmit="record('card', number.value); return false">
              <input id=number aria-label="Card number" autocomplete=cc-number style="margin: 30px; background: #f0f; border: 0; height: 30px">
            </form>""");
    openOnPhone(
        """
        <h1>Pay</h1><input aria-label=Covered style="position: absolute; top: 0"><p style="position: absolute; top: 0; margin: 0; height: 40px; width: 100%%; background: #eee">Notice</p>
        <div id=host></div>
        <script>host.attachShadow({ mode: 'closed' }).innerHTML = '<iframe src="%s" style="margin: 40px 20px"></iframe>';</script>"""
            .formatted(card));

    assertThat(phone.field("Card number")).hasAttribute("autocomplete", "cc-number");
    phone.tap(MAGENTA);
    assertThat(phone.field("Card number")).isFocused();
    phone.tab().keyboard().type("4242424242424242\n");

    awaitRecorded(bank, "card", "4242424242424242");
    assertThat(phone.field("Covered")).hasCount(0);
  }

  @Test
  void aSelectAndADateAreChosenNativelyAndMasked() {
    openOnPhone(
        """
        <form onchange="record('chosen', event.target.value)">
          <label for=pet>First pet</label>
          <select id=pet><option>Choose<optgroup label=Small><option value=h>Hamster<option value=g>Gerbil</optgroup></select>
          <label>Born <input type=date></label>
        </form>""");

    phone.field("First pet").selectOption("Gerbil");
    phone.field("Born").fill("1984-03-09");

    awaitRecorded(site, "chosen", "g", "1984-03-09");
    finish();
    assertThat(page.snapshot())
        .doesNotContain("1984")
        .doesNotContainPattern("Gerbil.*selected|: Gerbil");
  }

  @Test
  void dialogsAreAnsweredOnThePhone() {
    openOnPhone(
        "<h1>Dialogs</h1>"
            + patch(MAGENTA, "record('confirm', confirm('Delete the draft?'))")
            + patch(
                CYAN, "alert('Saved.'); document.body.append('Got ' + prompt('Memorable word?'))"));

    phone.tap(MAGENTA);
    assertThat(phone.dialog()).containsText(site.origin() + " asksDelete the draft?");
    phone.checkAccessibility("confirm");
    phone.press("Cancel");
    assertThat(phone.dialog()).isHidden();
    phone.tap(MAGENTA);
    phone.press("OK");
    awaitRecorded(site, "confirm", "false", "true");

    assertThat(phone.dialog()).isHidden();
    phone.tap(CYAN);
    assertThat(phone.dialog()).containsText("Saved.");
    phone.press("OK");
    phone.field("Memorable word?").fill("marzipan");
    phone.press("OK");
    assertThat(phone.dialog()).isHidden();
    finish();
    assertThat(page.snapshot()).contains("Got ••••");
    assertThat(chromium.frontUrl()).isEqualTo("about:blank");
  }

  @Test
  void aDialogThatTheAgentLeftOpenIsAnsweredOnThePhone() {
    page =
        agent.open(
            site.page(
                "/", "<button onclick=\"record('confirm', confirm('Really?'))\">Go</button>"));
    page.click(page.ref("button \"Go\""));
    handoff = agent.handOff(site.host(), "page_id", page.id());

    phone.continueAt(handoff.link());
    assertThat(phone.tab().locator(".address")).hasText(site.origin());
    phone.press("OK");

    awaitRecorded(site, "confirm", "true");
    phone.awaitPicture();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void httpBasicIsAnsweredOnThePhone(boolean hasAgentMetIt) {
    var expected = "Basic " + Base64.getEncoder().encodeToString("ada:s3same-open".getBytes(UTF_8));
    var url =
        site.route(
            "/",
            request ->
                expected.equals(request.headers().getFirst("Authorization"))
                    ? Response.html("<h1>Welcome, s3same-open</h1>" + patch(MAGENTA, ""))
                    : Response.html("No")
                        .status(401)
                        .header("WWW-Authenticate", "Basic realm=Intranet"));
    if (hasAgentMetIt) {
      handOff(url);
    } else {
      handoff = agent.handOff(addIdentity(site));
    }

    phone.continueAt(handoff.link());
    phone.field("Username").fill("ada");
    phone.checkAccessibility("login");
    phone.field("Password").fill("wrong-password");
    phone.press("Sign in");
    assertThat(phone.field("Username")).isEmpty();
    phone.field("Username").fill("ada");
    phone.field("Password").fill("s3same-open");
    phone.press("Sign in");
    phone.find(MAGENTA);

    assertThat(finish().snapshot()).contains("Welcome, ••••");
  }

  @Test
  void aPhotoGoesToAVisibleAndToAHiddenFileInput() throws Exception {
    var bytes = new byte[3_000_000];
    new Random(14).nextBytes(bytes);
    var photo = new FilePayload("passport.jpg", "image/jpeg", bytes);
    site.route(
        "/upload",
        request -> Response.text("text/plain", sha256(request.body().getBytes(ISO_8859_1))));
    openOnPhone(
        """
        <form onchange="send(event.target)">
          <label>Front <input id=front type=file accept="image/*" capture=environment></label>
          <input id=selfie type=file accept="image/*" capture=user hidden>
        </form>
        <script>
          async function send({ id, files: [file] }) {
            record(id, `${file.name} ${file.type} ${await (await fetch('/upload', { method: 'POST', body: file })).text()}`);
          }
        </script>"""
            + patch(MAGENTA, "selfie.click()"));

    assertThat(phone.field("Front")).hasAttribute("capture", "environment");
    phone.field("Front").setInputFiles(photo);
    awaitRecorded(site, "front", "passport.jpg image/jpeg " + sha256(bytes));

    phone.tap(MAGENTA);
    assertThat(phone.field("Choose a file")).hasAttribute("capture", "user");
    phone.checkAccessibility("files");
    phone.field("Choose a file").setInputFiles(photo);
    awaitRecorded(site, "selfie", "passport.jpg image/jpeg " + sha256(bytes));
    assertThat(phone.dialog()).isHidden();
  }

  private static String sha256(byte[] bytes) throws Exception {
    return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(bytes));
  }

  @Test
  void backReloadTabEscapeAndTheKeyboardHaveButtons() {
    var keys = "<script>onkeydown = ({ key }) => record('key', key)</script>";
    site.page("/paid", FOR_PHONES + "<h1>Paid</h1>" + keys + patch(CYAN, ""));
    openOnPhone("<h1>Pay</h1><form method=post action=/paid>" + patch(MAGENTA, "") + "</form>");
    phone.tap(MAGENTA);
    phone.find(CYAN);

    phone.press("Tab");
    phone.press("Escape");
    phone.press("Keyboard");
    phone.tab().keyboard().type("hi");
    phone.press("Close the keyboard");
    awaitRecorded(site, "key", "Tab", "Escape", "h", "i");

    phone.press("Reload");
    Wait.eventually(
        () ->
            assertThat(site.requests("/paid"))
                .extracting(request -> request.method())
                .containsExactly("POST", "GET"));
    phone.press("Back");
    phone.find(MAGENTA);
  }

  @Test
  void aSitesOwnPasskeyAndALiveCameraAreExplained() {
    site = sites.at("localhost");
    var url =
        site.page(
            "/",
            FOR_PHONES
                + "<h1 style='height: 120px'>Verify</h1>"
                + patch(
                    MAGENTA,
                    "navigator.credentials.get({ publicKey: { challenge: new Uint8Array(16) } }).catch(({ name }) => record('refused', name))")
                + patch(
                    CYAN,
                    "navigator.mediaDevices.getUserMedia({ video: true }).catch(({ name }) => record('refused', name))"));
    relay.cli("identity", "add", "local", site.origin());
    handoff = agent.handOff("local", "url", url);
    phone.open(handoff);

    phone.tap(MAGENTA);
    phone.awaitText("its own passkey, which cannot be used from here");
    phone.checkAccessibility("notice");
    phone.tap(CYAN);
    phone.awaitText("a live camera or microphone, which cannot be used from here");

    awaitRecorded(site, "refused", "NotAllowedError", "NotAllowedError");
    assertThat(chromium.frontUrl()).isEqualTo("about:blank");
  }
}
