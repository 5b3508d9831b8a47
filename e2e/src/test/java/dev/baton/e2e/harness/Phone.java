package dev.baton.e2e.harness;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.microsoft.playwright.CDPSession;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.ColorScheme;
import com.microsoft.playwright.options.WaitForSelectorState;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.nio.file.Files;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import javax.imageio.ImageIO;

/**
 * The person's phone: a second Chromium without the extension, with one tab that has a phone's
 * screen, touch input and a virtual authenticator for passkeys.
 */
public final class Phone implements AutoCloseable {
  private static final int WIDTH = 390;
  private static final int HEIGHT = 664;
  private static final int DENSITY = 2;
  private static final String USER_AGENT =
      "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko)"
          + " Chrome/140.0.0.0 Mobile Safari/537.36";

  private final Chromium chromium = Chromium.withoutExtensions();
  private final Person owner;
  private final Page tab;
  private final CDPSession devTools;
  private final String authenticatorId;

  public Phone() {
    owner = new Person(chromium.start("--ignore-certificate-errors"));
    tab = owner.tabs().get(0);
    devTools = tab.context().newCDPSession(tab);
    send("Emulation.setUserAgentOverride", Map.of("userAgent", USER_AGENT));
    send("Emulation.setTouchEmulationEnabled", Map.of("enabled", true, "maxTouchPoints", 5));
    send("Emulation.setFocusEmulationEnabled", Map.of("enabled", true));
    send("WebAuthn.enable", Map.of());
    var authenticator =
        Map.of(
            "protocol", "ctap2",
            "transport", "internal",
            "hasResidentKey", true,
            "hasUserVerification", true,
            "isUserVerified", true);
    authenticatorId =
        send("WebAuthn.addVirtualAuthenticator", Map.of("options", authenticator))
            .get("authenticatorId")
            .getAsString();
    setScreen(WIDTH, HEIGHT);
  }

  /** Presses Add a phone in the person's popup, and returns the link that it shows. */
  public static String invitationOf(Person person) {
    var popup = person.popup();
    Person.press(Person.button(popup, "Add a phone"));
    var page = person.tabAt(Chromium.EXTENSION + "/add-device.html");
    var link = page.getByText("/device#").textContent();
    page.close();
    popup.close();
    return link;
  }

  /** Adds this phone to the person's browser. */
  public void addTo(Person person) {
    addAt(invitationOf(person));
  }

  public void addAt(String link) {
    tab.navigate(link);
    press("Add this phone");
    awaitText("This phone is added");
  }

  /** Opens a link and presses Continue here. The authenticator answers by itself. */
  public void continueAt(String link) {
    tab.navigate(link);
    press("Continue here");
  }

  /** Continues a handoff here, and waits for the page's first picture. */
  public void open(Handoff handoff) {
    continueAt(handoff.link());
    awaitPicture();
  }

  public void awaitPicture() {
    tab.getByLabel("The live page").waitFor();
    tab.locator(".cover, .dimmed")
        .waitFor(new Locator.WaitForOptions().setState(WaitForSelectorState.DETACHED));
  }

  public Locator button(String name) {
    return Person.button(tab, name);
  }

  public void press(String name) {
    button(name).click();
  }

  /** The native input that has this label. */
  public Locator field(String label) {
    return tab.getByLabel(label, new Page.GetByLabelOptions().setExact(true));
  }

  /** Taps a native input, and types into it key by key. */
  public void type(String label, String text) {
    type(field(label), text);
  }

  public void type(Locator field, String text) {
    field.waitFor();
    var box = field.boundingBox();
    fingers().tap(new Fingers.Point(box.x + box.width / 2, box.y + box.height / 2));
    Wait.until(
        "the focus in " + field,
        () -> field.evaluate("field => field === document.activeElement").equals(true));
    tab.keyboard().type(text);
  }

  public void awaitText(String text) {
    tab.getByText(text).waitFor();
  }

  public Locator dialog() {
    return tab.getByRole(AriaRole.DIALOG);
  }

  public Fingers fingers() {
    return new Fingers(this);
  }

  /**
   * Whether the page on the phone's screen has a patch of this colour, such as {@code 0xff00ff}.
   */
  public boolean shows(int rgb) {
    return ColourPatch.in(screenshot(), rgb).isPresent();
  }

  /** Waits until the phone's screen has a patch of this colour at rest, and returns its centre. */
  public Fingers.Point find(int rgb) {
    var last = new Fingers.Point[] {new Fingers.Point(-1, -1)};
    Wait.until(
        "a patch of #%06x on the phone".formatted(rgb),
        () -> {
          var before = last[0];
          var patch = ColourPatch.in(screenshot(), rgb);
          patch.ifPresent(
              found -> last[0] = new Fingers.Point(found.x() / DENSITY, found.y() / DENSITY));
          return patch.isPresent() && last[0].distanceTo(before) < 1;
        });
    return last[0];
  }

  /** Taps the patch of this colour, as a person who sees it would. */
  public void tap(int rgb) {
    fingers().tap(find(rgb));
  }

  public void setScreen(int width, int height) {
    send(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", height, "deviceScaleFactor", DENSITY, "mobile", true));
  }

  /**
   * Checks the screen with axe-core, in both themes, at the smallest width and on its side. With
   * {@code -Dscreenshots} it saves screenshots in {@code target/screens}.
   */
  public void checkAccessibility(String name) {
    for (var size : List.of(List.of(320, 568), List.of(750, 342), List.of(WIDTH, HEIGHT))) {
      setScreen(size.get(0), size.get(1));
      for (var scheme : List.of(ColorScheme.DARK, ColorScheme.LIGHT)) {
        var title = "phone-" + name + "-" + size.get(0) + "-" + scheme;
        tab.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(scheme));
        AccessibilityCheck.checkAsItIs(tab, title);
        if (AccessibilityCheck.SAVES_SCREENSHOTS) {
          var folder = Project.TARGET.resolve("screens");
          Unchecked.run(
              () -> Files.write(Files.createDirectories(folder).resolve(title + ".png"), png()));
        }
      }
    }
  }

  /** Whether the authenticator recognises the person's face or finger. */
  public void setPersonVerified(boolean isVerified) {
    send(
        "WebAuthn.setUserVerified",
        Map.of("authenticatorId", authenticatorId, "isUserVerified", isVerified));
  }

  /**
   * Makes the authenticator answer without the flag for a verified person, or with a bad signature.
   */
  public void spoilPasskeyAnswers(boolean isUnverified, boolean hasBadSignature) {
    send(
        "WebAuthn.setResponseOverrideBits",
        Map.of(
            "authenticatorId", authenticatorId,
            "isBadUV", isUnverified,
            "isBogusSignature", hasBadSignature));
  }

  public int passkeyCount() {
    return passkeys().size();
  }

  /** A count that rises each time that a passkey answers. */
  public int passkeyUses() {
    return passkeys().stream()
        .mapToInt(passkey -> passkey.getAsJsonObject().get("signCount").getAsInt())
        .sum();
  }

  private List<JsonElement> passkeys() {
    return send("WebAuthn.getCredentials", Map.of("authenticatorId", authenticatorId))
        .getAsJsonArray("credentials")
        .asList();
  }

  public void deletePasskeys() {
    send("WebAuthn.clearCredentials", Map.of("authenticatorId", authenticatorId));
  }

  public Page tab() {
    return tab;
  }

  public Chromium chromium() {
    return chromium;
  }

  /** Sends a DevTools command to the phone's tab. */
  public JsonObject send(String method, Map<String, ?> params) {
    return devTools.send(method, new Gson().toJsonTree(params).getAsJsonObject());
  }

  private BufferedImage screenshot() {
    return Unchecked.get(() -> ImageIO.read(new ByteArrayInputStream(png())));
  }

  private byte[] png() {
    var data = send("Page.captureScreenshot", Map.of("optimizeForSpeed", true)).get("data");
    return Base64.getDecoder().decode(data.getAsString());
  }

  /** Leaves the page, and turns the phone upright. Its passkeys stay. */
  void reset() {
    tab.navigate("about:blank");
    setScreen(WIDTH, HEIGHT);
    setPersonVerified(true);
    spoilPasskeyAnswers(false, false);
  }

  @Override
  public void close() {
    owner.disconnect();
    chromium.close();
  }
}
