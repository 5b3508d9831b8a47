package dev.baton.e2e.specs.snapshots;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.AgentPage;
import dev.baton.e2e.harness.Response;
import dev.baton.e2e.harness.Spec;
import dev.baton.e2e.harness.Wait;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** Reading frames: each frame is checked against the grant for its own origin. */
class FrameSpec extends Spec {
  private static final String PAY =
      "<title>Private title</title><label>Holder <input></label><button>Pay now</button>";

  private AgentPage openWithFrame(String url) {
    return agent.open(site.page("/", "<h1>Shop</h1><iframe src='" + url + "'></iframe>"));
  }

  /** "Allow all sites" still asks for localhost. */
  private String ungrantedPage() {
    return sites.at("localhost").page("/pay", PAY);
  }

  @Test
  void framesOfOtherSitesAreEnteredHoweverDeepAndInShadowRoots() {
    var inner = sites.fresh("example.org").page("/", PAY);
    var outer =
        sites.fresh("example.net").page("/", "<iframe title=Inner src='" + inner + "'></iframe>");
    var page =
        agent.open(
            site.page(
                "/",
                """
                <div><template shadowrootmode="closed"><iframe title="Outer" src="%s"></iframe></template></div>
                <script>addEventListener('message', () => record('heard', 1))</script>
                """
                    .formatted(outer)));

    assertThat(Outlines.withoutRefs(page.latest().snapshot()))
        .isEqualTo(
            """
            - iframe "Outer"
              - iframe "Inner"
                - textbox "Holder"
                - button "Pay now"\
            """);
    assertThat(page.fill(page.ref("Holder"), "Zoë").snapshot()).contains(": Zoë");
  }

  @Test
  void blankSrcdocAndBlobFramesInheritTheirOriginAndDataFramesAreNotRead() {
    var page =
        agent.open(
            site.page(
                "/",
                """
                <iframe id="blank"></iframe> <iframe id="blob"></iframe>
                <iframe srcdoc="In srcdoc"></iframe> <iframe sandbox srcdoc="In sandbox"></iframe>
                <iframe src="data:text/html,In data"></iframe>
                <script>
                  blank.contentDocument.body.append('In blank');
                  blob.src = URL.createObjectURL(new Blob(['In blob'], { type: 'text/html' }));
                </script>
                """));

    assertThat(page.snapshot())
        .contains("In blank", "In blob", "In srcdoc", "In sandbox", "cannot be read")
        .doesNotContain("In data");
  }

  @Test
  void aFrameOfAnUngrantedSiteIsOneLineUntilThePersonAllowsIt() {
    var page = openWithFrame(ungrantedPage());
    var iframe = page.ref("iframe");

    assertThat(page.latest().snapshot()).contains("localhost", "browser_snapshot with this ref");
    assertThat(page.call("browser_snapshot", "find", "Pay").snapshot()).startsWith("No match");
    assertThat(page.call("browser_read").string("markdown")).contains("not allowed yet");
    assertThat(page.attempt("browser_click", "ref", "button").errorCode())
        .isEqualTo("element_not_found");
    assertThat(page.attempt("browser_wait_for", "text", "Pay now", "timeout_s", 1).errorCode())
        .isEqualTo("timeout");
    assertThat(agent.transcript()).doesNotContain("Holder", "Private title", "/pay");

    var pending = page.attempt("browser_snapshot", "ref", iframe);
    assertThat(pending.errorCode()).isEqualTo("consent_pending");
    person.answerConsent(pending, "Allow once");

    assertThat(page.call("browser_snapshot", "ref", iframe).snapshot()).contains("Pay now");
  }

  @Test
  void aFrameIsJudgedByWhereItEndsUpAndNotByItsSrc() {
    var ungranted = ungrantedPage();

    var page = openWithFrame(site.route("/bounce", request -> Response.redirect(ungranted)));

    assertThat(page.snapshot()).contains("not allowed yet").doesNotContain("Pay now");
  }

  @Test
  void nothingInsideAnUngrantedFrameIsEntered() {
    var granted = site.page("/inner", "Nested own page");
    var markup = "<iframe src='" + granted + "'></iframe><iframe srcdoc='Nested srcdoc'></iframe>";

    var page = openWithFrame(sites.at("localhost").page("/", markup));

    assertThat(page.snapshot()).contains("not allowed yet").doesNotContain("Nested");
  }

  @Test
  void aRefIsStaleOnceItsFrameNavigates() {
    var page = openWithFrame(site.page("/inner", "<a href='" + ungrantedPage() + "'>Leave</a>"));
    var link = page.ref("Leave");

    assertThat(page.click(link).snapshot()).contains("not allowed yet");
    assertThat(page.attempt("browser_snapshot", "ref", link).errorCode()).isEqualTo("stale_ref");
  }

  @Test
  void aHiddenFrameIsNotSearched() {
    var framed = sites.fresh("example.net").page("/", PAY);
    var markup = "<button>Pay later</button><iframe style='visibility: hidden' src='%s'></iframe>";
    var page = agent.open(site.page("/", markup.formatted(framed)));

    assertThat(page.call("browser_snapshot", "ref", "button").snapshot()).contains("Pay later");
    assertThat(agent.transcript()).doesNotContain("Pay now");
  }

  @Test
  void aFrozenFrameDoesNotBlockTheRestOfTheSnapshot() {
    var frozen = "<script>onmessage = () => { record('frozen', 1); for (;;); }</script>";
    var markup =
        "<h1>Shop</h1><iframe src='%s'></iframe><script>new EventSource('/go').onerror = () => frames[0].postMessage(1, '*')</script>";
    var go = new CompletableFuture<Response>();
    var framed = sites.fresh("example.org");
    site.route("/go", request -> go.get());
    var page = agent.open(site.page("/", markup.formatted(framed.page("/", frozen))));
    go.complete(Response.text("text/plain", ""));
    Wait.until("the frame to freeze", () -> !framed.recorded("frozen").isEmpty());

    assertThat(page.snapshot()).contains("heading \"Shop\"", "not answering");
  }

  @Test
  void aPopUpThatThePageWroteBelongsToItsSite() {
    var script = "window.open('').document.write('<h1>Receipt</h1>')";
    var page = agent.open(site.page("/", "<button onclick=\"" + script + "\">Print</button>"));

    var opened = page.click("text=Print").field("opened_pages").get(0);

    assertThat(agent.page(opened.get("page_id").asText()).snapshot()).contains("Receipt");
  }

  @Test
  void aPageAtABlobOfItsSiteIsSeen() {
    var script =
        "location = window.URL.createObjectURL(new Blob(['<h1>Report</h1>'], { type: 'text/html' }))";
    var page = agent.open(site.page("/", "<button onclick=\"" + script + "\">Show</button>"));

    page.click("text=Show");

    assertThat(page.snapshot()).contains("heading \"Report\"");
  }

  @Test
  void theBrowsersErrorPageIsNotRead() {
    var broken = site.route("/loop", request -> Response.redirect("/loop"));
    var page = agent.open(site.page("/", "<a href='" + broken + "'>Go</a>"));

    page.attempt("browser_click", "ref", "text=Go");

    assertThat(page.attempt("browser_snapshot").errorCode()).isEqualTo("navigation_failed");
  }

  @Test
  void aPageThatLeftItsSiteReturnsOnlyTheOrigin() {
    var elsewhere = sites.fresh("example.net");
    var page = agent.open(site.page("/", "<a href='" + elsewhere.page("/pay", PAY) + "'>Go</a>"));

    var reply = page.click("text=Go");

    assertThat(reply.field("outside_identity").asBoolean()).isTrue();
    assertThat(reply.string("url")).isEqualTo(elsewhere.origin());
    for (var tool : List.of("browser_snapshot", "browser_read", "browser_take_screenshot")) {
      assertThat(page.attempt(tool).errorCode()).as(tool).isEqualTo("outside_identity");
    }
    assertThat(agent.transcript()).doesNotContain("Pay now", "Private title", "/pay");
  }

  @Test
  void aSignInFormNeedsThePersonInALargeFrameButNotInASmallOne() {
    var form =
        site.page(
            "/form",
            """
            <h1>Sign in</h1>
            <form><label>Email <input></label><label>Password <input type="password"></label>
            <button>Sign in</button></form>
            """);
    var frame = "<iframe src='" + form + "' style='%s'></iframe>";

    var large = agent.open(site.page("/large", frame.formatted("width: 90vw; height: 90vh")));
    var small =
        agent.open(
            site.page(
                "/small",
                "<p>News of the day.".repeat(200)
                    + frame.formatted("position: fixed; top: 0; right: 0")));

    assertThat(large.latest().field("needs_person").path("kind").asText()).isEqualTo("login");
    assertThat(small.latest().has("needs_person")).isFalse();
  }
}
