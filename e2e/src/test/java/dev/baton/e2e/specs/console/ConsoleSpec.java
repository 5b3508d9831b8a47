package dev.baton.e2e.specs.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.baton.e2e.harness.Person.button;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.FilePayload;
import dev.baton.e2e.harness.AccessibilityCheck;
import dev.baton.e2e.harness.MainStory;
import dev.baton.e2e.harness.OwnEnvironment;
import dev.baton.e2e.harness.Response;
import dev.baton.e2e.harness.Spec;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The console in a real browser. Its guards and actions are tested in the relay. */
class ConsoleSpec extends Spec {
  private static final String WIDE_NAME = "W".repeat(64);
  private static final String RECIPE =
      """
      {"site": "jotter.example.com", "title": "Post the note {text}", "parameters": [{"name": "text", "description": "What it says"}], "steps": [
        {"action": "navigate", "url": "https://jotter.example.com/new"},
        {"action": "fill", "locator": "#note", "value": "{text}", "description": "Write the note"},
        {"action": "click", "locator": "#post", "description": "Post it", "irreversible": true}]}""";

  private String newLink() {
    return relay.cli("console").required("link").asText();
  }

  private Page signIn() {
    Page tab = person.visit(relay.url() + "/");
    tab.getByLabel("Sign-in link").fill(newLink());
    button(tab, "Sign in").click();
    assertThat(tab.locator("h1")).hasText("Overview");
    return tab;
  }

  @AfterEach
  void signOut() {
    relay.cli("console", "--sign-out");
  }

  @Test
  void aConsolePageLinkedFromAnotherSiteOpensAfterOneSignIn() {
    String linking = site.page("/", "<a href='%s/agents?q=agent'>Go</a>".formatted(relay.url()));
    Page tab = person.visit(linking);
    tab.getByText("Go").click();
    assertThat(tab.locator("h1")).hasText("Sign in to the console");
    AccessibilityCheck.check(tab, "signed-out");

    assertThat(person.visit(newLink()).locator("h1")).hasText("Overview");
    tab.bringToFront();
    assertThat(tab.getByLabel("Search")).hasValue("agent");

    tab.navigate(linking);
    tab.getByText("Go").click();
    assertThat(tab.locator("h1")).hasText("Agents");
    button(tab, "Sign out").click();
    assertThat(tab.locator("h1")).hasText("Sign in to the console");
  }

  @Test
  void aWebhookIsSetAndItsFailureShownUntilItIsRemoved() {
    Page tab = signIn();
    tab.navigate(relay.url() + "/notifications");
    tab.getByLabel("URL", new Page.GetByLabelOptions().setExact(true))
        .fill(sites.at("127.0.0.1").url("/no-such-hook"));
    button(tab, "Set webhook").click();
    button(tab, "Send a test to the webhook of the workspace default").click();
    assertThat(tab.getByText("The test failed.")).containsText("HTTP 404");
    AccessibilityCheck.check(tab, "notifications");

    tab.navigate(relay.url() + "/handoffs");
    assertThat(tab.getByText("The latest delivery")).containsText("HTTP 404");
    AccessibilityCheck.check(tab, "failed-webhook");
    relay.cli("notify", "remove");
    assertThat(tab.getByText("The latest delivery")).isHidden();
  }

  @Test
  @MainStory
  void everyScreenPassesAxeAndAHandoffIsFollowedLiveAndCancelledByKeyboard() {
    Page tab = signIn();
    String identity = addIdentity(site);
    var handoff = agent.handOff(identity, "reason", "The bank wants the code from your phone.");
    assertThat(tab.getByText("The bank wants")).isVisible();
    AccessibilityCheck.check(tab, "overview");
    relay.cli("identity", "add", WIDE_NAME, "https://" + "w".repeat(60) + ".example.net");
    agent.handOff(WIDE_NAME, "reason", "W".repeat(500));

    for (String page :
        List.of(
            "browsers", "identities", "agents", "workspaces", "audit", "practice", "handoffs")) {
      tab.navigate(relay.url() + "/" + page);
      AccessibilityCheck.check(tab, page);
    }
    button(tab, "Cancel the handoff on " + identity).press("Enter");
    AccessibilityCheck.check(tab, "question");
    tab.keyboard().press("Shift+Tab");
    tab.keyboard().press("Enter");
    assertThat(tab.getByText("Cancelled the handoff.")).isFocused();
    Assertions.assertThat(handoff.state()).isEqualTo("cancelled");
    relay.cli("identity", "remove", WIDE_NAME);

    tab.navigate(relay.url() + "/recipes?q=jotter.example.com");
    tab.getByLabel("File")
        .setInputFiles(
            new FilePayload(
                "note.json", "application/json", RECIPE.getBytes(StandardCharsets.UTF_8)));
    button(tab, "Import").click();
    assertThat(tab.getByText("Added 1,")).isVisible();
    AccessibilityCheck.check(tab, "recipes");
    tab.getByText("Post the note").click();
    assertThat(tab.locator("h1")).containsText("Post the note");
    AccessibilityCheck.check(tab, "recipe");
    button(tab, "Remove this recipe").click();
    button(tab, "Yes, remove").click();
    assertThat(tab.getByText("Removed the recipe")).isVisible();
  }

  @Test
  void aClickOutsideAConfirmationOnlyClosesItAndADoubleClickActsOnce() {
    String identity = addIdentity(site);
    relay.cli("identity", "disable", identity);
    Page tab = signIn();
    tab.navigate(relay.url() + "/identities?q=" + identity);
    var enable = button(tab, "Enable " + identity).boundingBox();

    button(tab, "Remove " + identity).dblclick();
    assertThat(tab.locator("dialog:modal")).isVisible();
    tab.mouse().click(enable.x + enable.width - 2, enable.y + 2);
    assertThat(tab.locator("dialog:modal")).hasCount(0);
    tab.getByText("Agents", new Page.GetByTextOptions().setExact(true)).click();
    tab.getByLabel("Name").fill("hasty");
    button(tab, "Add agent").dblclick();

    assertThat(tab.locator(".secret")).containsText("bt_");
    Assertions.assertThat(relay.cli("audit", "--action", "identity.enable")).isEmpty();
    relay.cli("agent", "revoke", "hasty");
  }

  @Test
  void aFormIsNotSubmittedAgainWhileItsResponseIsPending() {
    Page tab = signIn();
    tab.navigate(relay.url() + "/agents");
    tab.getByLabel("Name").fill("twice");

    Object prevented =
        button(tab, "Add agent")
            .evaluate(
                """
                ({ form }) => {
                  const prevented = [];
                  addEventListener('submit', (event) => prevented.push(event.defaultPrevented));
                  form.requestSubmit();
                  form.requestSubmit();
                  return prevented;
                }""");

    Assertions.assertThat(prevented).isEqualTo(List.of(false, true));
    assertThat(tab.locator(".secret")).containsText("bt_");
    relay.cli("agent", "revoke", "twice");
  }

  @Test
  @OwnEnvironment
  void thePracticeOpensInThisBrowserThoughAnotherWasPairedLater() {
    Page tab = signIn();
    String code = relay.pairingLink().replaceFirst(".*/", "");
    chromium.inWorker(
        """
        new Promise((resolve) => {
          const socket = new WebSocket('%s/extension');
          socket.onopen = () => socket.send(JSON.stringify({ type: 'pair', protocol: 1, version: '0.1.0', code: '%s' }));
          socket.onmessage = () => resolve(socket.close());
        })"""
            .formatted(relay.url().replace("http", "ws"), code));
    tab.navigate(relay.url() + "/setup");
    assertThat(tab.locator("#pairing")).containsText("2 browsers");

    Page practice = tab.waitForPopup(button(tab, "Start the practice")::click);
    person.banner(practice).press("Done");

    assertThat(practice.locator("h1")).hasText("That was a handoff");
  }

  /**
   * Promise 1 of docs/security.md, with the operator signed in in the very browser that the agent
   * uses.
   */
  @Test
  void anAgentThatIsSentToTheConsoleNeitherReadsNorDrivesIt() {
    signIn();
    String console = relay.url() + "/agents";
    String detour = site.route("/detour", request -> Response.redirect(console));
    var page =
        agent.open(site.page("/", "<h1>Shop</h1><iframe src='%s'></iframe>".formatted(console)));

    Assertions.assertThat(page.attempt("browser_download", "url", detour).errorCode())
        .isEqualTo("outside_identity");
    Assertions.assertThat(page.navigate(detour).field("outside_identity").asBoolean()).isTrue();
    Assertions.assertThat(page.attempt("browser_click", "ref", "text=Sign out").errorCode())
        .isEqualTo("outside_identity");
    Assertions.assertThat(page.attempt("browser_take_screenshot").errorCode())
        .isEqualTo("outside_identity");
    page.attempt("browser_read");
    page.attempt("browser_snapshot");

    assertThat(person.tabAt(console).locator("h1")).hasText("Agents");
    Assertions.assertThat(agent.transcript())
        .doesNotContain("Each holds a token", "Agents · Baton");
  }
}
