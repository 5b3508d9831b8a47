package dev.baton.e2e.specs.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.e2e.harness.Agent;
import dev.baton.e2e.harness.Handoff;
import dev.baton.e2e.harness.Json;
import dev.baton.e2e.harness.MainStory;
import dev.baton.e2e.harness.OwnEnvironment;
import dev.baton.e2e.harness.Project;
import dev.baton.e2e.harness.Reply;
import dev.baton.e2e.harness.Request;
import dev.baton.e2e.harness.Response;
import dev.baton.e2e.harness.Spec;
import dev.baton.e2e.specs.recipes.RecipeClient;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The extension and the relay start on what each release in {@code compatibility/} stored. */
@MainStory
class UpgradeSpec extends Spec {
  static List<Path> releases() throws IOException {
    try (var entries = Files.list(Project.ROOT.resolve("compatibility"))) {
      return entries.filter(Files::isDirectory).sorted().toList();
    }
  }

  @ParameterizedTest
  @MethodSource("releases")
  @OwnEnvironment(pairing = OwnEnvironment.Pairing.NOT_PAIRED, agent = false)
  void thePairingGrantsAndHandoffsSurviveAnUpgrade(Path release) throws IOException {
    JsonNode session = Json.parse(Files.readString(release.resolve("session.json")));
    restartOn(release, session.required("relay_url").asText());
    awaitOnline();

    try (var claude = new Agent("claude", session.required("token").asText(), relay.url())) {
      assertOfflineDeclineArrives(claude, session.required("handoff_declined_offline").asText());
      assertRecipeRunsUnattended(claude, session.required("unattended_recipe").asText());
      assertThat(claude.attempt("browser_open", "url", "http://bank.example.com/").errorCode())
          .as("a site that the person never allowed")
          .isEqualTo("consent_pending");
      assertHandoffCanBeCompleted(claude, session.required("opened_handoff").asText());
    }
  }

  private void restartOn(Path release, String recordedUrl) throws IOException {
    relay.kill();
    Project.delete(relay.data());
    try (var database = new GZIPInputStream(Files.newInputStream(release.resolve("baton.db.gz")))) {
      Files.copy(database, Files.createDirectories(relay.data()).resolve("baton.db"));
    }
    String storage = Files.readString(release.resolve("extension-storage.json"));
    chromium.inWorker(
        "chrome.storage.local.set(%s)".formatted(storage.replace(recordedUrl, relay.url())));
    person.disconnect();
    chromium.quit();
    // The recorded sites have no port, so the browser is told which port serves them.
    chromium.start(
        "--host-resolver-rules=MAP *.example.com 127.0.0.1:%d, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
            .formatted(URI.create(site.origin()).getPort()));
    relay.restartWith("--no-crawl");
  }

  /** Only the extension's storage knows of this decline: the relay was stopped at the time. */
  private static void assertOfflineDeclineArrives(Agent claude, String handoffId) {
    Reply outcome = claude.call("browser_handoff_wait", "handoff_id", handoffId);

    assertThat(outcome.string("state")).isEqualTo("declined");
    assertThat(outcome.string("note")).isEqualTo("Wrong amount");
  }

  /** This needs both the grant for the site and the permission for these exact steps. */
  private void assertRecipeRunsUnattended(Agent claude, String recipeId) {
    var shop = sites.at("shop.example.com");
    shop.page("/", "<title>Shop</title><nav><a id=contact href=/contact>Contact</a></nav>");
    shop.page(
        "/contact",
        """
        <title>Contact</title><form method=post action=/notes>
        <label>Subject <input id=subject name=subject></label><button id=send>Send note</button></form>""");
    shop.route("/notes", request -> Response.redirect("/sent"));
    shop.page("/sent", "<title>Sent</title><main><h1>Sent</h1>Thank you.</main>");
    Reply envelope = new RecipeClient(claude, shop.host()).pick(recipeId);

    Reply run =
        claude.call(
            "run_recipe",
            "envelope_id",
            envelope.string("id"),
            "inputs",
            Map.of("subject", "Damson"));

    assertThat(run.string("state")).as(run.toString()).isEqualTo("completed");
    assertThat(shop.requests("/notes")).extracting(Request::body).containsExactly("subject=Damson");
  }

  /** The handoff's tab did not survive the restart, so the handoff waits to be opened again. */
  private void assertHandoffCanBeCompleted(Agent claude, String handoffId) {
    sites.at("mail.example.com").page("/", "<h1>Inbox</h1>");
    var handoff =
        new Handoff(
            claude, claude.call("browser_handoff_wait", "handoff_id", handoffId, "timeout_s", 0));
    handoff.awaitState("waiting");

    var tab = person.follow(handoff);
    assertThat(person.banner(tab).frame().locator("body").innerText())
        .contains("Enter the code from your phone");
    person.banner(tab).press("Done");

    assertThat(handoff.outcome().string("state")).isEqualTo("done");
  }
}
