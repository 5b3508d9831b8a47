package dev.baton.mcp;

import dev.baton.access.Agent;
import dev.baton.access.AgentStore;
import dev.baton.access.BearerAuthenticator;
import dev.baton.access.SetUpStore;
import dev.baton.cluster.Cluster;
import dev.baton.failure.FailureException;
import dev.baton.time.Scheduler;
import dev.baton.tools.CallRouter;
import dev.baton.tools.Tools;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.Promise;

/**
 * Serves {@code /mcp} as stateless Streamable HTTP, so clients keep working after a restart. It is
 * a Jetty handler in front of the servlet container, so that it holds no thread while it reads,
 * waits or writes.
 */
public final class McpEndpoint extends Handler.Wrapper {

  private static final Set<String> PATHS = Set.of("/mcp", "/mcp/");

  private final BearerAuthenticator authenticator;
  private final SetUpStore setUp;
  private final Scheduler scheduler;
  private final CompletableFuture<MessageRouter> router;

  public McpEndpoint(
      BearerAuthenticator authenticator,
      SetUpStore setUp,
      Tools tools,
      CallRouter calls,
      Cluster cluster,
      Scheduler scheduler,
      String version) {
    this.authenticator = authenticator;
    this.setUp = setUp;
    this.scheduler = scheduler;
    // The SDK loads while the server starts.
    this.router =
        CompletableFuture.supplyAsync(() -> new MessageRouter(tools, calls, cluster, version));
  }

  @Override
  public boolean handle(Request request, Response response, Callback callback) throws Exception {
    if (!PATHS.contains(Request.getPathInContext(request))) {
      return super.handle(request, response, callback);
    }
    var writer = new ResponseWriter(request, response, callback, scheduler);
    String authorization = request.getHeaders().get(HttpHeader.AUTHORIZATION);
    Optional<Agent> agent = authenticator.authenticate(authorization);
    if (agent.isEmpty()) {
      writer.setHeader(
          "WWW-Authenticate",
          "Bearer %sresource_metadata=\"%s\""
              .formatted(
                  authorization == null ? "" : "error=\"invalid_token\", ",
                  authenticator.metadataUrl(request.getHttpURI().getAuthority())));
      refuse(writer, 401, AgentStore.BAD_TOKEN);
    } else if (!request.getMethod().equals("POST")) {
      writer.setHeader("Allow", "POST");
      refuse(writer, 405, "Use POST. There is no stream to listen to, and no session to end.");
    } else {
      setUp.markConnected(agent.get().id());
      receive(request, new McpRequest(agent.get(), request.getHeaders(), writer));
    }
    return true;
  }

  /** The body is already fully buffered, and no larger than {@link Tools#MAX_REQUEST_BYTES}. */
  private void receive(Request request, McpRequest post) {
    var body = new CompletableFuture<byte[]>();
    Content.Source.asByteArrayAsync(
        request, Tools.MAX_REQUEST_BYTES, Promise.Invocable.toPromise(body));
    var unused =
        body.thenCompose(bytes -> router.join().receive(post, bytes))
            .exceptionally(
                error -> {
                  String message = FailureException.failureOf(error).message();
                  post.writer().respond(500, JsonRpc.error(JsonRpc.INTERNAL_ERROR, message));
                  return null;
                });
  }

  private static void refuse(ResponseWriter writer, int status, String message) {
    writer.respond(status, JsonRpc.error(JsonRpc.INVALID_REQUEST, message));
  }
}
