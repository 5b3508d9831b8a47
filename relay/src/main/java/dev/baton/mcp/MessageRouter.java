package dev.baton.mcp;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Ascii;
import com.google.common.base.Suppliers;
import dev.baton.cluster.Cluster;
import dev.baton.token.Secrets;
import dev.baton.tools.CallNumber;
import dev.baton.tools.CallRouter;
import dev.baton.tools.CallerContext;
import dev.baton.tools.Tools;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Parses a POST's body, and passes each message to the server for its MCP revision. */
final class MessageRouter {
  private static final int MAX_BATCH = 20;
  private static final String MALFORMED = "That is not a JSON-RPC 2.0 message.";

  private final HandshakeRevisionServer withHandshake;
  private final Supplier<StandaloneRevisionServer> standalone;
  private final Cancellations cancellations;
  private final CallRouter calls;
  private final boolean sharesDatabase;

  MessageRouter(Tools tools, CallRouter calls, Cluster cluster, String version) {
    sharesDatabase = cluster.members().isShared();
    this.calls = calls;
    cancellations = new Cancellations(cluster.peers());
    withHandshake = new HandshakeRevisionServer(tools, calls, version);
    standalone = Suppliers.memoize(() -> new StandaloneRevisionServer(tools, calls, version));
  }

  /** Completes once the response has been handed to the writer. */
  CompletableFuture<Void> receive(McpRequest post, byte[] bytes) {
    JsonNode body;
    try {
      body = JsonRpc.JSON.readTree(bytes);
    } catch (IOException e) {
      return refuse(
          post,
          JsonRpc.error(
              JsonRpc.PARSE_ERROR, "The body is not JSON, or has too many levels or values."));
    }
    // initialize negotiates its revision in the body, so its header is not checked.
    if (!Revisions.ALL.contains(post.revision()) && !isInitialize(body)) {
      return refuse(post, unsupported(post, body));
    }
    return body.isArray() ? receiveBatch(post, body) : receiveOne(post, body);
  }

  private CompletableFuture<Void> receiveOne(McpRequest post, JsonNode message) {
    if (!JsonRpc.isWellFormed(message)) {
      return refuse(post, JsonRpc.error(message, JsonRpc.INVALID_REQUEST, MALFORMED));
    }
    if (!JsonRpc.isRequest(message)) {
      handleNotification(post, message);
      post.writer().respond(202, null);
      return completedFuture(null);
    }
    if (isInitialize(message)) {
      post.writer().setHeader(McpRequest.SESSION, Secrets.newSecret(""));
    }
    watchForDisconnect(post);
    var queued = new CompletableFuture<Void>();
    CompletableFuture<Void> answered =
        handleRequest(post, message, queued)
            .thenAccept(response -> post.writer().respond(statusOf(post, response), response));
    confirmQueued(post, queued);
    return answered;
  }

  private CompletableFuture<Void> receiveBatch(McpRequest post, JsonNode batch) {
    if (!post.revision().equals(Revisions.OLDEST)) {
      return refuse(
          post, JsonRpc.error(JsonRpc.INVALID_REQUEST, "Only revision 2025-03-26 has batches."));
    }
    if (batch.isEmpty() || batch.size() > MAX_BATCH) {
      return refuse(
          post,
          JsonRpc.error(JsonRpc.INVALID_REQUEST, "A batch has 1 to " + MAX_BATCH + " messages."));
    }
    watchForDisconnect(post);
    List<CompletableFuture<ObjectNode>> responses = new ArrayList<>();
    var allQueued = CompletableFuture.<Void>completedFuture(null);
    for (JsonNode message : batch) {
      if (!JsonRpc.isWellFormed(message) || isInitialize(message)) {
        String why = isInitialize(message) ? "initialize cannot be in a batch." : MALFORMED;
        responses.add(completedFuture(JsonRpc.error(message, JsonRpc.INVALID_REQUEST, why)));
      } else if (JsonRpc.isRequest(message)) {
        var queued = new CompletableFuture<Void>();
        responses.add(handleRequest(post, message, queued));
        allQueued = CompletableFuture.allOf(allQueued, queued);
      } else {
        handleNotification(post, message);
      }
    }
    if (!responses.isEmpty()) {
      confirmQueued(post, allQueued);
    }
    return CompletableFuture.allOf(responses.toArray(CompletableFuture[]::new))
        .thenRun(
            () -> {
              List<ObjectNode> all = responses.stream().map(CompletableFuture::join).toList();
              post.writer().respond(all.isEmpty() ? 202 : 200, all.isEmpty() ? null : all);
            });
  }

  /**
   * A relay that was paused finds requests whose clients gave up, and have since repeated them on
   * another relay. Those must not run.
   */
  private void watchForDisconnect(McpRequest post) {
    post.writer().watchForDisconnect();
    if (sharesDatabase) {
      post.writer().checkForDisconnect();
    }
  }

  /**
   * Sends the response headers once the relay that runs the call has given it its place in line.
   */
  private static void confirmQueued(McpRequest post, CompletableFuture<Void> queued) {
    if (post.isOrderedByClient() && post.acceptsEventStream()) {
      var unused = queued.thenRun(post.writer()::startStream);
    }
  }

  private CompletableFuture<ObjectNode> handleRequest(
      McpRequest post, JsonNode request, CompletableFuture<Void> queued) {
    Optional<String> header = post.findMismatchedHeader(request);
    if (header.isPresent()) {
      return completedFuture(
          JsonRpc.error(
              request,
              JsonRpc.HEADER_MISMATCH,
              "Send the header " + header.get() + " once, and as the body has it."));
    }
    var finished = new CompletableFuture<Void>();
    JsonNode token = JsonRpc.metaOf(request, "progressToken");
    if (JsonRpc.isId(token) && post.acceptsEventStream()) {
      post.writer().reportProgress(token, finished);
    }
    CallNumber number = post.numberOf(request);
    return cancellations
        .track(
            post,
            request,
            (cancelled, delivered) -> {
              var caller =
                  new CallerContext(
                      post.agent(),
                      post.sendTime(),
                      cancelled,
                      delivered,
                      number,
                      post.isOrderedByClient() ? queued : null);
              return post.isStandalone() && !isInitialize(request)
                  ? standalone.get().handle(request, caller)
                  : withHandshake.handle(request, caller);
            })
        .whenComplete(
            (answer, error) -> {
              finished.complete(null);
              // Such a request is answered at once, and never reaches the router.
              boolean ranNoTool =
                  answer == null
                      || answer.has("error")
                      || !JsonRpc.methodOf(request).equals("tools/call");
              if (number != null && ranNoTool) {
                calls.pass(post.agent(), number);
              }
            });
  }

  /** Cancellation is the only notification that a stateless server has to act on. */
  private void handleNotification(McpRequest post, JsonNode message) {
    if (JsonRpc.methodOf(message).equals("notifications/cancelled")) {
      cancellations.cancel(post, message);
    }
  }

  private static boolean isInitialize(JsonNode message) {
    return JsonRpc.methodOf(message).equals("initialize");
  }

  /** Clients of the earlier revisions read a JSON-RPC error only from a 200 response. */
  private static int statusOf(McpRequest post, JsonNode response) {
    if (!response.has("error")) {
      return 200;
    }
    return switch (response.at("/error/code").asInt()) {
      case JsonRpc.HEADER_MISMATCH -> 400;
      case JsonRpc.METHOD_NOT_FOUND -> post.isStandalone() ? 404 : 200;
      case JsonRpc.INTERNAL_ERROR -> post.isStandalone() ? 500 : 200;
      default -> post.isStandalone() ? 400 : 200;
    };
  }

  /** Lists the supported revisions, so that a newer client can fall back to one. */
  private static JsonNode unsupported(McpRequest post, JsonNode body) {
    ObjectNode response =
        JsonRpc.error(
            body,
            JsonRpc.UNSUPPORTED_REVISION,
            "Unsupported protocol version. Supported: " + String.join(", ", Revisions.ALL));
    response
        .withObject("/error/data")
        .putPOJO("supported", Revisions.ALL)
        .put("requested", Ascii.truncate(post.revision(), 40, "…"));
    return response;
  }

  private static CompletableFuture<Void> refuse(McpRequest post, JsonNode error) {
    post.writer().respond(400, error);
    return completedFuture(null);
  }
}
