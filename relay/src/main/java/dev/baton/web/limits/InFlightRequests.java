package dev.baton.web.limits;

import dev.baton.protocol.ErrorCode;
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

/** The first handler. It knows which requests are in hand, and takes no more once it is shut. */
public final class InFlightRequests extends Handler.Wrapper {
  private static final RejectionResponse STOPPING =
      new RejectionResponse(
          503,
          ErrorCode.INTERNAL_ERROR,
          "The relay is stopping. Nothing was done; try again once it is back.",
          2);

  private static final String OWED = InFlightRequests.class.getName();

  /** With whether the answer is still owed. */
  private final Map<Connection, AtomicBoolean> inHand = new ConcurrentHashMap<>();

  private final AtomicInteger pendingWrites = new AtomicInteger();
  private Consumer<Connection> onAnswered = connection -> {};
  private volatile boolean shut;

  @Override
  public boolean handle(Request request, Response response, Callback callback) {
    Connection connection = request.getConnectionMetaData().getConnection();
    var owed = new AtomicBoolean(true);
    request.setAttribute(OWED, owed);
    inHand.put(connection, owed);
    Request.addCompletionListener(
        request,
        failure -> {
          onAnswered.accept(connection);
          inHand.remove(connection);
        });
    // A call in flight may still have a file to move.
    if (shut && RouteClass.of(request) != RouteClass.TRANSFERS) {
      response.getHeaders().put(HttpHeader.CONNECTION, "close");
      STOPPING.send(request, response, callback);
      return true;
    }
    try {
      return super.handle(request, response, callback);
    } catch (Exception e) {
      // Jetty would log the path, which can hold a secret.
      RejectionResponse.failing(e).send(request, response, callback);
      return true;
    }
  }

  public void shut() {
    shut = true;
  }

  public boolean isShut() {
    return shut;
  }

  /** Counts a write, such as a socket's close frame, as pending until the result is run. */
  public Runnable addPendingWrite() {
    pendingWrites.incrementAndGet();
    return pendingWrites::decrementAndGet;
  }

  /** Whether every request has had its whole answer, and no write is pending. */
  public boolean isClear() {
    return inHand.isEmpty() && pendingWrites.get() == 0;
  }

  boolean hasInHand(Connection connection) {
    return inHand.containsKey(connection);
  }

  /** For a request that has had its answer, and stays in hand only while its body is drained. */
  static void owesNothingTo(Request request) {
    if (request.getAttribute(OWED) instanceof AtomicBoolean owed) {
      owed.set(false);
    }
  }

  boolean owesAnswer(Connection connection) {
    AtomicBoolean owed = inHand.get(connection);
    return owed != null && owed.get();
  }

  /** To be set before the server starts. */
  void onAnswered(Consumer<Connection> listener) {
    onAnswered = listener;
  }
}
