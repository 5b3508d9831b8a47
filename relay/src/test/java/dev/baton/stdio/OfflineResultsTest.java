package dev.baton.stdio;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.fixture.Client;
import dev.baton.fixture.Json;
import dev.baton.fixture.TestRelay;
import dev.baton.fixture.Wait;
import dev.baton.url.WebUrl;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class OfflineResultsTest extends TestRelay {
  private static final String STANDALONE = "2026-07-28";
  private static final List<JsonNode> WITH_HANDSHAKE =
      List.of(
          initialize("2025-11-25"),
          Client.message(1, "ping", Map.of()),
          Client.message(1, "logging/setLevel", Map.of("level", "info")),
          Client.message(1, "tools/list", Map.of()));
  private static final List<JsonNode> WITHOUT_HANDSHAKE =
      List.of(
          BridgeTest.standalone(Client.message(1, "server/discover", Map.of())),
          BridgeTest.standalone(Client.message(1, "tools/list", Map.of())));

  static JsonNode initialize(String revision) {
    var client = Map.of("name", "test", "version", "1");
    return Client.message(
        1,
        "initialize",
        Map.of("protocolVersion", revision, "capabilities", Map.of(), "clientInfo", client));
  }

  private ObjectNode relaysResult(JsonNode request) {
    JsonRpcLine line = JsonRpcLine.parse(request.toString()).orElseThrow();
    var relayClient = new RelayClient(new RelayEndpoint(WebUrl.parse(relay.url()), agent.token()));
    var answered =
        (ForwardResult.Answered)
            Wait.of(relayClient.send(line, line.revision(), Map.of(), each -> {}));
    return (ObjectNode) answered.response().json().required("result");
  }

  private ObjectNode record(List<JsonNode> requests) {
    ObjectNode results = Json.object();
    for (JsonNode request : requests) {
      ObjectNode result = relaysResult(request).without("tools");
      result.findParents("version").forEach(server -> ((ObjectNode) server).put("version", ""));
      results.set(request.get("method").asText(), result);
    }
    return results;
  }

  private JsonNode revisions() {
    return relaysResult(WITHOUT_HANDSHAKE.get(0)).required("supportedVersions");
  }

  @Test
  void theRecordedResultsAreUpToDate() throws IOException {
    ObjectNode recording = Json.object();
    ArrayNode older = recording.putArray("handshakeRevisions");
    revisions().valueStream().filter(each -> !each.asText().equals(STANDALONE)).forEach(older::add);
    recording.set("handshake", record(WITH_HANDSHAKE));
    recording.set(STANDALONE, record(WITHOUT_HANDSHAKE));
    recording.set("tools", relaysResult(WITH_HANDSHAKE.get(3)).get("tools"));
    Files.writeString(Path.of("target/offline-results.json"), recording.toPrettyString() + "\n");

    var shipped = Path.of("src/main/resources/dev/baton/stdio/offline-results.json");
    assertThat(Json.parse(Files.readString(shipped)))
        .as("offline-results.json has drifted from the relay; run scripts/generate")
        .isEqualTo(recording);
  }

  @Test
  void eachOfflineResultEqualsTheRelaysResult() {
    String version = relaysResult(initialize(STANDALONE)).at("/serverInfo/version").asText();
    var offline = new OfflineResults(version);
    var handshakes = revisions().valueStream().map(each -> initialize(each.asText())).toList();

    for (var requests : List.of(WITH_HANDSHAKE, WITHOUT_HANDSHAKE, handshakes)) {
      for (JsonNode request : requests) {
        assertThat(offline.of(request)).as("%s", request).contains(relaysResult(request));
      }
    }
    assertThat(offline.of(Client.toolCall(1, "browser_pages"))).isEmpty();
  }
}
