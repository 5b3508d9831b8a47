package dev.baton.web.forwarding;

import dev.baton.cluster.PeerClient;
import dev.baton.cluster.Peers;
import dev.baton.failure.FailureException;
import dev.baton.store.StoreException;
import dev.baton.web.forwarding.Destinations.Destination;
import dev.baton.web.limits.ClientAddresses;
import java.net.ConnectException;
import java.util.Optional;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpMethod;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.http.HttpURI;
import org.eclipse.jetty.io.EofException;
import org.eclipse.jetty.proxy.ProxyHandler;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/** Streams a request to its {@link Destinations destination}, and the response back. */
public final class RequestForwarder extends Handler.Wrapper {
  private final Destinations destinations;
  private final Peers peers;

  public RequestForwarder(Destinations destinations, Peers peers) {
    this.destinations = destinations;
    this.peers = peers;
  }

  /** If the destination cannot be reached, this relay answers as well as it can. */
  @Override
  public boolean handle(Request request, Response response, Callback callback) throws Exception {
    Destination destination = findDestination(request).orElse(null);
    if (destination == null) {
      return super.handle(request, response, callback);
    }
    var unused =
        peers
            .reach(destination.relay())
            .thenAcceptAsync(
                reached ->
                    answer(
                        reached ? new Proxy(destination) : getHandler(),
                        request,
                        response,
                        callback),
                request.getContext());
    return true;
  }

  private Optional<Destination> findDestination(Request request) {
    try {
      return destinations.members().isAlone() ? Optional.empty() : destinations.find(request);
    } catch (FailureException | StoreException reportedByTheRoute) {
      return Optional.empty();
    }
  }

  private static void answer(
      Request.Handler handler, Request request, Response response, Callback callback) {
    try {
      if (!handler.handle(request, response, callback)) {
        Response.writeError(request, response, callback, HttpStatus.NOT_FOUND_404);
      }
    } catch (Exception e) {
      var unusedButLogged = FailureException.failureOf(e);
      Response.writeError(request, response, callback, HttpStatus.INTERNAL_SERVER_ERROR_500);
    }
  }

  /** Jetty's proxy, for one request. */
  private final class Proxy extends ProxyHandler {
    private final Destination destination;
    private final HttpFields.Mutable ownHeaders = HttpFields.build();

    Proxy(Destination destination) {
      this.destination = destination;
    }

    @Override
    public boolean handle(Request request, Response response, Callback callback) {
      // The other relay sets these again, and limits how long it takes.
      ownHeaders.add(response.getHeaders());
      response.getHeaders().clear();
      request.addIdleTimeoutListener(timeout -> false);
      return super.handle(request, response, callback);
    }

    @Override
    protected HttpURI rewriteHttpURI(Request request) {
      return HttpURI.from(destination.relay().url() + destination.pathAndQuery());
    }

    @Override
    protected org.eclipse.jetty.client.Request newProxyToServerRequest(
        Request request, HttpURI target) {
      var forwarded = peers.client().newRequest(destination.relay(), destination.pathAndQuery());
      Runnable stopWatching =
          peers.onLost(
              destination.relay(),
              () -> {
                var unused = forwarded.abort(new EofException("The relay is lost"));
              });
      return forwarded.method(request.getMethod()).onComplete(result -> stopWatching.run());
    }

    @Override
    protected void onServerToProxyResponseFailure(
        Request request,
        org.eclipse.jetty.client.Request forwarded,
        org.eclipse.jetty.client.Response answer,
        Response response,
        Callback callback,
        Throwable failure) {
      // A relay that stops keeps its link after it has stopped listening.
      if (failure instanceof ConnectException && HttpMethod.GET.is(request.getMethod())) {
        ownHeaders.forEach(response.getHeaders()::put);
        request.getContext().execute(() -> answer(getHandler(), request, response, callback));
      } else {
        super.onServerToProxyResponseFailure(
            request, forwarded, answer, response, callback, failure);
      }
    }

    @Override
    protected void addProxyHeaders(Request request, org.eclipse.jetty.client.Request forwarded) {
      forwarded.headers(
          headers ->
              PeerClient.authenticate(
                  headers.remove(HttpHeader.EXPECT),
                  destination.relay(),
                  ClientAddresses.of(request)));
    }
  }
}
