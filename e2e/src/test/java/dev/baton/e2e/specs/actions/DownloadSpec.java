package dev.baton.e2e.specs.actions;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.AgentPage;
import dev.baton.e2e.harness.Reply;
import dev.baton.e2e.harness.Response;
import dev.baton.e2e.harness.Spec;
import dev.baton.e2e.harness.Wait;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Downloads go to the agent and not to the person's downloads folder, and are limited by the
 * identity and the grant.
 */
@Isolated("The largest file has to pass within one call's deadline.")
class DownloadSpec extends Spec {
  private static final String CSV = "name\nZoë\n";
  private static final String MAKE =
      """
      <script>
        function make() {
          const href = URL.createObjectURL(new Blob(['name\\nZoë\\n'], {type: 'text/csv'}));
          Object.assign(document.createElement('a'), {href, download: 'list.csv'}).click();
          URL.revokeObjectURL(href);
        }
      </script>
      """;

  @BeforeEach
  void serveFiles() {
    site.route(
        "/export",
        request ->
            Response.text("text/csv", CSV)
                .header("Content-Disposition", "attachment; filename=list.csv"));
    site.route("/plain", request -> Response.text("text/plain", CSV));
    site.route("/moved", request -> Response.redirect("/export"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<a id=go href=/export>Go</a>",
        "<a id=go href=/moved>Go</a>",
        "<a id=go href=/plain download=list.csv>Go</a>",
        "<a id=go href=/export target=_blank>Go</a>",
        "<form action=/export method=post><button id=go>Go</button></form>",
        "<form action=/export method=post target=_blank><button id=go>Go</button></form>",
        "<button id=go onclick=\"window.open('/export')\">Go</button>",
        "<button id=go onclick=\"window.open('/export', '_blank', 'noopener')\">Go</button>",
        "<button id=go onclick=\"window.open('/export', '', 'noopener,noreferrer')\">Go</button>",
        "<iframe id=f hidden></iframe><button id=go onclick=\"f.src = '/export'\">Go</button>",
        "<meta http-equiv=content-security-policy content=\"connect-src 'none'\"><button id=go onclick='make()'>Go</button>"
      })
  void aClicksDownloadIsInItsReply(String trigger) {
    var page = agent.open(site.page("/", trigger + MAKE));

    var reply = page.click("#go");

    assertThat(reply.each("downloads", "name")).containsExactly("list.csv");
    assertThat(reply.has("opened_pages")).isFalse();
    assertThat(fetch(page, reply).string("text")).isEqualTo(CSV);
    assertThat(site.requests("/export")).hasSizeLessThan(2);
    assertThat(chromium.downloads().resolve("list.csv")).doesNotExist();
  }

  @Test
  void aDelayedDownloadCanBeWaitedFor() {
    var page =
        agent.open(site.page("/", MAKE + "<button onclick='setTimeout(make, 600)'>Go</button>"));
    page.click("button");

    assertThat(fetch(page, page.call("browser_wait_for", "download", true)).string("text"))
        .isEqualTo(CSV);
  }

  @Test
  void anInlinePdfBecomesADownloadAndThePageStays() {
    site.route("/bill", request -> Response.bytes("application/pdf", "%PDF-1.4".getBytes(UTF_8)));
    var page = agent.open(site.page("/", "<a href=/bill>Bill</a>"));

    var file = fetch(page, page.click("a"));

    assertThat(file.string("name")).isEqualTo("bill.pdf");
    assertThat(page.snapshot()).contains("Bill");
  }

  @Test
  void aUrlIsFetchedWithThePersonsCookiesThroughRedirects() {
    var page =
        agent.open(
            site.route(
                "/",
                request ->
                    Response.html("Home")
                        .header("Set-Cookie", "who=zoe; HttpOnly; SameSite=Strict")));

    assertThat(page.call("browser_download", "url", site.url("/moved")).string("text"))
        .isEqualTo(CSV);
    assertThat(site.requests("/export").get(0).header("Cookie")).isEqualTo("who=zoe");
    assertThat(page.attempt("browser_download", "url", site.url("/none")).errorMessage())
        .contains("404");
  }

  @Test
  void aRedirectOutOfTheIdentityIsNotFollowed() {
    var other = sites.fresh("example.net");
    var away = site.route("/away", request -> Response.redirect(other.url("/private")));

    var reply = agent.open(site.page("/", "Home")).attempt("browser_download", "url", away);

    assertThat(reply.errorCode()).isEqualTo("outside_identity");
    assertThat(reply.toString()).doesNotContain("private");
    assertThat(other.requests("/private")).isEmpty();
  }

  @Test
  void aFileFromASiteThatIsNotGrantedWaitsForConsent() {
    var local =
        sites.at("localhost").route("/private.csv", request -> Response.text("text/csv", CSV));
    var page = agent.open(site.page("/", "<a href='%s'>Go</a>".formatted(local)));

    var reply = page.click("a");

    assertThat(reply.each("downloads", "name")).containsExactly("download");
    assertThat(fetch(page, reply).errorCode()).isEqualTo("consent_pending");
  }

  @Test
  void aDownloadBelongsToItsPageAndIsDeletedWithIt() {
    var url = site.page("/", "<a href=/export>Go</a>");
    var page = agent.open(url);
    var reply = page.click("a");

    assertThat(fetch(agent.open(url), reply).errorCode()).isEqualTo("invalid_argument");
    page.call("browser_close");

    var kept =
        "caches.open('downloads').then((cache) => cache.keys()).then((keys) => keys.map(({url}) => url).join())";
    Wait.eventually(() -> assertThat(chromium.inWorker(kept).asText()).doesNotContain(page.id()));
  }

  @Test
  void aSecretInADownloadedTextIsMasked() {
    var page = agent.open(site.page("/", "<input type=password>"));
    page.fill("input", "hunter2-hunter2");

    var file =
        page.call("browser_download", "url", site.page("/echo", "Your password: hunter2-hunter2"));

    assertThat(file.string("text")).contains("Your password").doesNotContain("hunter2");
    assertThat(file.string("masked")).isEqualTo("true");
    assertThat(page.call("browser_download", "url", site.url("/plain")).has("masked")).isFalse();
  }

  @Test
  void aTabOpenedAtAnotherOriginOfTheIdentityGivesItsDownload() {
    var files = sites.at("files." + site.host());
    var url = files.route("/list.csv", request -> Response.text("text/csv", CSV));
    var page =
        agent.open(
            site.page("/", "<button onclick=\"window.open('%s')\">Go</button>".formatted(url)));

    assertThat(fetch(page, page.click("button")).string("text")).isEqualTo(CSV);
  }

  @Test
  void aFileOfTheLargestSizeIsDownloadedAndUploadedAndALargerOneIsRefused() {
    site.route("/largest", request -> mebibytes(100));
    var larger = site.route("/larger", request -> mebibytes(101));
    var page =
        agent.open(
            site.page(
                "/",
                "<a href=/largest>Go</a><input type=file onchange=\"record('size', files[0].size)\">"));

    var file = fetch(page, page.click("a")).succeeded();
    page.call(
        "browser_upload", "ref", "input", "name", "largest.bin", "file_id", file.string("file_id"));

    assertThat(site.recorded("size")).containsExactly(String.valueOf(100 << 20));
    assertThat(page.attempt("browser_download", "url", larger).errorCode()).isEqualTo("too_large");
  }

  private static Response mebibytes(int count) {
    var block = new byte[1 << 20];
    new Random(1).nextBytes(block);
    return Response.stream(
        "application/octet-stream",
        out -> {
          for (int i = 0; i < count; i++) {
            out.write(block);
          }
        });
  }

  private static Reply fetch(AgentPage page, Reply caught) {
    return page.attempt(
        "browser_download", "download_id", caught.each("downloads", "download_id").get(0));
  }
}
