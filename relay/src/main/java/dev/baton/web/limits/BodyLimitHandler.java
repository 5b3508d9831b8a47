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
 * Lets a request through once its body is here and has room in memory. So a slow sender holds no
 * thread, and many large bodies cannot fill the heap, whatever the route.
 */
public final class BodyLimitHandler extends Handler.Wrapper {
  /** Without a token there are only forms to send. */
  private static final int MAX_STRANGERS_BODY = 64 * 1024;

  /** Many people can share an address, so each lane is charged apart. */
  private record Stranger(Actor address, RouteClass routeClass) {}

  private final Limits limits;
  private final Audit audit;
  private final BodyBudget agents;
  private final BodyBudget strangers;
  private final MemoryBudget replies;
  private final FileStreams streams;

  public BodyLimitHandler(Limits limits, Audit audit) {
    this.limits = limits;
    this.audit = audit;
    this.agents = limits.forAgentsBodies();
    this.strangers = limits.forStrangersBodies();
    this.replies = limits.forReplies();
    this.streams = new FileStreams(limits.requestTimeout());
  }

  @Override
  public boolean handle(Request request, Response response, Callback callback) throws Exception {
    Actor sender = ClientIdentifier.of(request);
    RouteClass routeClass = RouteClass.of(request);
    boolean isAgent = sender.kind() == Actor.Kind.AGENT;
    if (routeClass.streams()) {
      streams
          .begin(sender, request)
          .ifPresentOrElse(
              end -> pass(request, response, Callback.from(end, callback)),
              () -> refuse(FileStreams.TOO_MANY, "limit.transfers", request, response, callback));
    } else if (!hasBody(request) || (routeClass.needsToken() && !isAgent)) {
      pass(request, response, callback);
    } else {
      BodyBudget.Charge body =
          isAgent ? agents.chargeTo(sender) : strangers.chargeTo(new Stranger(sender, routeClass));
      Callback done = Callback.from(body::giveBack, callback);
      new BodyReader(
              request,
              isAgent ? Tools.MAX_REQUEST_BYTES : MAX_STRANGERS_BODY,
              body,
              whole -> pass(whole, new Budgeted(whole, response, replies.leaseTo(sender)), done),
              refusal -> refuse(refusal, "limit.body", request, response, done))
          .await(limits.requestTimeout());
    }
    return true;
  }

  private static boolean hasBody(Request request) {
    return request.getLength() > 0 || request.getHeaders().contains(HttpHeader.TRANSFER_ENCODING);
  }

  private void pass(Request request, Response response, Callback callback) {
    try {
      if (!super.handle(request, response, callback)) {
        Response.writeError(request, response, callback, 404);
      }
    } catch (Exception | OutOfMemoryError e) {
      RejectionResponse.failing(e).send(request, response, callback);
    }
  }

  private void refuse(
      RejectionResponse refusal,
      String action,
      Request request,
      Response response,
      Callback callback) {
    audit.recordRepeatable(
        AuditEvent.of(ClientIdentifier.of(request), action).ending(refusal.outcome()));
    refusal.send(request, response, callback);
  }

  /** Cuts off a client that asks for large replies and does not read them. */
  private static final class Budgeted extends Response.Wrapper {
    private final MemoryBudget.Lease lease;

    Budgeted(Request request, Response response, MemoryBudget.Lease lease) {
      super(request, response);
      this.lease = lease;
    }

    @Override
    public void write(boolean last, @Nullable ByteBuffer content, Callback callback) {
      if (lease.take(BufferUtil.length(content))) {
        super.write(last, content, Callback.from(lease::giveBackAll, callback));
      } else {
        getRequest().getConnectionMetaData().getConnection().getEndPoint().close();
        callback.failed(new EofException("No room for the reply"));
      }
    }
  }
}
