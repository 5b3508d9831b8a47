package dev.baton.e2e.bench.drivers;

import static java.util.stream.Collectors.joining;

import dev.baton.e2e.harness.Json;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.spec.McpClientTransport;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import io.modelcontextprotocol.spec.McpSchema.TextContent;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** The base class of drivers that call an MCP server. All of them use the same SDK client. */
public abstract class McpDriver extends SnapshotDriver {
  private final McpSyncClient client;

  McpDriver(McpClientTransport transport, String ref) {
    super(ref);
    client = McpClient.sync(transport).requestTimeout(Duration.ofSeconds(60)).build();
    client.initialize();
  }

  /** Calls a tool, which must succeed. */
  public ToolReply call(String tool, Map<String, ?> arguments) {
    var request = CallToolRequest.builder(tool).arguments(Map.copyOf(arguments)).build();
    var result = client.callTool(request);
    var text =
        result.content().stream()
            .map(part -> part instanceof TextContent content ? content.text() : "")
            .collect(joining("\n"));
    if (Boolean.TRUE.equals(result.isError())) {
      throw new IllegalStateException(tool + " failed: " + text);
    }
    return recordReply(new ToolReply(tool, text, result.structuredContent()));
  }

  /** Each tool as it is listed: name, description, schema and annotations. */
  public List<ToolReply> tools() {
    return client.listTools().tools().stream()
        .map(tool -> new ToolReply(tool.name(), Json.of(tool).toString(), null))
        .toList();
  }

  @Override
  public void close() {
    client.closeGracefully();
  }
}
