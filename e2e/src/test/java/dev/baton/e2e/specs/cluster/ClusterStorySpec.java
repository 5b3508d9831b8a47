package dev.baton.e2e.specs.cluster;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.baton.e2e.harness.Person.button;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.Agent;
import dev.baton.e2e.harness.Cluster;
import dev.baton.e2e.harness.Http;
import dev.baton.e2e.harness.Json;
import dev.baton.e2e.harness.OwnEnvironment;
import dev.baton.e2e.harness.Response;
import dev.baton.e2e.harness.Spec;
import dev.baton.e2e.harness.Wait;
import java.net.URI;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * The main stories in a real browser, with the agent, the browser and the phone on three relays.
 */
@OwnEnvironment(cluster = true, phone = true, chromium = "--ignore-certificate-errors")
class ClusterStorySpec extends Spec {
  private static final String SIGN_IN =
      """
      <meta name=viewport content="width=device-width">
      <form onsubmit="record('sent', who.value + ' ' + code.value); this.replaceWith('Hello, ' + who.value); return false">
        <label>Name <input id=who></label>
        <label>Code <input id=code autocomplete=one-time-code></label>
        <button>Sign in</button>
      </form>""";
  private static final String NAME = "Zoe Typed-by-the-agent";
  private static final String CODE = "73915482";

  @BeforeEach
  void onlyOneRelayHasTheBrowser() {
    assertThat(cluster.relays())
        .filteredOn(each -> each.metric("baton_browsers_online") > 0)
        .containsExactly(cluster.relay(Cluster.BROWSER))
        .doesNotContain(relay);
  }

  @Test
  void theAgentFillsAFormAndThePersonFinishesIt() {
    var page = agent.open(site.page("/", SIGN_IN));
    page.fill("#who", NAME);
    var handoff = agent.handOff(site.host(), "page_id", page.id(), "reason", "Your code, please.");
    var waiting = agent.begin("browser_handoff_wait", "handoff_id", handoff.id());

    var tab = person.follow(handoff);
    assertThat(page.attempt("browser_snapshot").errorCode()).isEqualTo("person_has_page");
    tab.getByLabel("Code").fill(CODE);
    button(tab, "Sign in").click();
    assertThat(waiting).isNotDone();
    person.banner(tab).press("Done");

    assertThat(waiting.join().succeeded().string("state")).isEqualTo("done");
    assertThat(waiting.join().snapshot()).contains("Hello, " + NAME);
    assertThat(site.recorded("sent")).containsExactly(NAME + " " + CODE);
    assertNothingTypedIsStored();
  }

  @Test
  void thePersonGivesTheCodeOnTheirPhone() {
    var page = agent.open(site.page("/", SIGN_IN));
    page.fill("#who", NAME);
    var handoff = agent.handOff(site.host(), "page_id", page.id(), "reason", "Your code, please.");
    var waiting = agent.begin("browser_handoff_wait", "handoff_id", handoff.id());

    var socketsBefore = socketsOfTheExtension().size();

    phone.continueAt(handoff.link());
    phone.type("Code", CODE);
    phone.tab().keyboard().press("Enter");
    Wait.eventually(() -> assertThat(site.recorded("sent")).containsExactly(NAME + " " + CODE));
    phone.press("Done");
    phone.awaitText("Thank you");

    assertThat(waiting.join().succeeded().string("state")).isEqualTo("done");
    assertThat(waiting.join().snapshot()).contains("Hello, " + NAME);
    assertThat(agent.transcript()).doesNotContain(CODE);
    assertNothingTypedIsStored();
    assertAnsweredOnlyBy("GET /device 101", Cluster.PHONE);
    // nginx logs a socket when it closes. The last is the extension's second one, for the phone.
    Wait.eventually(
        () ->
            assertThat(socketsOfTheExtension())
                .hasSizeGreaterThan(socketsBefore)
                .endsWith(relay.port()));
  }

  @Test
  void aFilePostedToAnyRelayReachesThePage() {
    var page =
        agent.open(
            site.page(
                "/",
                "<h1>Attach</h1><input type=file onchange=\"files[0].text().then((text) => record('file', text))\">"));

    for (var receiver : cluster.relays()) {
      var post =
          Http.to(receiver.url() + "/v1/files?name=note.txt")
              .header("Authorization", "Bearer " + agent.token())
              .POST(BodyPublishers.ofString("Posted to " + receiver.port()));
      var fileId = Json.parse(Http.send(post).body()).required("file_id").asText();
      page.call("browser_upload", "ref", "input", "file_id", fileId);

      Wait.eventually(
          () -> assertThat(site.recorded("file")).endsWith("Posted to " + receiver.port()));
    }
    assertAnsweredOnlyBy("GET /v1/transfers 200", Cluster.PHONE);
  }

  @Test
  void everyRelayServesTheLinkOfADownload() {
    var rows = "name,total\n" + "Ann,12\n".repeat(200_000);
    var export = site.route("/export", request -> Response.text("text/csv", rows));

    var link =
        agent.open(site.page("/", "Home")).call("browser_download", "url", export).string("link");

    assertThat(link).startsWith(cluster.nginx.publicUrl());
    for (var each : cluster.relays()) {
      var response = Http.get(each.url() + URI.create(link).getPath());
      assertThat(response.statusCode()).isEqualTo(200);
      assertThat(response.body()).hasSameSizeAs(rows).isEqualTo(rows);
      assertThat(response.headers().firstValue("Content-Disposition").orElseThrow())
          .startsWith("attachment");
    }
    assertAnsweredOnlyBy("PUT /v1/transfers 204", Cluster.PHONE);
  }

  @Test
  void theConsoleWorksWhenEachRequestGoesToTheNextRelay() {
    var tab = person.visit(relay.cli("console").required("link").asText());
    assertThat(tab.locator("h1")).hasText("Overview");

    for (var each : cluster.relays()) {
      var name = "added-" + each.port();
      tab.navigate(cluster.nginx.publicUrl() + "/agents");
      tab.getByLabel("Name").fill(name);
      button(tab, "Add agent").click();
      var token = tab.locator(".secret pre").first().textContent();

      try (var added = new Agent(name, token, each.url())) {
        assertThat(added.open(site.page("/", "<h1>Inbox</h1>")).snapshot()).contains("Inbox");
      }
      relay.cli("agent", "revoke", name);
    }
    assertThat(cluster.nginx.relaysThatAnswered("GET /agents 200").stream().distinct())
        .hasSizeGreaterThan(1);
  }

  private List<Integer> socketsOfTheExtension() {
    return cluster.nginx.relaysThatAnswered("GET /extension 101");
  }

  private void assertAnsweredOnlyBy(String request, int relayIndex) {
    var port = cluster.relay(relayIndex).port();
    Wait.eventually(
        () -> assertThat(cluster.nginx.relaysThatAnswered(request)).as(request).containsOnly(port));
  }

  private void assertNothingTypedIsStored() {
    assertThat(cluster.filesContaining(agent.name()))
        .as("what is stored can be found")
        .isNotEmpty();
    assertThat(cluster.filesContaining(NAME)).isEmpty();
    assertThat(cluster.filesContaining(CODE)).isEmpty();
  }
}
