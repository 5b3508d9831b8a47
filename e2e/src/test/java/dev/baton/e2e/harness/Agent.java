package dev.baton.e2e.harness;

import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.HttpClientStreamableHttpTransport;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import io.modelcontextprotocol.spec.McpSchema.Tool;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;

/**
 * An agent: the MCP SDK's client with a bearer token. Tool arguments are alternating names and
 * values: {@code agent.call("browser_open", "url", url)}.
 */
public final class Agent implements AutoCloseable {
  private final String name;
  private final String token;
  private final McpSyncClient client;
  private final List<Reply> replies = new CopyOnWriteArrayList<>();

  public Agent(String name, String token, String relayUrl) {
    this(name, token, relayUrl, HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1));
  }

  public Agent(String name, String token, String relayUrl, HttpClient.Builder http) {
    this.name = name;
    this.token = token;
    var transport =
        HttpClientStreamableHttpTransport.builder(relayUrl)
            .clientBuilder(http)
            .requestBuilder(HttpRequest.newBuilder().header("Authorization", "Bearer " + token))
            .build();
    client = McpClient.sync(transport).requestTimeout(Duration.ofSeconds(60)).build();
    client.initialize();
  }

  /** Calls a tool, which must succeed. */
  public Reply call(String tool, Object... arguments) {
    return attempt(tool, arguments).succeeded();
  }

  /** Calls a tool, which may fail. */
  public Reply attempt(String tool, Object... arguments) {
    var request = CallToolRequest.builder(tool).arguments(toMap(arguments)).build();
    var reply = new Reply(tool, client.callTool(request));
    replies.add(reply);
    return reply;
  }

  /** Starts an {@link #attempt} on another thread. */
  public CompletableFuture<Reply> begin(String tool, Object... arguments) {
    return CompletableFuture.supplyAsync(
        () -> attempt(tool, arguments), work -> new Thread(work).start());
  }

  /** Opens a page. */
  public AgentPage open(String url) {
    return new AgentPage(this, call("browser_open", "url", url));
  }

  /** The page that a reply names with {@code page_id}. */
  public AgentPage page(Reply reply) {
    return new AgentPage(this, reply);
  }

  /** A page known by its id, such as one of {@code opened_pages}. */
  public AgentPage page(String pageId) {
    return new AgentPage(this, pageId);
  }

  /** Calls {@code browser_handoff} for an identity, with further arguments. */
  public Handoff handOff(String identity, Object... arguments) {
    return new Handoff(
        this, call("browser_handoff", appendArgument("identity", identity, arguments)));
  }

  public List<Tool> tools() {
    return client.listTools().tools();
  }

  /** The text and fields of every reply so far, for asserting that none contains a secret. */
  public String transcript() {
    return replies.stream().map(Reply::toString).collect(Collectors.joining("\n\n"));
  }

  /** Every reply so far, oldest first. */
  public List<Reply> replies() {
    return List.copyOf(replies);
  }

  public String name() {
    return name;
  }

  public String token() {
    return token;
  }

  @Override
  public void close() {
    client.close();
  }

  static Object[] appendArgument(String name, Object value, Object[] arguments) {
    var all = Arrays.copyOf(arguments, arguments.length + 2);
    all[arguments.length] = name;
    all[arguments.length + 1] = value;
    return all;
  }

  private static Map<String, Object> toMap(Object[] arguments) {
    var named = new LinkedHashMap<String, Object>();
    for (var i = 0; i < arguments.length; i += 2) {
      named.put((String) arguments[i], arguments[i + 1]);
    }
    return named;
  }
}
