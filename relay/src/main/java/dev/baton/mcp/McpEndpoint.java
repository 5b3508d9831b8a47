package dev.baton.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.access.Agent;
import dev.baton.access.Agents;
import dev.baton.access.FailureException;
import dev.baton.time.Timeline;
import io.modelcontextprotocol.spec.McpSchema.ErrorCodes;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.Promise;

/**
 * {@code /mcp}: Streamable HTTP without sessions, so a client carries on after a restart. It stands
 * before the servlet container, since it holds no thread while it reads, waits or writes.
 */
public final class McpEndpoint extends Handler.Wrapper {
  static final int MAX_BODY_BYTES = 16 * 1024 * 1024;
  private static final int MAX_BATCH = 20;

  private final Agents agents;
  private final Timeline timeline;
  private final CompletableFuture<JsonRpc> loading;

  public McpEndpoint(
      Agents agents, Tools tools, Dispatcher dispatcher, Timeline timeline, String version) {
    this.agents = agents;
    this.timeline = timeline;
    // The SDK loads while the server starts.
    this.loading =
        CompletableFuture.supplyAsync(
            () -> new JsonRpc(new StatelessServer(tools, dispatcher, JsonRpc.JSON, version)));
  }

  @Override
  public boolean handle(Request request, Response response, Callback callback) throws Exception {
    if (!Request.getPathInContext(request).matches("/mcp/?")) {
      return super.handle(request, response, callback);
    }
    var exchange = new Exchange(request, response, callback, timeline);
    String authorization = request.getHeaders().get(HttpHeader.AUTHORIZATION);
    String revision = request.getHeaders().get("MCP-Protocol-Version");
    Optional<Agent> agent = agents.authenticate(authorization);
    if (agent.isEmpty()) {
      response
          .getHeaders()
          .put(
              HttpHeader.WWW_AUTHENTICATE,
              authorization == null ? "Bearer" : "Bearer error=\"invalid_token\"");
      refuse(exchange, 401, Agents.BAD_TOKEN);
    } else if (!request.getMethod().equals("POST")) {
      response.getHeaders().put(HttpHeader.ALLOW, "POST");
      refuse(exchange, 405, "Use POST. There are no sessions to resume or delete.");
    } else if (revision != null && !StatelessServer.REVISIONS.contains(revision)) {
      refuse(
          exchange,
          400,
          "Unsupported MCP-Protocol-Version. Supported: "
              + String.join(", ", StatelessServer.REVISIONS));
    } else if (request.getLength() > MAX_BODY_BYTES) {
      refuseAsTooLarge(exchange);
    } else {
      read(request, exchange, agent.get());
    }
    return true;
  }

  private void read(Request request, Exchange exchange, Agent agent) {
    var body = new CompletableFuture<byte[]>();
    Content.Source.asByteArrayAsync(request, MAX_BODY_BYTES, Promise.Invocable.toPromise(body));
    boolean takesEvents =
        request.getHeaders().getCSV(HttpHeader.ACCEPT, false).stream()
            .anyMatch(type -> type.startsWith("text/event-stream"));
    // A slow body completes on a thread that must not block, and tools use the database.
    var unused =
        (body.isDone() ? body : body.whenCompleteAsync((bytes, error) -> {}, request.getContext()))
            .thenAccept(bytes -> receive(bytes, exchange, agent, takesEvents))
            .exceptionally(
                error -> {
                  if (Request.getContentBytesRead(request) > MAX_BODY_BYTES) {
                    refuseAsTooLarge(exchange);
                  } else if (body.isCompletedExceptionally()) {
                    refuse(exchange, 400, "The body did not arrive whole.");
                  } else {
                    exchange.answer(
                        500,
                        JsonRpc.error(
                            ErrorCodes.INTERNAL_ERROR,
                            FailureException.failureOf(error).message()));
                  }
                  return null;
                });
  }

  private void receive(byte[] bytes, Exchange exchange, Agent agent, boolean takesEvents) {
    JsonNode body;
    try {
      body = JsonRpc.JSON.readTree(bytes);
    } catch (IOException e) {
      exchange.answer(
          400,
          JsonRpc.error(ErrorCodes.PARSE_ERROR, "The body is not JSON, or is nested too deeply."));
      return;
    }
    JsonRpc rpc = loading.join();
    // Only revision 2025-03-26 has batches.
    boolean batch = body.isArray();
    List<JsonNode> messages = batch ? body.valueStream().toList() : List.of(body);
    if (messages.isEmpty()
        || messages.size() > MAX_BATCH
        || !messages.stream().allMatch(JsonRpc::isWellFormed)) {
      refuse(exchange, 400, "The body is not a JSON-RPC 2.0 message.");
      return;
    }
    messages.stream()
        .filter(message -> !JsonRpc.isRequest(message))
        .forEach(message -> rpc.take(message, agent));
    if (messages.stream().noneMatch(JsonRpc::isRequest)) {
      exchange.answer(202, null);
      return;
    }
    exchange.watch();
    JsonNode progressToken = body.path("params").path("_meta").path("progressToken");
    if (takesEvents && (progressToken.isTextual() || progressToken.isNumber())) {
      exchange.reportProgress(progressToken);
    }
    var answers =
        messages.stream()
            .filter(JsonRpc::isRequest)
            .map(message -> rpc.answer(message, agent, exchange.hungUp))
            .toList();
    var unused =
        CompletableFuture.allOf(answers.toArray(CompletableFuture[]::new))
            .thenRun(
                () ->
                    exchange.answer(
                        200,
                        batch
                            ? answers.stream().map(CompletableFuture::join).toList()
                            : answers.get(0).join()));
  }

  private static void refuseAsTooLarge(Exchange exchange) {
    refuse(
        exchange,
        413,
        "too_large: a body has at most 16 MiB. Send a larger file to POST /v1/files.");
  }

  private static void refuse(Exchange exchange, int status, String why) {
    exchange.answer(status, JsonRpc.error(ErrorCodes.INVALID_REQUEST, why));
  }
}
