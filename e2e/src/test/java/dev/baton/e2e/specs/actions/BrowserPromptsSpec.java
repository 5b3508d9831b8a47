package dev.baton.e2e.specs.actions;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.baton.e2e.harness.Jvm;
import dev.baton.e2e.harness.Person;
import dev.baton.e2e.harness.Response;
import dev.baton.e2e.harness.Spec;
import dev.baton.e2e.harness.Wait;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.List;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The browser's own prompts and the clipboard are reported accurately to the agent, and do not
 * disturb the person.
 */
class BrowserPromptsSpec extends Spec {
  private static final String PRINTS_ON_LOAD =
      "<h1>Ticket</h1><script>onload = () => print()</script>";

  @Test
  void openReportsWhyALoadFailedAndReturnsAFileAsADownload() {
    site.route("/loop", request -> Response.redirect("/loop"));
    site.route(
        "/file",
        request -> Response.text("text/csv", "a,b").header("Content-Disposition", "attachment"));

    var failed = agent.attempt("browser_open", "url", site.url("/loop"));
    var file = agent.open(site.url("/file"));
    var id = file.latest().each("downloads", "download_id").get(0);

    assertThat(failed.errorCode()).isEqualTo("navigation_failed");
    assertThat(failed.errorMessage()).contains("loop");
    assertThat(file.call("browser_download", "download_id", id).string("text")).isEqualTo("a,b");
  }

  @Test
  void aPromptForAPasswordNeedsThePerson() {
    site.route(
        "/private",
        request -> Response.html("No").status(401).header("WWW-Authenticate", "Basic realm=x"));

    var page = agent.open(site.url("/private"));

    for (var reply : List.of(page.latest(), page.call("browser_snapshot"))) {
      assertThat(reply.field("needs_person").path("kind").asText()).isEqualTo("login");
    }
  }

  @Test
  void aCertificateWarningNeedsThePerson(@TempDir Path folder) throws Exception {
    var server = serverWithOwnCertificate(folder);
    try {
      var page = agent.open("https://%s:%d/".formatted(site.host(), server.getAddress().getPort()));

      for (var reply : List.of(page.latest(), page.call("browser_snapshot"))) {
        assertThat(reply.field("needs_person").path("kind").asText()).isEqualTo("certificate");
      }
    } finally {
      server.stop(0);
    }
  }

  private static HttpsServer serverWithOwnCertificate(Path folder) throws Exception {
    var password = "changeit".toCharArray();
    var command = "-genkeypair -keyalg EC -dname CN=unknown -keystore keys -storepass changeit";
    var keytool = new ProcessBuilder(Jvm.tool("keytool")).directory(folder.toFile());
    keytool.command().addAll(List.of(command.split(" ")));
    assertThat(keytool.start().waitFor()).isZero();
    var keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
    keys.init(KeyStore.getInstance(folder.resolve("keys").toFile(), password), password);
    var context = SSLContext.getInstance("TLS");
    context.init(keys.getKeyManagers(), null, null);
    var server = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.setHttpsConfigurator(new HttpsConfigurator(context));
    server.start();
    return server;
  }

  @Test
  void aRequestForAPermissionNeedsThePerson() {
    var url =
        sites
            .at("localhost")
            .page(
                "/",
                "<button onclick='navigator.geolocation.getCurrentPosition(() => {})'>Find me</button>");
    person.answerConsent(agent.attempt("browser_open", "url", url), "Allow once");

    var reply = agent.open(url).click("button");

    assertThat(reply.field("needs_person").path("kind").asText()).isEqualTo("permission");
  }

  @Test
  void printingShowsNoDialogAndIsReported() {
    site.page("/ticket", PRINTS_ON_LOAD);
    var page =
        agent.open(
            site.page(
                "/",
                """
                <button id=now onclick="print()">Now</button>
                <button id=soon onclick="setTimeout(print, 100)">Soon</button>
                <button id=framed onclick="frames[0].print()">Framed</button><iframe></iframe>
                <a href=/ticket>Ticket</a>"""));

    for (var target : List.of("#now", "#soon", "#framed", "a")) {
      assertThat(page.click(target).snapshot()).as(target).contains("asked to print");
    }
    assertThat(page.snapshot()).contains("Ticket").doesNotContain("asked to print");
  }

  @Test
  void aCopyGoesToTheAgentUntilThePersonHasThePage() {
    var page =
        agent.open(
            site.page(
                "/",
                """
                <input type=password id=key><textarea>Key tangerine-88</textarea>
                <script>key.value = 'tangerine-88'</script>
                <button onclick="document.querySelector('textarea').select();
                  record('copied', document.execCommand('copy'))">Copy</button>
                <script>document.oncopy = (event) => record('real', event.isTrusted)</script>"""));

    assertThat(page.click("button").string("copied")).isEqualTo("Key ••••");
    assertThat(site.recorded("copied")).containsExactly("true");

    var handoff = agent.handOff(site.host(), "page_id", page.id());
    Person.button(person.follow(handoff), "Copy").click();

    Wait.eventually(() -> assertThat(site.recorded("real")).containsExactly("false", "true"));
    handoff.cancel();
  }

  @Test
  void anEditorThatReadsTheClipboardAtAPasteGetsTheFilledText() {
    var local = sites.at("localhost");
    var url =
        local.page(
            "/",
            """
            <pre contenteditable>old</pre>
            <script>
              document.onpaste = async (event) => {
                event.preventDefault();
                const [item] = await navigator.clipboard.read();
                const text = await (await item.getType('text/plain')).text();
                setTimeout(() => record('text', (document.querySelector('pre').textContent = text)), 200);
              };
            </script>""");
    person.answerConsent(agent.attempt("browser_open", "url", url), "Allow once");

    var reply = agent.open(url).fill("pre", "one\ntwo");

    assertThat(local.recorded("text")).containsExactly("one\ntwo");
    assertThat(reply.has("needs_person")).isFalse();
  }

  @Test
  void aPageThatAsksBeforeLeavingClosesAtOnce() {
    var url =
        site.page(
            "/draft", "<button>Edit</button><script>onbeforeunload = () => 'Unsaved'</script>");
    var page = agent.open(url);
    page.click("button");

    page.call("browser_close");

    Wait.eventually(() -> assertThat(person.tabs()).noneMatch(tab -> tab.url().equals(url)));
  }

  @Test
  void findingFramesSendsThePageNoMessage() {
    var framed = site.page("/framed", "<button>Inner</button>");
    var page =
        agent.open(
            site.page(
                "/",
                """
                <script>addEventListener('message', () => record('message'), true)</script>
                <iframe src="%1$s"></iframe><iframe sandbox src="%1$s"></iframe>
                <div><template shadowrootmode=closed><iframe sandbox src="%1$s"></iframe></template></div>"""
                    .formatted(framed)));

    assertThat(page.snapshot().lines().filter(line -> line.contains("Inner"))).hasSize(3);
    assertThat(site.recorded("message")).isEmpty();
  }

  @Test
  void anApplicationThatDrawsItselfLateIsWaitedFor() {
    var page =
        agent.open(
            site.page(
                "/",
                """
                <p id=app>Loading…</p>
                <script>setTimeout(() => app.textContent = 'Inbox', 1200)</script>"""));

    assertThat(page.latest().snapshot()).contains("Inbox");
  }
}
