package dev.baton.recipe;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.knuddels.jtokkit.Encodings;
import com.knuddels.jtokkit.api.EncodingType;
import dev.baton.cli.RunningRelay;
import dev.baton.fixture.Client;
import dev.baton.fixture.Json;
import dev.baton.fixture.LoopbackSite;
import dev.baton.fixture.ToolResult;
import dev.baton.fixture.Wait;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The commands, the tool and the route, on one running relay. Each test has a workspace of its own.
 */
class RecipeCommandsTest {
  private static final String FORM = "<form action=/find><input name=q></form>";
  private static final String NOTE =
      """
      {"site": "WWW.Example.com", "title": "Post the note {text}", "parameters": [{"name": "text"}], "steps": [
        {"action": "navigate", "url": "https://example.com/"}, {"action": "handoff", "sign_in": true},
        {"action": "fill", "locator": "#note", "value": "{text}"}, {"action": "click", "locator": "#post", "irreversible": true}]}""";
  private static final AtomicInteger WORKSPACES = new AtomicInteger();

  private static RunningRelay relay;

  @TempDir Path folder;
  @AutoClose private final LoopbackSite site = new LoopbackSite().page("/", FORM);
  private String workspace;
  private Client agent;

  @BeforeAll
  static void start(@TempDir Path data) {
    relay = new RunningRelay(data, "--recipe-host", "127.0.0.1");
  }

  @AfterAll
  static void stop() {
    relay.close();
  }

  @BeforeEach
  void enterNewWorkspace() {
    workspace = "w" + WORKSPACES.incrementAndGet();
    relay.cli("workspace", "add", workspace);
    agent = relay.agent(workspace, "--workspace", workspace, "--role", "view");
  }

  private String[] words(String... arguments) {
    return Stream.of(new String[] {"recipes"}, arguments, new String[] {"--workspace", workspace})
        .flatMap(Arrays::stream)
        .toArray(String[]::new);
  }

  private JsonNode recipes(String... arguments) {
    return relay.cli(words(arguments));
  }

  private String file(String content) throws IOException {
    return Files.writeString(Files.createTempFile(folder, "recipes", ".json"), content).toString();
  }

  /** Retries once, as an agent does while the model loads. */
  private ToolResult ask(String where, String task) {
    ToolResult answer = agent.tryCall("ask", "site", where, "task", task, "scope_hint", "/");
    if (answer.error().isEmpty()) {
      return answer;
    }
    relay.advanceTime(Duration.ofSeconds(Long.parseLong(answer.get("error/retry_after"))));
    return agent.call("ask", "site", where, "task", task);
  }

  private static CompletableFuture<HttpResponse<String>> post(Client client, Object body) {
    return Client.sendAsync(
        client.request("/v1/ask").POST(HttpRequest.BodyPublishers.ofString(body.toString())));
  }

  @Test
  void aCrawledSearchIsServedAndNothingOfTheTaskIsKept() throws IOException {
    ToolResult answer = ask(site.url("/?code=letmein"), "search for quince jelly");

    assertThat(answer.get("status")).isEqualTo("ok");
    assertThat(answer.get("id")).startsWith("env_");
    assertThat(answer.get("parameters/0/value")).isEqualTo("quince jelly");
    assertThat(answer.get("fastest_path/template")).isEqualTo(site.url("/find?q={query}"));
    assertThat(answer.text())
        .contains(site.url("/find?q={query}"), "verify_more: true", "\n- action=fill locator=");
    assertThat(relay.dataFolderText()).doesNotContain("quince", "letmein");
  }

  @Test
  void aFailureReportLeadsToACrawlThatFindsTheMovedSearch() {
    recipes("crawl", site.host());
    ToolResult first = ask(site.host(), "search for pie");
    site.page("/", "<form action=/lookup><input name=term></form>");

    agent.call("report_outcome", "envelope_id", first.get("id"), "success", false);
    Wait.until(() -> recipes("show", first.get("recipe_id")).get("version").asInt() == 2);

    ToolResult second = ask(site.host(), "search for pie");
    assertThat(second.get("recipe_id")).isEqualTo(first.get("recipe_id"));
    assertThat(second.get("fastest_path/template")).isEqualTo(site.url("/lookup?term={query}"));
    assertThat(second.get("verify_more")).isEqualTo("true");
  }

  @Test
  void noMatchIsNotAnErrorAndHasNoEnvelopeId() {
    recipes("crawl", site.host());

    ToolResult miss = ask(site.host(), "water the plants");

    assertThat(miss.get("status")).isEqualTo("no_useful_data");
    assertThat(miss.fields().has("id")).isFalse();
    assertThat(miss.text()).contains(miss.get("error/candidates/0/recipe_id"), "Browse by hand");
    assertThat(
            relay
                .agent("editor")
                .call("ask", "site", "localhost:" + site.port(), "task", "a")
                .text())
        .contains("site_not_supported", "--recipe-host", "save_recipe");
  }

  @Test
  void aSlowSiteIs503AndOneRetryGetsTheAnswer() {
    var release = site.hold("/");
    var question = Json.object("site", site.host(), "task", "search for pie");

    var outage = relay.advanceUntilDone(post(agent, question));
    long seconds = outage.headers().firstValueAsLong("Retry-After").orElseThrow();
    release.complete(null);
    relay.advanceTime(Duration.ofSeconds(seconds));

    assertThat(outage.statusCode()).isEqualTo(503);
    assertThat(Json.parse(outage.body()).at("/error/code").asText()).isEqualTo("synth_unavailable");
    assertThat(Json.parse(Wait.of(post(agent, question)).body()).get("status").asText())
        .isEqualTo("ok");
  }

  @Test
  void theRouteRefusesWhatTheToolWould() {
    assertThat(Wait.of(post(new Client(relay, "wrong"), "{}")).statusCode()).isEqualTo(401);
    assertThat(
            Wait.of(post(agent, Json.object("site", site.host(), "task", "a", "in_workspace", 1)))
                .statusCode())
        .isEqualTo(403);
    assertThat(
            Wait.of(post(agent, Json.object("site", site.host(), "task", "a".repeat(2001))))
                .statusCode())
        .isEqualTo(413);
    assertThat(List.of("", "null", "[]", "{", "{\"site\": \"no site\", \"task\": \"a\"}"))
        .allSatisfy(
            body -> assertThat(Wait.of(post(agent, body)).body()).contains("invalid_argument"));
    assertThat(site.requests).isEmpty();
  }

  @Test
  void importMarkSafeAndRemoveTakeEffectAtOnce() throws IOException {
    recipes(
        "import",
        file(NOTE.replace("example.com", site.host()).replace("WWW.Example.com", site.host())));
    ToolResult served = ask(site.host(), "Post the note hello");
    String id = served.get("recipe_id");
    assertThat(served.get("ui_procedure/steps/1/requires_user_input")).isEqualTo("true");
    assertThat(served.get("ui_procedure/steps/3/irreversible")).isEqualTo("true");

    assertThat(relay.run(words("mark-safe", id, "3")).err()).contains("Steps count from 1");
    assertThat(recipes("mark-safe", id, "4").get("version").asInt()).isEqualTo(2);
    assertThat(ask(site.host(), "Post the note hello").text()).doesNotContain("irreversible");

    recipes("remove", id);
    assertThat(ask(site.host(), "Post the note hello").get("status")).isEqualTo("no_useful_data");
  }

  @Test
  void anotherWorkspaceSeesNothingUntilItImportsAnExport() throws IOException {
    recipes("import", file(NOTE));
    recipes("crawl", site.host());
    String export = relay.run(words("export")).out();
    String id = recipes("list", "example.com").at("/0/id").asText();

    enterNewWorkspace();
    assertThat(relay.run(words("show", id)).code()).isEqualTo(1);
    assertThat(
            agent
                .tryCall("ask", "site", site.host(), "task", "Post the note hi", "recipe_id", id)
                .text())
        .doesNotContain("#note", id);

    enterNewWorkspace();
    assertThat(recipes("import", file(export)).get("added").asInt()).isEqualTo(2);
    assertThat(recipes("import", file(export)).get("unchanged").asInt()).isEqualTo(2);
    assertThat(relay.run(words("export")).out()).isEqualTo(export);
    assertThat(relay.run(words("show", id)).out()).contains("4. click #post [irreversible]");
  }

  @Test
  void aBadFileChangesNothingAndUnusableEntriesAreCounted() throws IOException {
    String bad = file("[" + NOTE + ",\n{oops}]");
    assertThat(relay.run(words("import", bad)).err())
        .contains(bad, "line 4", "Nothing was imported");
    assertThat(recipes("list")).isEmpty();

    String invalid = NOTE.replace("https://example.com/", "https://other.example/");
    assertThat(
            relay
                .run(words("import", file("[" + String.join(",", NOTE, invalid, invalid) + "]")))
                .out())
        .contains(
            "Added 1, updated 0, unchanged 0, skipped 2.",
            "2  the URL leaves the recipe's site (first: entry 2, step 1)");
  }

  @Test
  void anImportShowsItsWarningsByEntryAndStep() throws IOException {
    String recording =
        file(
            """
            {"title": "Browse", "steps": [{"type": "navigate", "url": "https://example.com/"}, {"type": "scroll"}]}""");

    assertThat(relay.run(words("import", recording)).out())
        .contains("Warning for entry 1: Recorded step 2: It is left out");
    JsonNode warning = recipes("import", recording).path("warnings").path(0);
    assertThat(warning.path("place").asText()).isEqualTo("entry 1");
    assertThat(warning.path("message").asText()).startsWith("Recorded step 2");
  }

  @Test
  void theCrawlCommandRefusesAPrivateHostThatWasNotNamed() {
    assertThat(relay.run(words("crawl", "localhost:" + site.port())).err())
        .contains("--recipe-host");
    assertThat(site.requests).isEmpty();
  }

  @Test
  void withNoCrawlNoRequestIsMade() {
    try (var quiet = new RunningRelay(folder, "--no-crawl", "--recipe-host", site.host())) {
      assertThat(
              quiet
                  .agent("ada")
                  .call("ask", "site", site.host(), "task", "search for pie")
                  .get("status"))
          .isEqualTo("site_not_supported");
    }
    assertThat(site.requests).isEmpty();
  }

  @Test
  void askTakesLittleOfTheToolList() {
    JsonNode ask =
        agent
            .rpc("tools/list", Json.object())
            .at("/result/tools")
            .valueStream()
            .filter(tool -> tool.get("name").asText().equals("ask"))
            .findFirst()
            .orElseThrow();

    assertThat(
            Encodings.newLazyEncodingRegistry()
                .getEncoding(EncodingType.O200K_BASE)
                .countTokens(ask.toString()))
        .isLessThanOrEqualTo(330);
  }
}
