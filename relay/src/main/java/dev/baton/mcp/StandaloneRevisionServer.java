package dev.baton.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Maps;
import dev.baton.protocol.Result;
import dev.baton.tools.CallRouter;
import dev.baton.tools.CallerContext;
import dev.baton.tools.Effect;
import dev.baton.tools.Reply;
import dev.baton.tools.Tool;
import dev.baton.tools.Tools;
import io.modelcontextprotocol.json.jackson2.JacksonMcpJsonMapper;
import io.modelcontextprotocol.json.schema.JsonSchemaValidator;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCRequest;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCResponse;
import io.modelcontextprotocol.modern.McpSchema;
import io.modelcontextprotocol.modern.server.McpAsyncResponse;
import io.modelcontextprotocol.modern.server.McpRequestContext;
import io.modelcontextprotocol.modern.server.McpServer;
import io.modelcontextprotocol.modern.server.McpTransportResponse;
import io.modelcontextprotocol.modern.server.feature.McpAsyncTool;
import io.modelcontextprotocol.modern.server.feature.McpAsyncToolRepository;
import io.modelcontextprotocol.modern.server.feature.ToolsFeature;
import io.modelcontextprotocol.modern.server.feature.ToolsPage;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/** Serves the tools through the SDK, for the MCP revision that has no {@code initialize}. */
final class StandaloneRevisionServer {
  /** How long a client may cache the list of tools, which changes only with an update. */
  private static final long CACHE_TTL_MS = Duration.ofMinutes(5).toMillis();

  /** The dispatcher checks arguments, more leniently than a schema can. */
  private static final JsonSchemaValidator ACCEPT_ALL =
      (schema, content) -> JsonSchemaValidator.ValidationResponse.asValid("");

  private record Catalog(Map<String, McpAsyncTool> byName) implements McpAsyncToolRepository {
    @Override
    public Mono<ToolsPage> list(McpRequestContext context, @Nullable String cursor) {
      return Mono.just(
          ToolsPage.of(byName.values().stream().map(McpAsyncTool::definition).toList()));
    }

    @Override
    public Mono<McpAsyncTool> find(McpRequestContext context, String name) {
      return Mono.justOrEmpty(byName.get(name));
    }
  }

  private final McpServer server;

  StandaloneRevisionServer(Tools tools, CallRouter calls, String version) {
    var mapper = new JacksonMcpJsonMapper(JsonRpc.JSON);
    List<McpAsyncTool> all = tools.all().stream().map(tool -> toSdkTool(tool, calls)).toList();
    var catalog = new Catalog(Maps.uniqueIndex(all, tool -> tool.definition().name()));
    server =
        McpServer.builder()
            .serverInfo(McpSchema.Implementation.builder("baton", version).build())
            .instructions(Tools.INSTRUCTIONS)
            .supportedVersions(Revisions.ALL)
            .jsonMapper(mapper)
            .discoverCache(CACHE_TTL_MS, McpSchema.CacheScope.PRIVATE)
            .feature(
                ToolsFeature.ofAsync(
                    catalog, mapper, ACCEPT_ALL, CACHE_TTL_MS, McpSchema.CacheScope.PRIVATE))
            .build();
  }

  CompletableFuture<ObjectNode> handle(JsonNode request, CallerContext caller) {
    return server
        .handle(
            SdkContext.of(caller),
            new JSONRPCRequest(
                JsonRpc.methodOf(request), JsonRpc.idOf(request), JsonRpc.paramsOf(request)))
        .map(StandaloneRevisionServer::responseIn)
        .map(
            response ->
                response.error() == null
                    ? JsonRpc.result(request, response.result())
                    : JsonRpc.error(request, response.error().code(), response.error().message()))
        .toFuture();
  }

  /**
   * The SDK never streams here: {@link ResponseWriter} sends progress, and there are no
   * subscriptions.
   */
  private static JSONRPCResponse responseIn(McpTransportResponse answer) {
    return answer instanceof McpTransportResponse.Result result
        ? result.response()
        : ((McpTransportResponse.Error) answer).response();
  }

  private static McpAsyncTool toSdkTool(Tool tool, CallRouter calls) {
    Effect effect = tool.effect();
    return McpAsyncTool.of(
        McpSchema.Tool.builder(tool.name(), tool.schema())
            .description(tool.description())
            .annotations(
                McpSchema.ToolAnnotations.builder()
                    .readOnlyHint(effect.readOnly)
                    .destructiveHint(effect.destructive)
                    .idempotentHint(effect.idempotent)
                    .openWorldHint(effect.openWorld)
                    .build())
            .build(),
        (context, request) ->
            SdkContext.dispatch(context.transportContext(), calls, tool, request.arguments())
                .map(reply -> McpAsyncResponse.result(result(reply))));
  }

  private static McpSchema.CallToolOutcome result(Reply reply) {
    McpSchema.CallToolResult.Builder result =
        McpSchema.CallToolResult.builder().isError(reply.isError());
    var text = McpSchema.TextContent.builder(reply.text()).build();
    Result.Image image = reply.image().orElse(null);
    if (image == null) {
      return result.addContent(text).structuredContent(reply.fields()).build();
    }
    // Some clients drop an image that comes with structured content.
    result.addContent(McpSchema.ImageContent.builder(image.base64(), image.mediaType()).build());
    return (reply.fields().isEmpty() ? result : result.addContent(text)).build();
  }
}
