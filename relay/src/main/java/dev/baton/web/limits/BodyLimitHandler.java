package dev.baton.web.limits;

import dev.baton.audit.Actor;
import dev.baton.audit.Audit;
import dev.baton.audit.AuditEvent;
import dev.baton.tools.Tools;
import java.nio.ByteBuffer;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.io.EofException;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.BufferUtil;
import org.eclipse.jetty.util.Callback;
import org.jspecify.annotations.Nullable;

/**
 * Forwards a request once its whole body has arrived and fits the memory budget, so a slow client
 * holds no thread and many large bodies cannot fill the heap. File routes are limited by {@link
 * FileStreams} instead.
 *
 * <p>Jetty's {@code SizeLimitHandler} has one size for all clients, and its {@code
 * EagerContentHandler} has neither a deadline nor a memory budget across requests.
 */
public final class BodyLimitHandler extends Handler.Wrapper {
  /** A client without a token only needs to send forms. */
  private static final int MAX_ANONYMOUS_BODY_BYTES = 64 * 1024;

  /** Many people can share an address, so each route class is charged separately. */
  private record AnonymousClient(Actor address, RouteClass routeClass) {}

  private final Limits limits;
  private final Audit audit;
  private final BodyBudget agentBodies;
  private final BodyBudget anonymousBodies;
  private final MemoryBudget responses;
  private final FileStreams fileStreams;

  public BodyLimitHandler(Limits limits, Audit audit) {
    this.limits = limits;
    this.audit = audit;
    this.agentBodies = limits.newAgentBodyBudget();
    this.anonymousBodies = limits.newAnonymousBodyBudget();
    this.responses = limits.newResponseBudget();
    this.fileStreams = new FileStreams(limits.requestTimeout());
  }

  @Override
  public boolean handle(Request request, Response response, Callback callback) throws Exception {
    Actor client = ClientIdentifier.of(request);
    RouteClass routeClass = RouteClass.of(request);
    boolean isAgent = client.kind() == Actor.Kind.AGENT;
    if (routeClass.streamsFiles()) {
      fileStreams
          .tryStart(client, request)
          .ifPresentOrElse(
              end -> forward(request, response, Callback.from(end, callback)),
              () -> reject(FileStreams.TOO_MANY, "limit.transfers", request, response, callback));
    } else if (!hasBody(request) || (routeClass.needsToken() && !isAgent)) {
      forward(request, response, callback);
    } else {
      BodyBudget.Charge body =
          isAgent
              ? agentBodies.newCharge(client)
              : anonymousBodies.newCharge(new AnonymousClient(client, routeClass));
      Callback done = Callback.from(body::release, callback);
      new BodyReader(
              request,
              isAgent ? Tools.MAX_REQUEST_BYTES : MAX_ANONYMOUS_BODY_BYTES,
              body,
              buffered ->
                  forward(
                      buffered,
                      new BudgetedResponse(buffered, response, responses.newLease(client)),
                      done),
              rejection -> reject(rejection, "limit.body", request, response, done))
          .start(limits.requestTimeout());
    }
    return true;
  }

  private static boolean hasBody(Request request) {
    return request.getLength() > 0 || request.getHeaders().contains(HttpHeader.TRANSFER_ENCODING);
  }

  private void forward(Request request, Response response, Callback callback) {
    try {
      if (!super.handle(request, response, callback)) {
        Response.writeError(request, response, callback, 404);
      }
    } catch (Exception | OutOfMemoryError e) {
      RejectionResponse.internalError(e).send(request, response, callback);
    }
  }

  private void reject(
      RejectionResponse rejection,
      String action,
      Request request,
      Response response,
      Callback callback) {
    audit.recordRepeatable(
        AuditEvent.of(ClientIdentifier.of(request), action).withOutcome(rejection.outcome()));
    rejection.send(request, response, callback);
  }

  /** Disconnects a client that requests large responses and does not read them. */
  private static final class BudgetedResponse extends Response.Wrapper {
    private final MemoryBudget.Lease lease;

    BudgetedResponse(Request request, Response response, MemoryBudget.Lease lease) {
      super(request, response);
      this.lease = lease;
    }

    @Override
    public void write(boolean last, @Nullable ByteBuffer content, Callback callback) {
      if (lease.tryAcquire(BufferUtil.length(content))) {
        super.write(last, content, Callback.from(lease::releaseAll, callback));
      } else {
        getRequest().getConnectionMetaData().getConnection().getEndPoint().close();
        callback.failed(new EofException("No room for the reply"));
      }
    }
  }
}
