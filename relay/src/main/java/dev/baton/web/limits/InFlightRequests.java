package dev.baton.web.limits;

import dev.baton.protocol.ErrorCode;
import dev.baton.protocol.SharedRules;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.io.Connection;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/**
 * The outermost handler. It tracks each connection's open request, and rejects new requests during
 * shutdown. Jetty's {@code GracefulHandler} only counts requests, and would also reject the file
 * transfers that running calls need in order to finish.
 */
public final class InFlightRequests extends Handler.Wrapper {
  private static final RejectionResponse STOPPING =
      new RejectionResponse(
          503,
          ErrorCode.INTERNAL_ERROR,
          "The relay is stopping. Nothing was done; try again once it is back.",
          2);

  private static final String RESPONSE_PENDING = InFlightRequests.class.getName();

  /** Open requests; the flag is true until the response is written. */
  private final Map<Connection, AtomicBoolean> openRequests = new ConcurrentHashMap<>();

  private final AtomicInteger pendingWrites = new AtomicInteger();
  private Consumer<Connection> onCompleted = connection -> {};
  private volatile boolean handingOver;
  private volatile boolean shuttingDown;

  @Override
  public boolean handle(Request request, Response response, Callback callback) {
    Connection connection = request.getConnectionMetaData().getConnection();
    var responsePending = new AtomicBoolean(true);
    request.setAttribute(RESPONSE_PENDING, responsePending);
    openRequests.put(connection, responsePending);
    Request.addCompletionListener(
        request,
        failure -> {
          onCompleted.accept(connection);
          openRequests.remove(connection);
        });
    if (refuses(request)) {
      response.getHeaders().put(HttpHeader.CONNECTION, "close");
      STOPPING.send(request, response, callback);
      return true;
    }
    if (handingOver && !request.getHeaders().contains(HttpHeader.UPGRADE)) {
      response.getHeaders().put(HttpHeader.CONNECTION, "close");
    }
    try {
      return super.handle(request, response, callback);
    } catch (Exception e) {
      // Jetty would log the path, which can hold a secret.
      RejectionResponse.internalError(e).send(request, response, callback);
      return true;
    }
  }

  private boolean refuses(Request request) {
    if (shuttingDown) {
      // A running call may still need to transfer a file.
      return RouteClass.of(request) != RouteClass.TRANSFERS;
    }
    String path = Request.getPathInContext(request);
    return handingOver
        && (RouteClass.of(request) == RouteClass.HEALTH
            || path.equals(SharedRules.SOCKET_PATH)
            || path.startsWith(SharedRules.HANDOFF_PIPE_PATH)
            || path.startsWith(SharedRules.BROWSER_PIPE_PATH));
  }

  /**
   * Turns browsers, devices and health checks away to the other relays, and still serves everything
   * else.
   */
  public void startHandover() {
    handingOver = true;
  }

  public void startShutdown() {
    shuttingDown = true;
  }

  public boolean isShuttingDown() {
    return shuttingDown;
  }

  /**
   * Counts a write, such as a socket's close frame, as pending until the returned action is run.
   */
  public Runnable addPendingWrite() {
    pendingWrites.incrementAndGet();
    return pendingWrites::decrementAndGet;
  }

  /** Whether no request is open and no write is pending. */
  public boolean isIdle() {
    return openRequests.isEmpty() && pendingWrites.get() == 0;
  }

  boolean hasOpenRequest(Connection connection) {
    return openRequests.containsKey(connection);
  }

  /** For a rejected request, which stays open only while its body is drained. */
  static void markResponseWritten(Request request) {
    if (request.getAttribute(RESPONSE_PENDING) instanceof AtomicBoolean responsePending) {
      responsePending.set(false);
    }
  }

  boolean isAwaitingResponse(Connection connection) {
    AtomicBoolean responsePending = openRequests.get(connection);
    return responsePending != null && responsePending.get();
  }

  /** Sets the listener for completed requests. Call it before the server starts. */
  void onCompleted(Consumer<Connection> listener) {
    onCompleted = listener;
  }
}
