package dev.baton.mcp;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Ascii;

/** Reads JSON-RPC messages, and writes those that the SDK does not. */
final class JsonRpc {
  static final int PARSE_ERROR = -32700;
  static final int INVALID_REQUEST = -32600;
  static final int METHOD_NOT_FOUND = -32601;
  static final int INVALID_PARAMS = -32602;
  static final int INTERNAL_ERROR = -32603;
  static final int HEADER_MISMATCH = -32020;
  static final int UNSUPPORTED_REVISION = -32022;

  private static final int MAX_DEPTH = 32;
  private static final int MAX_TOKENS = 100_000;
  private static final int MAX_ECHOED_LENGTH = 256;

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

  private JsonRpc() {}

  static boolean isWellFormed(JsonNode message) {
    boolean isResponse = !message.has("method") && (message.has("result") || message.has("error"));
    return message.path("jsonrpc").isTextual()
        && message.path("jsonrpc").asText().equals("2.0")
        && (message.path("method").isTextual() || isResponse)
        && (!message.has("id") || isId(message.path("id")));
  }

  /** Whether this is a valid request id or progress token. */
  static boolean isId(JsonNode id) {
    return id.isTextual()
        ? id.asText().length() <= MAX_ECHOED_LENGTH
        : id.isIntegralNumber() && id.canConvertToLong();
  }

  static boolean isRequest(JsonNode message) {
    return message.has("id") && message.has("method");
  }

  static String methodOf(JsonNode message) {
    return message.path("method").asText();
  }

  /** A well-formed request's id, as the SDK takes it. */
  static Object idOf(JsonNode request) {
    JsonNode id = request.path("id");
    return id.isTextual() ? id.asText() : (Object) id.asLong();
  }

  static Object paramsOf(JsonNode request) {
    return JSON.convertValue(request.get("params"), Object.class);
  }

  static JsonNode metaOf(JsonNode request, String key) {
    return request.path("params").path("_meta").path(key);
  }

  /** For a body from which no request could be read. */
  static ObjectNode error(int code, String message) {
    return error(MissingNode.getInstance(), code, message);
  }

  /** Truncates {@code message}, which may quote the request. */
  static ObjectNode error(JsonNode request, int code, String message) {
    ObjectNode response = responseTo(request);
    response
        .putObject("error")
        .put("code", code)
        .put("message", Ascii.truncate(message, MAX_ECHOED_LENGTH, "…"));
    return response;
  }

  static ObjectNode result(JsonNode request, Object result) {
    return responseTo(request).putPOJO("result", result);
  }

  private static ObjectNode responseTo(JsonNode request) {
    JsonNode id = request.path("id");
    return JSON.createObjectNode().put("jsonrpc", "2.0").set("id", isId(id) ? id : null);
  }

  static JsonNode progress(JsonNode token, long seconds) {
    ObjectNode notification =
        JSON.createObjectNode().put("jsonrpc", "2.0").put("method", "notifications/progress");
    notification.putObject("params").put("progress", seconds).set("progressToken", token);
    return notification;
  }
}
