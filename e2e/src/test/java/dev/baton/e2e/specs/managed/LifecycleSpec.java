package dev.baton.e2e.specs.managed;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.ManagedRelay;
import dev.baton.e2e.harness.ManagedRelay.Machine;
import dev.baton.e2e.harness.Phone;
import dev.baton.e2e.harness.Project;
import dev.baton.e2e.harness.Response;
import dev.baton.e2e.harness.Site;
import dev.baton.e2e.harness.Sites;
import dev.baton.e2e.harness.Wait;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What a managed browser keeps, and what it leaves behind, when it or its relay ends. */
class LifecycleSpec {
  @AutoClose private final Sites sites = new Sites();
  private final Site site = sites.at("127.0.0.1");
  private final String signIn =
      site.route(
          "/in", request -> Response.html("<h1>Welcome</h1>").header("Set-Cookie", "session=ann"));
  private final String home =
      site.route(
          "/", request -> Response.html("<h1>Cookies: " + request.header("Cookie") + "</h1>"));
  @AutoClose private ManagedRelay managed;

  private void startWithDesk(Machine machine) {
    managed = ManagedRelay.withDebuggingPort(machine);
    managed.relay.cli("browser", "add", "desk");
  }

  @ParameterizedTest
  @EnumSource(names = {"WITH_XVFB", "WITHOUT_XVFB"})
  void aKilledRelayLeavesNoProcessAndItsBrowserKeepsTheSessionCookie(Machine machine) {
    startWithDesk(machine);
    assertThat(managed.processes()).isEmpty();
    var page = managed.openAllowed(managed.agent, "desk", signIn);
    assertThat(site.requests("/in").get(0).header("User-Agent").contains("HeadlessChrome"))
        .isEqualTo(machine == Machine.WITHOUT_XVFB);

    managed.relay.program().killAlone();
    managed.awaitNoProcess();
    managed.relay.start();

    assertThat(page.attempt("browser_snapshot").errorCode()).isEqualTo("page_closed");
    assertThat(managed.agent.open(home).snapshot()).contains("session=ann");
    assertThat(site.requests("/in")).as("the old tab is not loaded again").hasSize(1);
  }

  @Test
  void closingItsWindowStopsItAndKeepsTheSessionCookie() {
    startWithDesk(Machine.DESKTOP);
    managed.openAllowed(managed.agent, "desk", signIn);

    managed.inWorkerOf(
        "desk",
        "chrome.windows.getAll().then(([{id}]) => setTimeout(() => chrome.windows.remove(id), 100))");

    managed.awaitNoProcess();
    assertThat(managed.agent.open(home).snapshot()).contains("session=ann");
  }

  @Test
  void aKilledChromiumIsStartedAgainWithItsHandoff() {
    startWithDesk(Machine.WITH_XVFB);
    var page = managed.openAllowed(managed.agent, "desk", home);
    var identity = managed.agent.call("browser_identities").each("identities", "id").get(0);
    var handoff = managed.agent.handOff(identity, "page_id", page.id());

    var killed = managed.chromium().orElseThrow();
    killed.destroyForcibly();

    Wait.until("the handoff to lose its page", () -> handoff.poll().has("page_lost"));
    assertThat(managed.chromium()).isPresent().get().isNotEqualTo(killed);
    managed.personAt("desk").complete(handoff);
    assertThat(handoff.outcome().string("state")).isEqualTo("done");
  }

  @Test
  void twoWorkspacesShareNoCookieFileOrDevice() {
    startWithDesk(Machine.WITH_XVFB);
    managed.relay.cli("workspace", "add", "sales");
    managed.relay.cli("browser", "add", "other", "--workspace", "sales");
    var seller = managed.newAgent("seller", "--workspace", "sales");
    var report = site.route("/report.csv", request -> Response.text("text/csv", "a,b"));

    var page = managed.openAllowed(managed.agent, "desk", signIn);
    var fileId = page.call("browser_download", "url", report).string("file_id");
    var othersPage =
        managed.openAllowed(
            seller, "other", site.page("/form", "<h1>Form</h1><input type=file aria-label=File>"));

    assertThat(
            othersPage
                .attempt(
                    "browser_upload", "ref", othersPage.ref("button \"File"), "file_id", fileId)
                .errorMessage())
        .contains("no file with that file_id");
    assertThat(othersPage.navigate(home).snapshot())
        .contains("Cookies")
        .doesNotContain("session=ann");
    assertThat(page.navigate(home).snapshot()).contains("session=ann");
    try (var phone = new Phone()) {
      var link = managed.relay.cli("device", "add", "--browser", "desk").required("link").asText();
      var atOther =
          link.replace(
              managed.folderOf("desk").getFileName().toString(),
              managed.folderOf("other").getFileName().toString());
      phone.tab().navigate(atOther);
      phone.press("Add this phone");
      phone.awaitText("This link has been used or has expired");
      phone.tab().navigate("about:blank");
      phone.addAt(link);
      var identity = seller.call("browser_identities").each("identities", "id").get(0);
      phone.continueAt(seller.handOff(identity).link());
      phone.awaitText("No phone has been added to that browser");
    }
  }

  @Test
  void theJarsExtensionReplacesAnOlderOneInAProfile() throws Exception {
    startWithDesk(Machine.WITH_XVFB);
    managed.openAllowed(managed.agent, "desk", signIn);
    managed.relay.cli("browser", "stop", "desk");
    var worker = managed.folderOf("desk").resolve("extension/worker.js");
    runOnceWithOlderWorker(worker);

    assertThat(managed.agent.open(home).snapshot()).contains("session=ann");
    assertThat(inWorker("typeof isOlder")).isEqualTo("undefined");
    assertThat(worker).hasSameBinaryContentAs(Project.EXTENSION.resolve("worker.js"));
  }

  /** The script that stands for Chromium changes the copy after the relay has written it. */
  private void runOnceWithOlderWorker(Path worker) throws IOException {
    Files.writeString(worker, "changed, so that Chromium's stored worker is dropped");
    managed.beforeChromium("echo ';globalThis.isOlder = true;' >> extension/worker.js");
    managed.relay.cli("browser", "start", "desk");
    assertThat(inWorker("typeof isOlder")).isEqualTo("boolean");
    managed.relay.cli("browser", "stop", "desk");
    managed.beforeChromium("");
  }

  private String inWorker(String expression) {
    return managed.inWorkerOf("desk", expression).asText();
  }

  @Test
  void itHasNoDebuggingPortAndRequestsNothingOfItsOwnAccord() throws IOException {
    managed = ManagedRelay.start(Machine.WITH_XVFB);
    managed.relay.cli("browser", "add", "desk");
    managed.setChromiumFlags("--log-net-log=net.json");
    managed.relay.cli("browser", "start", "desk");
    var commandLine = ManagedRelay.commandLineOf(managed.chromium().orElseThrow());
    assertThat(commandLine)
        .doesNotContain("remote-debugging", "--user-agent", "AutomationControlled");
    assertThat(commandLine.contains("--no-sandbox")).isEqualTo(Project.AS_ROOT);
    managed.relay.cli("browser", "stop", "desk");

    var log = Files.readString(managed.folderOf("desk").resolve("net.json"));
    var hosts = Pattern.compile("\"url\":\"(?:http|ws)s?://([^/:\"]+)").matcher(log).results();
    assertThat(hosts.map(url -> url.group(1))).containsOnly("127.0.0.1");
  }
}
