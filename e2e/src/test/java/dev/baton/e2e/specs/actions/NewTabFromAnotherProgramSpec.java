package dev.baton.e2e.specs.actions;

import static dev.baton.e2e.harness.Wait.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.Desktop;
import dev.baton.e2e.harness.OwnEnvironment;
import dev.baton.e2e.harness.Response;
import dev.baton.e2e.harness.Spec;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * While another program has the focus, the extension creates the tabs that a page opens. They must
 * behave as if the page had opened them itself.
 */
@EnabledOnOs(OS.LINUX)
@OwnEnvironment(
    desktop = true,
    chromium = "--unsafely-treat-insecure-origin-as-secure=*.example.org")
class NewTabFromAnotherProgramSpec extends Spec {
  private static final String RECORDS_OPENER =
      "<script>record('new', `${opener !== null} ${document.referrer !== ''}`)</script>";
  private Desktop desktop;

  @BeforeEach
  void focusAnotherProgram() {
    desktop = chromium.display().desktop();
    desktop.focus(Desktop.OTHER_PROGRAM);
  }

  @AfterEach
  void assertTheOtherProgramKeptTheFocus() {
    eventually(() -> assertThat(desktop.focusedTitle()).isEqualTo(Desktop.OTHER_PROGRAM));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          <a id=go href=/new target=_blank>Go</a>                                            | false true
          <form action=/new method=post target=_blank rel=noreferrer><button id=go>Go</form> | false false
          <a id=go href=/new target=_blank rel=opener>Go</a>                                 | true true
          """)
  void theOpenerAndTheReferrerAreAsThePageSays(String opener, String hasOpenerAndReferrer) {
    site.page("/new", RECORDS_OPENER);

    assertThat(agent.open(site.page("/", opener)).click("#go").each("opened_pages", "url"))
        .hasSize(1);

    eventually(() -> assertThat(site.recorded("new")).containsExactly(hasOpenerAndReferrer));
  }

  @ParameterizedTest
  @CsvSource({
    "same-origin-allow-popups, false, true",
    "same-origin-allow-popups, true, true",
    "same-origin, false, true",
    "same-origin, true, false"
  })
  void theCrossOriginOpenerPolicyIsRespected(
      String policy, boolean isElsewhere, boolean keepsOpener) {
    // Chrome heeds the policy only from a secure origin.
    var secure = sites.fresh("example.org");
    var destination = isElsewhere ? site : secure;
    var recordsOpener = Response.html(RECORDS_OPENER);
    var url =
        destination.route(
            "/new", request -> isElsewhere ? recordsOpener : isolated(recordsOpener, policy));
    var opens =
        "<button onclick=\"window.open('%s')\">Go</button><a href=%s target=_blank>Link</a>";
    var page =
        agent.open(
            secure.route(
                "/", request -> isolated(Response.html(opens.formatted(url, url)), policy)));

    page.click("button");
    eventually(
        () -> assertThat(destination.recorded("new")).containsExactly(keepsOpener + " true"));
    page.click("a");
    eventually(
        () ->
            assertThat(destination.recorded("new"))
                .containsExactly(keepsOpener + " true", "false true"));
  }

  private static Response isolated(Response response, String policy) {
    return response
        .header("Cross-Origin-Opener-Policy", policy)
        .header(
            "Cross-Origin-Embedder-Policy",
            policy.equals("same-origin") ? "require-corp" : "unsafe-none")
        .header("Content-Security-Policy", "frame-src 'none'; require-trusted-types-for 'script'");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<button onclick=\"for (const n of [1, 2, 3]) window.open('/new')\">Go</button>",
        "<form action=/new method=post target=_blank onsubmit='this.submit()'><button>Go</button></form>"
      })
  void aClickOpensOneTab(String opener) {
    site.page("/new", "<h1>New</h1>");

    var reply = agent.open(site.page("/", opener)).click("button");

    assertThat(reply.each("opened_pages", "url")).hasSize(1);
    assertThat(site.requests("/new")).hasSize(1);
  }

  @Test
  void aSandboxThatAllowsNoPopUpsGetsNone() {
    site.page("/frame", "<a href=/new target=_blank>Go</a>");
    var page =
        agent.open(
            site.page(
                "/", "<iframe src=/frame sandbox='allow-scripts allow-same-origin'></iframe>"));

    assertThat(page.click("a").has("opened_pages")).isFalse();
    assertThat(site.requests("/new")).isEmpty();
  }

  @Test
  void aNamedTabIsUsedAgainAndANamedFrameIsNoTab() {
    site.route(
        "/new", request -> Response.html("<script>record('in', name + location.search)</script>"));
    var page =
        agent.open(
            site.page(
                "/",
                """
                <button onclick="window.open('/new?1', 'help')">One</button>
                <a href=/new?2 target=help>Two</a>
                <a href=/new?3 target=pane>Three</a><iframe name=pane></iframe>"""));

    assertThat(page.click("text=One").has("opened_pages")).isTrue();
    assertThat(page.click("text=Two").has("opened_pages")).isFalse();
    eventually(() -> assertThat(site.recorded("in")).hasSize(2));
    page.call("browser_navigate", "action", "reload");
    assertThat(page.click("text=Two").has("opened_pages")).isFalse();
    assertThat(page.click("text=Three").has("opened_pages")).isFalse();

    eventually(
        () ->
            assertThat(site.recorded("in"))
                .containsExactlyInAnyOrder("help?1", "help?2", "help?2", "pane?3"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          const { document: d } = window.open(); d.write('<h1>Receipt</h1>'); d.close()
          const url = self.URL.createObjectURL(new Blob(['Receipt'], { type: 'text/html' })); window.open(url); self.URL.revokeObjectURL(url)
          """)
  void aWrittenDocumentOrBlobIsShownInTheNewTab(String script) {
    var page = agent.open(site.page("/", "<button onclick=\"%s\">Go</button>".formatted(script)));
    var before = chromium.tabs();

    assertThat(page.click("button").each("opened_pages", "page_id")).hasSize(1);

    var known = before.stream().map(tab -> tab.id()).toList();
    var opened = chromium.tabs().stream().filter(tab -> !known.contains(tab.id())).toList();
    assertThat(opened).hasSize(1);
    eventually(
        () ->
            assertThat(
                    chromium.devTools().evaluate(opened.get(0), "document.body.innerText").asText())
                .isEqualTo("Receipt"));
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aFramesLeavePromptIsReported(boolean isElsewhere) {
    var editor = isElsewhere ? sites.fresh("example.net") : site;
    var frame = editor.page("/editor", "<input><script>onbeforeunload = () => 'Unsaved'</script>");
    var next = site.page("/next", "<h1>Next</h1>");
    var page =
        agent.open(
            site.page("/", "<a href=/next>Next</a><iframe src=%s></iframe>".formatted(frame)));
    page.click("input");

    var asked = isElsewhere ? page.navigate(next) : page.click("a");

    assertThat(asked.field("dialog").path("type").asText()).isEqualTo("beforeunload");
    assertThat(page.call("browser_handle_dialog", "accept", true).string("url")).isEqualTo(next);
  }

  @Test
  void aPageLoadedDuringAHoldShowsOneLeavePrompt() {
    var next = site.page("/next", "<h1>Next</h1>");
    var guarded =
        """
        <a href=/next>Next</a>
        <script>
          addEventListener('beforeunload', (event) => { event.preventDefault(); event.returnValue = 'Unsaved' });
          onbeforeunload = () => 'Unsaved';
        </script>""";
    var handoff = agent.handOff(addIdentity(site), "url", site.page("/", guarded));
    person.complete(handoff);
    person.disconnect();
    var page = agent.page(agent.call("browser_pages").each("pages", "page_id").get(0));
    eventually(() -> page.call("browser_snapshot"));
    desktop.focus(Desktop.OTHER_PROGRAM);

    assertThat(page.click("a").field("dialog").path("type").asText()).isEqualTo("beforeunload");
    assertThat(page.call("browser_handle_dialog", "accept", true).string("url")).isEqualTo(next);
  }

  @Test
  void aDownloadInANewTabGoesToTheAgent() {
    site.route(
        "/file",
        request ->
            Response.text("text/csv", "a,b")
                .header("Content-Disposition", "attachment; filename=a.csv"));

    var reply = agent.open(site.page("/", "<a href=/file target=_blank>Go</a>")).click("a");

    assertThat(reply.each("downloads", "name")).containsExactly("a.csv");
  }
}
