package dev.baton.compatibility;

import static dev.baton.compatibility.JsonComparison.sameValuesExcept;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.cli.RunningRelay;
import dev.baton.fixture.Client;
import dev.baton.fixture.Json;
import dev.baton.fixture.SqliteOnly;
import dev.baton.fixture.Wait;
import java.io.IOException;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Replays a recorded session. The test sends the released agent's calls and the released
 * extension's frames, and compares the relay's commands and replies with the recorded ones.
 */
@SqliteOnly
class ToolCallCompatibilityTest {
  private static final Pattern RANDOM_ID = Pattern.compile("[a-z]{1,3}_[a-z0-9]{12}");
  private static final JsonComparison COMMANDS =
      sameValuesExcept(
          "callId", "sentAt", "deadline", "expiresAt", "link", "sink", "source", "runId", "steps");
  private static final JsonComparison REPLIES =
      sameValuesExcept(
          "message", "advice", "untrusted", "link", "expires_at", "ui_procedure", "candidates");

  /** From each id in the recording to the one that this relay made in its place. */
  private final Map<String, String> ids = new HashMap<>();

  @ParameterizedTest
  @MethodSource(Release.ALL)
  void aReleasedAgentAndExtensionWorkThroughThisRelay(Release release, @TempDir Path data)
      throws IOException {
    JsonNode session = release.json("tool-calls.json");
    try (var relay = release.emptyRelay(data)) {
      ObjectNode hello = pair(relay, session);
      Client agent = relay.agent("claude");
      session.required("setup").forEach(line -> relay.cli(line.asText().split(" ", -1)));
      relay.cli("recipes", "import", importedRecipes(release, data).toString());

      try (var extension = new JsonSocket(relay)) {
        extension.send(hello);
        extension.next("welcome");
        for (JsonNode call : session.required("calls")) {
          replay(call, agent, extension);
        }
      }
    }
  }

  /** Returns the recorded hello, with the credentials of the new pairing. */
  private ObjectNode pair(RunningRelay relay, JsonNode session) {
    try (var socket = new JsonSocket(relay)) {
      ObjectNode pair = session.required("pair").deepCopy();
      socket.send(pair.put("code", relay.pairingCode("--name", "laptop")));
      JsonNode paired = socket.next("paired");
      assertKeeps(sameValuesExcept("secret"), "paired", session.required("paired"), paired);
      return ((ObjectNode) withCurrentIds(session.required("hello")))
          .set("secret", paired.required("secret"));
    }
  }

  /** A file with the release's recipes, less those that the recorded session goes on to learn. */
  private static Path importedRecipes(Release release, Path folder) throws IOException {
    JsonNode file = release.json("recipes.json");
    file.withArrayProperty("recipes")
        .removeIf(each -> each.path("source").asText().equals("learned"));
    return Files.writeString(folder.resolve("recipes.json"), file.toString());
  }

  private void replay(JsonNode call, Client agent, JsonSocket extension) {
    String tool = call.required("tool").asText();
    var params = Json.object("name", tool, "arguments", withCurrentIds(call.required("arguments")));
    var response = Client.sendAsync(agent.post(Client.message(1, "tools/call", params)));
    var callIds = new HashMap<JsonNode, JsonNode>();
    for (JsonNode frame : call.required("frames")) {
      if (frame.required("type").asText().equals("call")) {
        Wait.until(() -> response.isDone() || extension.skipTo("call"));
        if (response.isDone() && !extension.skipTo("call")) {
          fail("%s sent no command %s, and replied %s", params, frame, response.join().body());
        }
        JsonNode sent = extension.next("call");
        assertKeeps(COMMANDS, "the command for " + params, frame, sent);
        callIds.put(frame.required("callId"), sent.required("callId"));
        if (sent.required("command").has("sink")) {
          String content = call.at("/result/text").asText();
          Client.send(
              agent
                  .request(sent.at("/command/sink").asText())
                  .PUT(BodyPublishers.ofString(content)));
        }
      } else {
        var answer = (ObjectNode) withCurrentIds(frame);
        if (answer.has("callId")) {
          answer.set("callId", callIds.get(answer.get("callId")));
        }
        extension.send(answer);
      }
    }
    JsonNode reply = Json.parse(Wait.of(response).body()).required("result");
    JsonNode released = call.required("result");
    // The one listed change: save_recipe's count of steps, which was undocumented, has a new name.
    if (tool.equals("save_recipe") && released.path("steps").isNumber()) {
      ObjectNode renamed = released.deepCopy();
      released = renamed.set("step_count", renamed.remove("steps"));
    }
    if (released.isEmpty()) {
      assertThat(reply.path("isError").asBoolean()).as("%s fails: %s", params, reply).isFalse();
    } else {
      assertKeeps(REPLIES, "the reply to " + params, released, reply.path("structuredContent"));
    }
  }

  private void assertKeeps(
      JsonComparison comparison, String subject, JsonNode released, JsonNode current) {
    learnIds(released, current);
    comparison.assertKeeps(subject, withCurrentIds(released), current);
  }

  private void learnIds(JsonNode released, JsonNode current) {
    if (RANDOM_ID.matcher(released.asText()).matches()
        && RANDOM_ID.matcher(current.asText()).matches()) {
      ids.putIfAbsent(released.asText(), current.asText());
    }
    released.forEachEntry((name, value) -> learnIds(value, current.path(name)));
    for (int i = 0; released.isArray() && i < released.size(); i++) {
      learnIds(released.get(i), current.path(i));
    }
  }

  private JsonNode withCurrentIds(JsonNode released) {
    return Json.parse(
        RANDOM_ID
            .matcher(released.toString())
            .replaceAll(id -> ids.getOrDefault(id.group(), id.group())));
  }
}
