package dev.baton.e2e.bench.drivers;

import static java.util.stream.Collectors.joining;

import dev.baton.e2e.harness.Json;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.spec.McpClientTransport;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import io.modelcontextprotocol.spec.McpSchema.TextContent;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The base class of drivers that call an MCP server. All of them use the same SDK client. */
public abstract class McpDriver implements Driver {
  private final McpSyncClient client;
  private final Pattern ref;
  private final List<ToolReply> replies = new ArrayList<>();
  private String latestText = "";

  /** The first group of {@code ref} finds an element's handle in its line of a snapshot. */
  McpDriver(McpClientTransport transport, String ref) {
    this.ref = Pattern.compile(ref);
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

  ToolReply recordReply(ToolReply reply) {
    replies.add(reply);
    latestText = reply.text();
    return reply;
  }

  /**
   * Runs the fallback calls in order until the latest reply contains the text. Throws if it never
   * does.
   */
  void expectText(String expected, Runnable... fallbacks) {
    for (var fallback : fallbacks) {
      if (!latestText.contains(expected)) {
        fallback.run();
      }
    }
    if (!latestText.contains(expected)) {
      throw new IllegalStateException("Expected " + expected + " in " + latestText);
    }
  }

  /** The handle that the latest reply gave a control. */
  String refOf(Control control) {
    var node = control.role() + " \"" + control.name();
    return latestText
        .lines()
        .filter(line -> line.contains(node))
        .flatMap(line -> ref.matcher(line).results())
        .map(match -> match.group(1))
        .findFirst()
        .orElseThrow(() -> new IllegalStateException("Expected " + node + " in " + latestText));
  }

  @Override
  public List<ToolReply> takeReplies() {
    var taken = List.copyOf(replies);
    replies.clear();
    return taken;
  }

  @Override
  public void close() {
    client.closeGracefully();
  }
}
