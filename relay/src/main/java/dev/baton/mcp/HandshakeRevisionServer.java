package dev.baton.mcp;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.protocol.Result;
import dev.baton.tools.CallRouter;
import dev.baton.tools.CallerContext;
import dev.baton.tools.Effect;
import dev.baton.tools.Reply;
import dev.baton.tools.Tool;
import dev.baton.tools.Tools;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.jackson2.JacksonMcpJsonMapper;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.McpStatelessServerFeatures.AsyncToolSpecification;
import io.modelcontextprotocol.server.McpStatelessServerHandler;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpStatelessServerTransport;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/** Serves the tools through the SDK, for the MCP revisions that begin with {@code initialize}. */
final class HandshakeRevisionServer implements McpStatelessServerTransport {
  private static final Set<String> LOG_LEVELS =
      Set.of("debug", "info", "notice", "warning", "error", "critical", "alert", "emergency");

  private final CallRouter calls;
  private @Nullable McpStatelessServerHandler handler;

  @SuppressWarnings("deprecation") // Logging is deprecated only in a later revision than these.
  HandshakeRevisionServer(Tools tools, CallRouter calls, String version) {
    this.calls = calls;
    McpJsonMapper mapper = new JacksonMcpJsonMapper(JsonRpc.JSON);
    McpServer.async(this)
        .serverInfo("baton", version)
        .instructions(Tools.INSTRUCTIONS)
        .jsonMapper(mapper)
        .capabilities(McpSchema.ServerCapabilities.builder().tools(false).logging().build())
        // The dispatcher validates arguments, more leniently than a schema can, and no tool has an
        // output schema.
        .validateToolInputs(false)
        .jsonSchemaValidator(
            (schema, content) -> {
              throw new IllegalStateException("No schema is validated here");
            })
        .tools(tools.all().stream().map(this::toSpecification).toList())
        .build();
  }

  /** Never completes exceptionally, and never exposes an exception's message. */
  CompletableFuture<ObjectNode> handle(JsonNode request, CallerContext caller) {
    ObjectNode invalidParams = JsonRpc.error(request, JsonRpc.INVALID_PARAMS, "Invalid params");
    if (JsonRpc.methodOf(request).equals(McpSchema.METHOD_LOGGING_SET_LEVEL)) {
      // Baton sends no log messages to clients, so any valid level is accepted.
      boolean known = LOG_LEVELS.contains(request.path("params").path("level").asText());
      return completedFuture(known ? JsonRpc.result(request, Map.of()) : invalidParams);
    }
    var message =
        new McpSchema.JSONRPCRequest(
            JsonRpc.methodOf(request), JsonRpc.idOf(request), JsonRpc.paramsOf(request));
    return Mono.defer(() -> requireNonNull(handler).handleRequest(SdkContext.of(caller), message))
        .filter(
            response ->
                response.error() == null || response.error().code() != JsonRpc.INTERNAL_ERROR)
        .map(
            response ->
                response.error() == null
                    ? JsonRpc.result(request, response.result())
                    : JsonRpc.error(request, response.error().code(), messageOf(response.error())))
        .onErrorComplete()
        // The dispatcher never fails, so any error means that the SDK could not parse the
        // parameters.
        .defaultIfEmpty(invalidParams)
        .toFuture();
  }

  /** The SDK names an unknown tool in the error's data, and a placeholder in its message. */
  private static String messageOf(McpSchema.JSONRPCResponse.JSONRPCError error) {
    return error.data() instanceof String detail ? detail : error.message();
  }

  private AsyncToolSpecification toSpecification(Tool tool) {
    Effect effect = tool.effect();
    McpSchema.Tool listed =
        McpSchema.Tool.builder(tool.name(), tool.schema())
            .description(tool.description())
            .annotations(
                McpSchema.ToolAnnotations.builder()
                    .readOnlyHint(effect.readOnly)
                    .destructiveHint(effect.destructive)
                    .idempotentHint(effect.idempotent)
                    .openWorldHint(effect.openWorld)
                    .build())
            .build();
    return new AsyncToolSpecification(
        listed,
        (context, request) ->
            SdkContext.dispatch(context, calls, tool, request.arguments())
                .map(HandshakeRevisionServer::result));
  }

  private static McpSchema.CallToolResult result(Reply reply) {
    McpSchema.CallToolResult.Builder result =
        McpSchema.CallToolResult.builder().isError(reply.isError());
    Result.Image image = reply.image().orElse(null);
    if (image == null) {
      return result.addTextContent(reply.text()).structuredContent(reply.fields()).build();
    }
    // Some clients drop an image that comes with structured content.
    result.addContent(McpSchema.ImageContent.builder(image.base64(), image.mediaType()).build());
    return (reply.fields().isEmpty() ? result : result.addTextContent(reply.text())).build();
  }

  @Override
  public void setMcpHandler(McpStatelessServerHandler handler) {
    this.handler = handler;
  }

  @Override
  public List<String> protocolVersions() {
    return Revisions.WITH_HANDSHAKE;
  }

  @Override
  public Mono<Void> closeGracefully() {
    return Mono.empty();
  }
}
