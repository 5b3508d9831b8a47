package dev.baton.e2e.specs.access;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.baton.e2e.harness.Wait.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Mouse;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import dev.baton.e2e.harness.AgentPage;
import dev.baton.e2e.harness.OwnEnvironment;
import dev.baton.e2e.harness.OwnEnvironment.Pairing;
import dev.baton.e2e.harness.Person;
import dev.baton.e2e.harness.Reply;
import dev.baton.e2e.harness.Response;
import dev.baton.e2e.harness.Site;
import dev.baton.e2e.harness.Spec;
import dev.baton.e2e.harness.Wait;
import dev.baton.e2e.specs.recipes.RecipeClient;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Deny, Revoke and a disabled identity override every wider permission. */
@OwnEnvironment(pairing = Pairing.EACH_SITE)
class DeniedSitesSpec extends Spec {
  private static final int RED = 0xffff0000;

  private Site wiki;
  private String wikiUrl;
  private String homeUrl;

  @BeforeEach
  void serveASiteAndItsWiki() {
    allowAllSites(false);
    wiki = sites.at("wiki." + site.host());
    wikiUrl =
        wiki.page(
            "/",
            """
            <title>Salaries</title><body style="background: red"><h1>Salaries</h1>
            <script>
              for (const type of ['pointerdown', 'keydown']) addEventListener(type, () => record('touched', type));
            </script>
            """);
    var file =
        wiki.route(
            "/file",
            request ->
                Response.text("text/csv", "Salaries")
                    .header("Content-Disposition", "attachment; filename=Salaries.csv"));
    site.route("/to-wiki", request -> Response.redirect(wikiUrl));
    site.route("/to-file", request -> Response.redirect(file));
    site.page(
        "/framed",
        "<iframe src='%s' style='position: fixed; inset: 0; width: 400px; height: 300px'></iframe>"
            .formatted(wikiUrl));
    homeUrl =
        site.page(
            "/",
            """
            <h1>Home</h1><a id="redirect" href="/to-wiki">Wiki</a> <a id="file" href="/to-file">File</a>
            <a id="popup" href="%s" target="_blank">New tab</a>
            """
                .formatted(wikiUrl));
  }

  @Test
  void denyOverridesAllSitesAndSurvivesARestartUntilItIsUndone() {
    person.answerConsent(tryToOpen(wikiUrl), "Deny");
    allowAllSites(true);
    person.disconnect();
    chromium.quit();
    awaitOffline();
    chromium.start();
    awaitOnline();

    assertThat(tryToOpen(wikiUrl).errorCode()).isEqualTo("consent_denied");
    assertThat(wiki.requests("/")).isEmpty();

    person.pressInPopup("Undo");
    assertThat(tryToOpen(wikiUrl).snapshot()).contains("Salaries");
  }

  @Test
  void denyOverridesAParentDomainsGrantOnEveryRoute() {
    person.answerConsent(tryToOpen(wikiUrl), "Deny");
    person.answerConsent(tryToOpen(homeUrl), "Always allow");

    assertEveryRouteFails(agent.open(homeUrl), "consent_denied");
  }

  @Test
  void aDisabledIdentityOverridesItsParentDomainsIdentityOnEveryRoute() {
    allowAllSites(true);
    addIdentity(wiki);
    var page = agent.open(homeUrl);
    relay.cli("identity", "disable", wiki.host());

    assertThat(
            agent.attempt("browser_handoff", "identity", site.host(), "url", wikiUrl).errorCode())
        .isEqualTo("identity_inactive");
    assertEveryRouteFails(page, "identity_inactive");

    relay.cli("identity", "enable", wiki.host());
    assertThat(page.navigate(wikiUrl).snapshot()).contains("Salaries");
  }

  @Test
  void aRevokedSiteIsAskedForAgainDespiteAllSitesAndAParentsGrant() {
    person.answerConsent(tryToOpen(wikiUrl), "Always allow");
    person.answerConsent(tryToOpen(homeUrl), "Always allow");
    allowAllSites(true);
    var page = agent.open(homeUrl);
    page.navigate(wikiUrl);

    var popup = person.popup();
    row(popup, wiki.host()).getByRole(AriaRole.BUTTON).click();
    assertThat(row(popup, wiki.host())).containsText("revoked");

    var pending = page.attempt("browser_snapshot");
    assertThat(pending.errorCode()).isEqualTo("consent_pending");
    person.answerConsent(pending, "Allow once");
    assertThat(page.snapshot()).contains("Salaries");
    page.call("browser_close");
    assertThat(tryToOpen(wikiUrl).errorCode()).isEqualTo("consent_pending");
  }

  @Test
  void aDeniedOrDisabledSiteStopsARecipeWithoutCountingAsItsFailure() {
    person.answerConsent(tryToOpen(wikiUrl), "Always allow");
    var page = agent.open(wiki.page("/start", "<h1>Start</h1><a href='/'>Staff list</a>"));
    page.click("text=Staff list");
    var recipe = page.call("save_recipe", "task", "Check the payroll").string("recipe_id");
    page.call("browser_close");
    person.pressInPopup("Revoke");
    person.answerConsent(tryToOpen(wikiUrl), "Deny");
    allowAllSites(true);
    var envelope = new RecipeClient(agent, wiki.origin()).pick(recipe).string("id");
    var requests = wiki.requests("/").size();

    for (int run = 0; run < 2; run++) {
      assertThat(agent.attempt("run_recipe", "envelope_id", envelope).errorCode())
          .isEqualTo("consent_denied");
    }
    assertThat(wiki.requests("/")).hasSize(requests);

    person.pressInPopup("Undo");
    agent.open(homeUrl);
    relay.cli("identity", "disable", wiki.host());
    assertThat(agent.attempt("run_recipe", "envelope_id", envelope).errorCode())
        .isEqualTo("identity_inactive");

    relay.cli("identity", "enable", wiki.host());
    assertThat(agent.call("run_recipe", "envelope_id", envelope).text()).contains("Salaries");
  }

  @Test
  void pendingRequestsAreRemovedWhenAWiderGrantCoversThem() {
    tryToOpen(wikiUrl);
    var waiting = agent.begin("browser_open", "url", wikiUrl);
    tryToOpen(sites.fresh("example.net").url("/"));
    tryToOpen(sites.at("localhost").url("/"));

    person.answerConsent(tryToOpen(homeUrl), "Always allow");
    assertThat(waiting.join().snapshot()).contains("Salaries");
    eventually(() -> assertThat(chromium.inWorker("chrome.notifications.getAll()")).hasSize(2));

    allowAllSites(true);
    allowAllSites(false);
    var popup = person.popup();
    assertThat(popup.locator(".request")).hasCount(1);
    assertThat(popup.locator(".request")).containsText("localhost");
  }

  @Test
  void aDoubleClickInThePopupDoesOneThing() {
    person.answerConsent(tryToOpen(wikiUrl), "Always allow");
    person.answerConsent(tryToOpen(sites.fresh("example.net").url("/")), "Always allow");
    person.visit(homeUrl);
    var popup = person.popup();
    var revoke = Person.button(popup, "Revoke");

    doubleClick(revoke.first(), () -> assertThat(revoke).hasCount(1));
    doubleClick(
        Person.button(popup, "Share this tab"),
        () -> assertThat(Person.button(popup, "Take back")).isVisible());
    popup.getByText("Change relay").click();
    doubleClick(
        Person.button(popup, "Unpair"), () -> assertThat(popup.getByText("Yes, forg")).isVisible());

    // The worker answers in order, so by now it has done all that the double clicks asked for.
    Person.button(popup, "Pause agents").click();
    Person.button(popup, "Resume agents").press("Enter");
    assertThat(Person.button(popup, "Pause agents")).isVisible();
    assertThat(popup.getByRole(AriaRole.STATUS)).hasText("Connected");
    assertThat(row(popup, "example.net")).containsText("always");
  }

  /** The second press comes once the popup has been redrawn, as a person's does. */
  private static void doubleClick(Locator button, Runnable redrawn) {
    button.click();
    redrawn.run();
    var mouse = button.page().mouse();
    mouse.down(new Mouse.DownOptions().setClickCount(2));
    mouse.up(new Mouse.UpOptions().setClickCount(2));
  }

  private void assertEveryRouteFails(AgentPage page, String code) {
    assertThat(agent.attempt("browser_open", "url", wikiUrl, "identity", site.host()).errorCode())
        .isEqualTo(code);
    assertThat(page.attempt("browser_navigate", "url", wikiUrl).errorCode()).isEqualTo(code);
    assertThat(page.attempt("browser_download", "url", wiki.url("/file")).errorCode())
        .isEqualTo(code);
    assertThat(page.attempt("browser_download", "url", site.url("/to-file")).errorCode())
        .isEqualTo(code);
    assertThat(wiki.requests("/")).isEmpty();
    assertThat(wiki.requests("/file")).isEmpty();

    var download = page.click("#file").each("downloads", "download_id").get(0);
    assertThat(page.attempt("browser_download", "download_id", download).errorCode())
        .isEqualTo(code);

    var popup = agent.page(page.click("#popup").each("opened_pages", "page_id").get(0));
    assertThat(popup.attempt("browser_snapshot").errorCode()).isEqualTo(code);
    popup.call("browser_close");

    assertThat(page.click("#redirect").text()).doesNotContain("not allowed yet");
    PageTools.callEach(agent, page.id(), site, "browser_close", "browser_download")
        .forEach((tool, reply) -> assertThat(reply.errorCode()).as(tool).isEqualTo(code));
    agent.call("browser_pages");

    var handoff = agent.handOff(site.host(), "page_id", page.id());
    person.complete(handoff);
    assertThat(handoff.outcome().string("state")).isEqualTo("done");

    assertThat(page.navigate(site.url("/framed")).snapshot())
        .contains(wiki.host())
        .doesNotContain("not allowed yet");
    page.call("browser_read");
    assertThat(page.call("browser_take_screenshot").image().getRGB(200, 200)).isNotEqualTo(RED);
    assertThat(page.attempt("browser_click", "x", 200, "y", 200).errorCode()).isEqualTo(code);

    assertThat(agent.transcript()).doesNotContain("Salaries");
    assertThat(wiki.recorded("touched")).isEmpty();
  }

  private Reply tryToOpen(String url) {
    return agent.attempt("browser_open", "url", url);
  }

  private static Locator row(Page popup, String site) {
    return popup.locator("li").filter(new Locator.FilterOptions().setHasText(site));
  }

  private void allowAllSites(boolean allowed) {
    var popup = person.popup();
    popup.getByLabel("Allow all sites").setChecked(allowed);
    Wait.until(
        "the choice to be stored",
        () ->
            chromium
                    .inWorker("chrome.storage.local.get('permissions')")
                    .at("/permissions/value/allSites")
                    .asBoolean()
                == allowed);
    popup.close();
  }
}
