package dev.baton.mcp;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.HashMultimap;
import com.google.common.collect.Multimaps;
import com.google.common.collect.SetMultimap;
import dev.baton.access.Agent;
import dev.baton.protocol.AgentId;
import io.modelcontextprotocol.spec.McpSchema;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** Reads JSON-RPC messages, and keeps the requests in flight so that a client can cancel them. */
final class JsonRpc {
  private static final int MAX_DEPTH = 32;
  private static final int MAX_TOKENS = 100_000;

  static final ObjectMapper JSON =
      new ObjectMapper(
              JsonFactory.builder()
                  .streamReadConstraints(
                      StreamReadConstraints.builder()
                          .maxNestingDepth(MAX_DEPTH)
                          .maxTokenCount(MAX_TOKENS)
                          .build())
                  .build())
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  /**
   * Without sessions, two clients that share a token can use the same id; cancelling stops both.
   */
  private record RequestKey(AgentId agentId, JsonNode id) {}

  private final StatelessServer server;
  private final SetMultimap<RequestKey, CompletableFuture<Void>> inFlight =
      Multimaps.synchronizedSetMultimap(HashMultimap.create());

  JsonRpc(StatelessServer server) {
    this.server = server;
  }

  static boolean isWellFormed(JsonNode message) {
    JsonNode id = message.path("id");
    boolean isResponse = message.has("result") || message.has("error");
    return message.path("jsonrpc").asText().equals("2.0")
        && (message.path("method").isTextual() || isResponse)
        && (id.isMissingNode()
            || id.isTextual()
            || (id.isIntegralNumber() && id.canConvertToLong()));
  }

  static boolean isRequest(JsonNode message) {
    return message.has("id") && message.has("method");
  }

  static JsonNode error(int code, String message) {
    ObjectNode error = JSON.createObjectNode().put("jsonrpc", "2.0").putNull("id");
    error.putObject("error").put("code", code).put("message", message);
    return error;
  }

  static McpSchema.JSONRPCNotification progress(JsonNode token, long seconds) {
    return new McpSchema.JSONRPCNotification(
        "notifications/progress", Map.of("progressToken", token, "progress", seconds));
  }

  CompletableFuture<McpSchema.JSONRPCResponse> answer(
      JsonNode message, Agent agent, CompletableFuture<Void> hungUp) {
    JsonNode id = message.path("id");
    var key = new RequestKey(agent.id(), id);
    var cutOff = new CompletableFuture<Void>();
    var unused = hungUp.thenAccept(cutOff::complete);
    inFlight.put(key, cutOff);
    var request =
        new McpSchema.JSONRPCRequest(
            message.path("method").asText(),
            id.isTextual() ? id.asText() : (Object) id.asLong(),
            JSON.convertValue(message.get("params"), Object.class));
    return server
        .answer(request, agent, cutOff)
        .whenComplete((response, error) -> inFlight.remove(key, cutOff));
  }

  /** Cancellation is the only notification that asks anything of a stateless server. */
  void take(JsonNode notification, Agent agent) {
    if (notification.path("method").asText().equals("notifications/cancelled")) {
      inFlight
          .removeAll(new RequestKey(agent.id(), notification.path("params").path("requestId")))
          .forEach(cutOff -> cutOff.complete(null));
    }
  }
}
