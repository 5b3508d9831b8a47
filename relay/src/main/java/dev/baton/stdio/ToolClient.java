package dev.baton.stdio;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.failure.FailureException;
import dev.baton.protocol.ErrorCode;
import java.util.LinkedHashMap;
import java.util.Map;

/** Lists and calls a relay's tools, one request at a time. The relay needs no handshake. */
public record ToolClient(RelayClient relay) {
  /** Each tool as MCP describes it, by name and in the relay's order. */
  public Map<String, JsonNode> tools() {
    var tools = new LinkedHashMap<String, JsonNode>();
    send(request("tools/list"))
        .path("tools")
        .forEach(tool -> tools.put(tool.path("name").asText(), tool));
    return tools;
  }

  /** The tool's MCP result, which may be an error. */
  public JsonNode call(String tool, ObjectNode arguments) {
    ObjectNode request = request("tools/call");
    request.putObject("params").put("name", tool).set("arguments", arguments);
    return send(request);
  }

  private static ObjectNode request(String method) {
    return JsonNodeFactory.instance
        .objectNode()
        .put("jsonrpc", "2.0")
        .put("id", method)
        .put("method", method);
  }

  private JsonNode send(ObjectNode request) {
    ForwardResult outcome =
        relay
            .send(new JsonRpcLine(request.toString(), request), "", Map.of(), progress -> {})
            .join();
    if (outcome instanceof ForwardResult.Failed failed) {
      throw new FailureException(failed.code(), failed.message());
    }
    if (!(outcome instanceof ForwardResult.Answered answered)) {
      throw new FailureException(ErrorCode.INTERNAL_ERROR, "The relay gave no answer.");
    }
    JsonNode response = answered.response().json();
    if (response.has("error")) {
      throw new FailureException(ErrorCode.INTERNAL_ERROR, response.at("/error/message").asText());
    }
    return response.path("result");
  }
}
