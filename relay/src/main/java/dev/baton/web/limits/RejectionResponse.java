package dev.baton.web.limits;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableMap;
import dev.baton.failure.FailureException;
import dev.baton.protocol.ErrorCode;
import dev.baton.protocol.Wire;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.thread.Scheduler;

/**
 * The response to a request that is rejected before it reaches a route: a JSON-RPC error on {@code
 * /mcp}, and a tool's error elsewhere.
 *
 * @param retryAfter in seconds; 0 if trying again will not help
 */
record RejectionResponse(int status, ErrorCode code, String message, long retryAfter) {
  private static final int JSON_RPC_INVALID_REQUEST = -32600;
  private static final Duration DRAIN_TIMEOUT = Duration.ofSeconds(10);

  static RejectionResponse rateLimited(String reason, long retryAfter) {
    return new RejectionResponse(
        429,
        ErrorCode.RATE_LIMITED,
        reason + " Nothing was done; try again in " + retryAfter + " s.",
        retryAfter);
  }

  static RejectionResponse internalError(Throwable thrown) {
    return new RejectionResponse(
        500, ErrorCode.INTERNAL_ERROR, FailureException.failureOf(thrown).message(), 0);
  }

  String outcome() {
    return Ascii.toLowerCase(code.name());
  }

  void send(Request request, Response response, Callback done) {
    response.setStatus(status);
    response
        .getHeaders()
        .put(HttpHeader.CONTENT_TYPE, "application/json")
        .put(HttpHeader.CACHE_CONTROL, "no-store")
        .put(HttpHeader.RETRY_AFTER, retryAfter == 0 ? null : Long.toString(retryAfter));
    Content.Sink.write(
        response,
        true,
        body(RouteClass.of(request)),
        Callback.from(() -> drain(request, done), done::failed));
  }

  private String body(RouteClass routeClass) {
    Map<String, Object> error = new LinkedHashMap<>();
    error.put("code", code);
    error.put("message", message);
    if (retryAfter > 0) {
      error.put("retry_after", retryAfter);
    }
    if (routeClass != RouteClass.MCP) {
      return Wire.encode(Map.of("error", error));
    }
    return "{\"jsonrpc\":\"2.0\",\"id\":null,\"error\":%s}"
        .formatted(
            Wire.encode(
                ImmutableMap.of(
                    "code", JSON_RPC_INVALID_REQUEST, "message", outcome() + ": " + message)));
  }

  /**
   * Discards the rest of the body. Many clients read nothing until they have sent everything, and
   * would see only a broken pipe.
   */
  private static void drain(Request request, Callback done) {
    InFlightRequests.markResponseWritten(request);
    EndPoint endPoint = request.getConnectionMetaData().getConnection().getEndPoint();
    Scheduler.Task limit =
        request.getComponents().getScheduler().schedule(endPoint::close, DRAIN_TIMEOUT);
    Content.Source.consumeAll(
        request,
        Callback.from(
            () -> {
              limit.cancel();
              done.succeeded();
            }));
  }
}
