package dev.baton.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.fixture.Client;
import dev.baton.fixture.Json;
import dev.baton.fixture.TestRelay;
import dev.baton.fixture.ToolResult;
import dev.baton.fixture.Wait;
import dev.baton.protocol.FromRelay;
import dev.baton.protocol.PageCommand;
import dev.baton.tools.Tools;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class StandaloneRevisionTest extends TestRelay {
  private static final String REVISION = "2026-07-28";

  private HttpRequest.Builder post(ObjectNode message) {
    return post(message, REVISION);
  }

  private HttpRequest.Builder post(ObjectNode message, String revision) {
    message
        .withObject("/params/_meta")
        .put("io.modelcontextprotocol/protocolVersion", revision)
        .putObject("io.modelcontextprotocol/clientCapabilities");
    HttpRequest.Builder request =
        agent
            .post(message)
            .header("MCP-Protocol-Version", revision)
            .header("Mcp-Method", message.get("method").asText());
    JsonNode tool = message.at("/params/name");
    return tool.isTextual() ? request.header("Mcp-Name", tool.asText()) : request;
  }

  private static JsonNode resultOf(HttpRequest.Builder request) {
    String body = Client.send(request).body();
    assertThat(body).contains("\"resultType\":\"complete\"");
    return Json.parse(body).required("result");
  }

  /** The status and the error's code. */
  private static String refusalOf(HttpRequest.Builder request) {
    HttpResponse<String> response = Client.send(request);
    assertThat(response.body()).hasSizeLessThan(300).doesNotContain("Exception", "hunter2");
    return response.statusCode() + " " + Json.parse(response.body()).at("/error/code");
  }

  @Test
  void discoveryAndTheUnsupportedRevisionErrorListEveryRevision() {
    List<String> all = List.of(REVISION, "2025-11-25", "2025-06-18", "2025-03-26");
    ObjectNode discover = Client.message(1, "server/discover", Map.of());

    JsonNode found = resultOf(post(discover));
    HttpResponse<String> future = Client.send(post(discover, "2099-01-01"));

    assertThat(found.get("supportedVersions")).extracting(JsonNode::asText).isEqualTo(all);
    assertThat(found.get("instructions").asText()).isEqualTo(Tools.INSTRUCTIONS);
    assertThat(found.get("capabilities").has("tools")).isTrue();
    JsonNode refusal = Json.parse(future.body());
    assertThat(future.statusCode()).isEqualTo(400);
    assertThat(refusal.get("id").asInt()).isEqualTo(1);
    assertThat(refusal.at("/error/code").asInt()).isEqualTo(-32022);
    assertThat(refusal.at("/error/data/supported")).extracting(JsonNode::asText).isEqualTo(all);
  }

  @Test
  void toolsAndResultsMatchTheEarlierRevisions() {
    assertThat(resultOf(post(Client.message(1, "tools/list", Map.of()))).get("tools"))
        .isNotEmpty()
        .isEqualTo(agent.rpc("tools/list", Map.of()).at("/result/tools"));

    for (String tool : List.of("browser_identities", "browser_click")) {
      JsonNode earlier = agent.rpc("tools/call", Map.of("name", tool)).get("result");
      JsonNode standalone = resultOf(post(Client.toolCall(1, tool)));
      for (String field : List.of("content", "structuredContent", "isError")) {
        assertThat(standalone.required(field)).isEqualTo(earlier.get(field));
      }
    }
  }

  @Test
  void headersMustMatchTheBody() {
    ObjectNode call = Client.toolCall(1, "browser_pages");

    assertThat(
            List.of(
                post(call).setHeader("Mcp-Method", "tools/list"),
                post(call).setHeader("Mcp-Name", "browser_identities"),
                post(call).header("Mcp-Name", "browser_pages"),
                post(call).setHeader("MCP-Protocol-Version", "2025-11-25"),
                agent.post(call).header("MCP-Protocol-Version", REVISION),
                agent.post(call)))
        .extracting(StandaloneRevisionTest::refusalOf)
        .containsOnly("400 -32020");
    new ToolResult(resultOf(post(call).setHeader("Mcp-Name", "=?base64?YnJvd3Nlcl9wYWdlcw==?=")))
        .succeeded();
  }

  @Test
  void badRequestsGetTheStatusThatTheRevisionGivesThem() {
    ObjectNode withProgress = Client.message(1, "unheard/of", Map.of());
    withProgress.withObject("/params/_meta").put("progressToken", 1);

    assertThat(
            List.of(
                post(withProgress),
                post(Client.message(1, "subscriptions/listen", Map.of("notifications", Map.of()))),
                post(Client.toolCall(1, "browser_evaluate")),
                post(
                    Client.message(
                        1, "tools/call", Map.of("name", "browser_pages", "arguments", "hunter2"))),
                agent
                    .post(Client.message(1, "tools/list", Map.of()))
                    .headers("MCP-Protocol-Version", REVISION, "Mcp-Method", "tools/list")))
        .extracting(StandaloneRevisionTest::refusalOf)
        .containsExactly("404 -32601", "404 -32601", "400 -32602", "400 -32602", "400 -32602");
  }

  @Test
  void aWaitSendsProgressAndDisconnectingCancelsIt() {
    browser.hold(PageCommand.WaitFor.class);
    ObjectNode call =
        Client.toolCall(1, "browser_wait_for", "page_id", agent.open(SITE), "text", "Saved");
    call.withObject("/params/_meta").put("progressToken", "mine");
    var kept = Client.sendAsync(post(call));
    FromRelay.Call first = browser.nextHeld();
    var dropped = Client.sendAsync(post(call));
    FromRelay.Call second = browser.nextHeld();

    dropped.cancel(true);
    assertThat(browser.advanceUntilCancelled()).isEqualTo(second.callId());
    relay.advanceTime(Duration.ofSeconds(5));
    browser.answer(first);

    assertThat(Wait.of(kept).body()).containsSubsequence("notifications/progress", "complete");
  }
}
