package dev.baton.e2e.specs.secrets;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.e2e.harness.AgentPage;
import dev.baton.e2e.harness.OwnEnvironment;
import dev.baton.e2e.harness.Reply;
import dev.baton.e2e.harness.Response;
import dev.baton.e2e.harness.Wait;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

/** {@code browser_logs}: what it tells, and what it never does. */
class LogsSpec extends HandOverSpec {
  private static Reply logs(AgentPage page) {
    return page.call("browser_logs");
  }

  private static List<String> lines(Reply reply, String field) {
    return reply.field(field).valueStream().map(JsonNode::asText).toList();
  }

  private void awaitRecord(String name) {
    Wait.until(name, () -> !site.recorded(name).isEmpty());
  }

  @Test
  void theFirstLoadsErrorsAndRequestsAreGivenOnceAndMasked() {
    var other = sites.fresh("example.org");
    other.route(
        "/lib.js",
        request -> Response.text("text/javascript", "throw new Error('from a library')"));
    site.route("/save", request -> Response.text("text/plain", "answer body").status(500));
    site.route("/old", request -> Response.redirect("/save"));
    var page =
        agent.open(
            site.page(
                "/",
                """
                <meta http-equiv="Content-Security-Policy" content="img-src 'none'">
                <h1>Shop</h1><img src="/logo"><input id="field" type="password">
                <script src="%s"></script>
                <script>
                  field.value = 'fig-Tree-9911';
                  console.log('chatter');
                  console.error('Could not %%s', 'save', { status: 500, key: field.value });
                  Promise.reject(new Error('rejected'));
                  Promise.allSettled([
                    fetch('/save?token=abc123&p=' + field.value, { method: 'POST', body: 'sent body', headers: { 'X-Key': 'header' } }),
                    fetch('/old'),
                    fetch('%s'),
                  ]).then(() => record('done'));
                  missing();
                </script>
                """
                    .formatted(other.url("/lib.js"), other.page("/api", "Other"))));
    awaitRecord("done");

    var first = logs(page);

    for (var error :
        List.of(
            "Uncaught Error: from a library",
            "Could not save {status: 500, key: ••••}",
            "Uncaught (in promise) Error: rejected",
            "Uncaught ReferenceError: missing is not defined",
            "Content Security Policy",
            "CORS policy")) {
      assertThat(first.text()).containsOnlyOnce(error);
    }
    assertThat(lines(first, "requests"))
        .contains(
            "GET " + site.url("/") + " 200",
            "POST " + site.url("/save") + "?token=••••&p=•••• 500",
            "GET " + site.url("/old") + " 302",
            "GET " + other.url("/api") + " failed (blocked: CORS MissingAllowOriginHeader)");
    assertThat(first.text())
        .doesNotContain("chatter", "fig-", "abc123", " body", "X-Key", "times)", "advice");
    assertThat(logs(page).text()).doesNotContain("Uncaught", "Could not", "/save");
  }

  @Test
  void errorsOutlastTheirDocumentAndThePageCannotDetectTheirRecording() {
    var page =
        agent.open(
            site.page(
                "/",
                """
                <form action="/next" onsubmit="console.error('No', 'cart'); missing(); return false"><button>Buy</button></form>
                <script>
                  Error.prepareStackTrace = () => record('detected');
                  console.debug(new Error());
                  Error.prepareStackTrace = undefined;
                </script>
                """));
    site.page("/next", "Next <script>console.error('on the next page')</script>");
    page.click("text=Buy");

    assertThat(site.recorded("detected")).isEmpty();
    assertThat(lines(logs(page), "errors"))
        .filteredOn(line -> !line.contains("favicon"))
        .satisfiesExactly(
            line -> assertThat(line).startsWith("No cart"),
            line -> assertThat(line).startsWith("Uncaught ReferenceError: missing"),
            line -> assertThat(line).startsWith("on the next page"));
  }

  @Test
  void aPendingRequestIsGivenAgainWithItsOutcomeAndFailuresSurviveAFlood() {
    var answer = new CountDownLatch(1);
    site.route(
        "/slow",
        request -> {
          answer.await();
          return Response.text("text/plain", "");
        });
    site.page("/fine", "Fine");
    var page =
        agent.open(
            site.page(
                "/",
                """
                Shop <script>
                  onload = async () => {
                    await fetch('/absent');
                    for (let i = 0; i < 900; i++) console.error('Error number ' + i);
                    for (let i = 0; i < 120; i++) await fetch('/fine?n=' + i);
                    fetch('/slow').then(() => record('answered'));
                  };
                </script>
                """));
    Wait.until("the slow request", () -> !site.requests("/slow").isEmpty());

    var flood = logs(page);
    answer.countDown();
    awaitRecord("answered");

    assertThat(flood.text())
        .contains(
            "/absent 404",
            "/slow pending",
            "number 0 ",
            "number 899 ",
            "more errors",
            "more requests")
        .hasSizeLessThan(14_000);
    assertThat(lines(logs(page), "requests")).contains("GET " + site.url("/slow") + " 200");
  }

  @Test
  void ungrantedFramesAndSitesOutsideTheIdentityAreLeftOut() {
    var noisy =
        """
        Frame <img src="/NAME-image"><script>
          const fail = () => { console.error('NAME logged'); fetch('/NAME-fetch'); throw new Error('NAME threw'); };
          setTimeout(fail, 300);
          setTimeout(() => record('NAME'), 400);
          fail();
        </script>
        """;
    var ungranted = sites.at("localhost");
    var granted = sites.fresh("example.org");
    var outside = sites.fresh("example.net");
    var page =
        agent.open(
            site.page(
                "/",
                "<a href='%s'>Leave</a><iframe src='%s'></iframe><iframe src='%s'></iframe>"
                    .formatted(
                        outside.page("/outside", noisy.replace("NAME", "outside")),
                        ungranted.page("/private", noisy.replace("NAME", "private")),
                        granted.page("/", noisy.replace("NAME", "granted")))));
    Wait.until(
        "the frames",
        () -> ungranted.recorded("private").size() + granted.recorded("granted").size() == 2);

    assertThat(logs(page).text())
        .contains("granted logged", "granted threw", "/granted-fetch 404", "left out")
        .doesNotContain("private", "localhost");

    page.click("text=Leave");
    Wait.until("the other site", () -> !outside.recorded("outside").isEmpty());
    assertThat(page.attempt("browser_logs").errorCode()).isEqualTo("outside_identity");
    page.navigate(site.page("/back", "Back"));
    assertThat(logs(page).text()).contains("/back 200").doesNotContain("outside");
  }

  @Test
  void nothingFromAHoldIsGivenAlsoAfterGoingBackToItsDocument() {
    var answer = new CountDownLatch(1);
    site.route(
        "/held-slow",
        request -> {
          answer.await();
          return Response.redirect("/held-redirected");
        });
    var page =
        agent.open(
            site.page(
                "/",
                """
                <button id="act" onclick="console.error('held logged'); Promise.reject('held rejected'); fetch('/held-fetch');
                  fetch('/held-slow').finally(() => record('answered')); throw new Error('held threw')">Act</button>
                <button id="after" onclick="console.error('afterwards')">After</button>
                <script>console.error('beforehand')</script>
                """));
    handOver(page, tab -> tab.click("#act"));
    answer.countDown();
    awaitRecord("answered");
    page.click("#after");

    assertThat(logs(page).text())
        .containsOnlyOnce("beforehand")
        .containsOnlyOnce("afterwards")
        .contains("did not watch")
        .doesNotContain("held");

    page.navigate(site.page("/next", "Next"));
    page.call("browser_navigate", "action", "back");
    assertThat(logs(page).text()).doesNotContain("held", "afterwards", "did not watch");
  }

  @Test
  void aPageThatDidNotLoadOrShowsADialogStillHasLogs() {
    var page =
        agent.open(
            site.page(
                "/", "<button onclick=\"console.error('first'); alert('Stop')\">Go</button>"));
    page.click("text=Go");
    assertThat(logs(page).text()).contains("first", "not answering");

    page.call("browser_handle_dialog", "accept", true);
    assertThat(logs(page).text()).doesNotContain("first");
    page.attempt(
        "browser_navigate", "url", site.route("/loop", request -> Response.redirect("/loop")));
    assertThat(logs(page).text()).contains("ERR_TOO_MANY_REDIRECTS");
  }

  @Test
  @OwnEnvironment
  void aRestartOfTheWorkerIsReportedAsAGap() {
    var page = agent.open(site.page("/", "<button onclick='missing()'>Go</button>"));
    chromium.restartWorker();
    awaitOnline();
    page.click("text=Go");

    assertThat(logs(page).text())
        .contains("did not watch")
        .containsOnlyOnce("missing is not defined");
  }
}
