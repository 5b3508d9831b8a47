package dev.baton.mcp;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.baton.access.Agent;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.jackson2.JacksonMcpJsonMapper;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.McpStatelessServerFeatures.AsyncToolSpecification;
import io.modelcontextprotocol.server.McpStatelessServerHandler;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpStatelessServerTransport;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/** Serves the tools through the SDK, in the revisions that begin with {@code initialize}. */
final class StatelessServer implements McpStatelessServerTransport {
  static final List<String> REVISIONS = List.of("2025-03-26", "2025-06-18", "2025-11-25");

  private record Sender(Agent agent, CompletableFuture<Void> cutOff) {}

  private final Dispatcher dispatcher;
  private @Nullable McpStatelessServerHandler handler;

  StatelessServer(Tools tools, Dispatcher dispatcher, ObjectMapper json, String version) {
    this.dispatcher = dispatcher;
    McpJsonMapper mapper = new JacksonMcpJsonMapper(json);
    McpServer.async(this)
        .serverInfo("baton", version)
        .instructions(Tools.INSTRUCTIONS)
        .jsonMapper(mapper)
        .capabilities(McpSchema.ServerCapabilities.builder().tools(false).build())
        // The dispatcher checks arguments, more kindly than a schema can, and no tool has an output
        // schema.
        .validateToolInputs(false)
        .jsonSchemaValidator(
            (schema, content) -> {
              throw new IllegalStateException("No schema is validated here");
            })
        .tools(tools.all().stream().map(this::specify).toList())
        .build();
  }

  /** Never fails, and never passes on an exception's words. */
  CompletableFuture<McpSchema.JSONRPCResponse> answer(
      McpSchema.JSONRPCRequest request, Agent agent, CompletableFuture<Void> cutOff) {
    McpTransportContext context =
        McpTransportContext.create(Map.of(Sender.class.getName(), new Sender(agent, cutOff)));
    return Mono.defer(() -> requireNonNull(handler).handleRequest(context, request))
        .filter(
            response ->
                response.error() == null
                    || response.error().code() != McpSchema.ErrorCodes.INTERNAL_ERROR)
        .onErrorComplete()
        // The dispatcher never fails, so what is left is the SDK failing to read the parameters.
        .defaultIfEmpty(
            McpSchema.JSONRPCResponse.error(
                request.id(),
                new McpSchema.JSONRPCResponse.JSONRPCError(
                    McpSchema.ErrorCodes.INVALID_PARAMS, "Invalid params")))
        .toFuture();
  }

  private AsyncToolSpecification specify(Tool tool) {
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
        (context, request) -> {
          var sender = (Sender) context.get(Sender.class.getName());
          return Mono.fromFuture(
                  dispatcher.call(
                      tool,
                      sender.agent,
                      requireNonNullElse(request.arguments(), Map.of()),
                      sender.cutOff))
              .map(StatelessServer::result);
        });
  }

  private static McpSchema.CallToolResult result(Reply reply) {
    McpSchema.CallToolResult.Builder result =
        McpSchema.CallToolResult.builder().isError(reply.isError());
    return reply
        .image()
        .map(
            image ->
                result.addContent(
                    McpSchema.ImageContent.builder(image.base64(), image.mediaType()).build()))
        .orElseGet(() -> result.addTextContent(reply.text()).structuredContent(reply.fields()))
        .build();
  }

  @Override
  public void setMcpHandler(McpStatelessServerHandler handler) {
    this.handler = handler;
  }

  @Override
  public List<String> protocolVersions() {
    return REVISIONS;
  }

  @Override
  public Mono<Void> closeGracefully() {
    return Mono.empty();
  }
}
