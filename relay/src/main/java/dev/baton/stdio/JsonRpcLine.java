package dev.baton.stdio;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** One JSON-RPC message or batch, with its original text, which is what gets forwarded. */
record JsonRpcLine(String text, JsonNode json) {
  static final int PARSE_ERROR = -32700;

  /** From the range that JSON-RPC leaves to servers. */
  static final int NOT_DELIVERED = -32000;

  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

  static Optional<JsonRpcLine> parse(String text) {
    return JsonText.parse(text).map(json -> new JsonRpcLine(text, json));
  }

  private List<JsonNode> messages() {
    return json.isArray() ? json.valueStream().toList() : List.of(json);
  }

  boolean isJsonRpc() {
    return !json.isEmpty() && messages().stream().allMatch(message -> message.has("jsonrpc"));
  }

  boolean isNotification() {
    return !method().isEmpty() && !json.has("id");
  }

  String method() {
    return json.path("method").asText();
  }

  /** The MCP revision in the message's {@code _meta}; empty for revisions with a handshake. */
  String revision() {
    return revisionOf(json);
  }

  static String revisionOf(JsonNode message) {
    return message
        .path("params")
        .path("_meta")
        .path("io.modelcontextprotocol/protocolVersion")
        .asText();
  }

  /** The {@code page_id} of each call in this line. */
  List<String> pageIds() {
    return messages().stream()
        .map(message -> message.at("/params/arguments/page_id").asText())
        .filter(id -> !id.isEmpty())
        .toList();
  }

  String toolName() {
    return json.at("/params/name").asText();
  }

  List<JsonNode> requests() {
    return messages().stream()
        .filter(message -> message.has("method") && message.hasNonNull("id"))
        .toList();
  }

  /** Builds a response for each request in this line, as a batch if the line is a batch. */
  Optional<JsonNode> respondToEach(Function<JsonNode, ObjectNode> respond) {
    ArrayNode all = NODES.arrayNode();
    requests().forEach(request -> all.add(respond.apply(request).set("id", request.get("id"))));
    return all.isEmpty() ? Optional.empty() : Optional.of(json.isArray() ? all : all.get(0));
  }

  static ObjectNode result(JsonNode result) {
    return NODES.objectNode().put("jsonrpc", "2.0").set("result", result);
  }

  static ObjectNode error(int code, String errorMessage) {
    ObjectNode response = NODES.objectNode().put("jsonrpc", "2.0").putNull("id");
    response.putObject("error").put("code", code).put("message", errorMessage);
    return response;
  }
}
