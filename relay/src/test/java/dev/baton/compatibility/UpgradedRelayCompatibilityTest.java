package dev.baton.compatibility;

import static dev.baton.compatibility.JsonComparison.SAME_FIELDS;
import static dev.baton.compatibility.JsonComparison.sameValuesExcept;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.cli.RunningRelay;
import dev.baton.fixture.Client;
import dev.baton.fixture.Json;
import dev.baton.fixture.SqliteOnly;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A relay on a release's database serves that release's agents, browser and HTTP clients. */
@SqliteOnly
class UpgradedRelayCompatibilityTest {
  private static final String METRICS_TOKEN = "metrics-token-of-the-test";

  @TempDir Path data;

  /** OAuth tokens are bound to the public URL, so the relay keeps the recorded one. */
  private RunningRelay start(Release release) throws IOException {
    String publicUrl = release.json("session.json").required("relay_url").asText();
    return release.relayOnDatabase(
        data, "--public-url", publicUrl, "--metrics-token", METRICS_TOKEN);
  }

  @ParameterizedTest
  @MethodSource(Release.ALL)
  void storedTokensReachTheirIdentitiesHandoffsAndRuns(Release release) throws IOException {
    try (var relay = start(release)) {
      // For a few seconds after a start, calls wait for the browser to reconnect.
      relay.advanceTime(Duration.ofSeconds(10));
      for (JsonNode call : release.json("stored-calls.json")) {
        var params =
            Json.object("name", call.required("tool"), "arguments", call.required("arguments"));

        JsonNode reply =
            new Client(relay, call.required("token").asText()).rpc("tools/call", params);

        JsonNode released = call.required("result");
        comparisonFor(released)
            .assertKeeps(params, released, reply.at("/result/structuredContent"));
      }
    }
  }

  @ParameterizedTest
  @MethodSource(Release.ALL)
  void theBrowserIsWelcomedWithItsRosterAndUnfinishedHandoffs(Release release) throws IOException {
    JsonNode session = release.json("session.json");
    try (var relay = start(release);
        var extension = new JsonSocket(relay)) {
      extension.send(session.required("last_hello"));

      sameValuesExcept("now", "addresses")
          .assertKeeps("welcome", session.required("last_welcome"), extension.next("welcome"));
    }
  }

  @ParameterizedTest
  @MethodSource(Release.ALL)
  void aLinkPageAsksForAnUpdateIfTheExtensionIsTooOldForDevices(Release release)
      throws IOException {
    JsonNode hello = release.json("session.json").required("last_hello");
    try (var relay = start(release);
        var extension = new JsonSocket(relay)) {
      extension.send(hello);
      String link = extension.next("welcome").requiredAt("/handoffs/0/link").asText();

      var page = URI.create(relay.url() + URI.create(link).getPath());
      String text = Client.send(HttpRequest.newBuilder(page)).body();

      assertThat(text.contains("extension needs an update"))
          .as(text)
          .isEqualTo(!hello.has("devices"));
    }
  }

  @ParameterizedTest
  @MethodSource(Release.ALL)
  void routesRepliesAndMetricsAreKept(Release release) throws IOException {
    JsonNode http = release.json("http.json");
    try (var relay = start(release)) {
      http.required("routes").forEach(route -> assertRouteExists(relay, route.asText()));
      http.required("requests").forEach(request -> assertSameReply(relay, request));

      var scrape = new Client(relay, METRICS_TOKEN).request("/metrics");
      String metrics = Client.send(scrape).body();
      assertThat(http.required("metrics"))
          .isNotEmpty()
          .allSatisfy(name -> assertThat(metrics).contains("# TYPE " + name.asText() + " "));
    }
  }

  /**
   * While its browser is offline, an opened handoff is reported as waiting, with a later expiry.
   * The welcome frame shows the stored state and expiry.
   */
  private static JsonComparison comparisonFor(JsonNode reply) {
    return reply.path("state").asText().equals("opened")
        ? sameValuesExcept("advice", "state", "expires_at")
        : sameValuesExcept("advice", "message", "untrusted");
  }

  /** No route takes DELETE, so the refusal lists the path's methods and no handler runs. */
  private static void assertRouteExists(RunningRelay relay, String route) {
    String[] methodAndPath = route.split(" ", 2);
    var refusal =
        Client.send(HttpRequest.newBuilder(URI.create(relay.url() + methodAndPath[1])).DELETE());
    assertThat(refusal.headers().firstValue("Allow").orElse(""))
        .as(route)
        .contains(methodAndPath[0]);
  }

  private static void assertSameReply(RunningRelay relay, JsonNode released) {
    String path = released.required("path").asText();
    var request =
        HttpRequest.newBuilder(URI.create(relay.url() + path))
            .method(
                released.required("method").asText(),
                BodyPublishers.ofString(released.path("body").asText()));
    if (released.has("token")) {
      request.header("Authorization", "Bearer " + released.get("token").asText());
    }
    if (released.has("content_type")) {
      request.header("Content-Type", released.get("content_type").asText());
    }

    var response = Client.send(request);

    assertThat(response.statusCode())
        .as("%s: %s", path, response.body())
        .isEqualTo(released.required("status").asInt());
    SAME_FIELDS.assertKeeps(path, released.required("reply"), Json.parse(response.body()));
  }
}
