package dev.baton.console;

import dev.baton.cluster.Members;
import dev.baton.failure.FailureException;
import dev.baton.notify.WebhookStore;
import dev.baton.protocol.ErrorCode;
import dev.baton.protocol.Failure;
import dev.baton.url.RelayAddress;
import dev.baton.url.WebUrl;
import dev.baton.web.WebServer;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import io.javalin.http.HandlerType;
import io.javalin.http.HttpResponseException;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/** Requires a signed-in operator on the console's pages, also for requests from loopback. */
public final class OperatorGuard {
  private final RelayAddress address;
  private final WebhookStore webhooks;
  private final Notices notices;
  private final FormSubmissions submissions = new FormSubmissions();
  final SignInStore signIns;
  final SessionCookie cookie;

  public OperatorGuard(
      SignInStore signIns, RelayAddress address, WebhookStore webhooks, Members members) {
    this.notices = new Notices(members);
    this.signIns = signIns;
    this.address = address;
    this.webhooks = webhooks;
    this.cookie = new SessionCookie(address.publicUrl());
  }

  /**
   * Wraps a handler so that it requires a session, and for any method but GET also a form from the
   * console. A signed-out visitor is asked to sign in, and then returns to the page. A {@link
   * FailureException} becomes a page with its message.
   */
  public Handler requireSignIn(Consumer<OperatorRequest> page) {
    return allowSignedOut(
        context -> {
          boolean isGet = context.method().equals(HandlerType.GET);
          Session session = sessionOf(context).orElse(null);
          if (session == null) {
            Html.askToSignIn(
                context,
                isGet ? OperatorRequest.pathAndQuery(context) : "/",
                isGet ? "" : "You are signed out, so nothing was changed.");
          } else if (context.req().getContentLengthLong() > WebServer.MAX_FORM_FILE_BYTES) {
            Html.sendError(
                context,
                413,
                "Nothing was changed",
                "A form takes 8 MiB at most. “baton recipes import” takes larger files.");
          } else if (isGet) {
            page.accept(new OperatorRequest(context, session, notices, webhooks));
          } else if (session.accepts(
              OperatorRequest.field(context, "csrf"), OperatorRequest.field(context, "key"))) {
            submissions.handle(new OperatorRequest(context, session, notices, webhooks), page);
          } else {
            Html.sendError(
                context,
                403,
                "Nothing was changed",
                "The form is not from this sign-in. Reload its page and try again, or run “baton console” and sign in again.");
          }
        });
  }

  /**
   * Wraps a form's action. The response redirects back to the form's page, which shows the notice
   * or the error.
   */
  public Handler formAction(Function<OperatorRequest, Notice> action) {
    return requireSignIn(request -> request.runAction(action));
  }

  /** Wraps a handler that needs no session. The request's host and origin are still checked. */
  Handler allowSignedOut(Consumer<Context> page) {
    return context -> {
      if (!isHostBlockedForAgents(context)) {
        Html.sendError(
            context,
            403,
            "The console is at another address",
            "Open %s. To use this address instead, start the relay with --public-url."
                .formatted(address.link("/")));
      } else if (!isSameOriginOrNavigation(context)) {
        Html.sendError(
            context, 403, "Nothing was changed", "The console takes no request from another page.");
      } else {
        handleWithErrorPage(context, page);
      }
    };
  }

  Optional<Session> sessionOf(Context context) {
    return cookie.read(context).flatMap(signIns::find);
  }

  private static void handleWithErrorPage(Context context, Consumer<Context> page) {
    try {
      page.accept(context);
    } catch (HttpResponseException e) {
      Html.sendError(context, e.getStatus(), "That did not work", String.valueOf(e.getMessage()));
    } catch (RuntimeException e) {
      Failure failure = FailureException.failureOf(e);
      int status = failure.code() == ErrorCode.INTERNAL_ERROR ? 500 : 400;
      Html.sendError(context, status, "That did not work", failure.message());
    }
  }

  /**
   * Whether the request's host is one that agents may never open. A forwarded port also reaches the
   * relay, but an agent could be allowed to open that address.
   */
  private boolean isHostBlockedForAgents(Context context) {
    WebUrl publicUrl = address.publicUrl();
    // A TLS proxy may pass the host on without its port.
    return (publicUrl.origin().startsWith("https:") && publicUrl.host().equals(context.host()))
        || WebUrl.tryParse("http://" + context.host()).filter(address::isOwn).isPresent();
  }

  /**
   * Only the console's own pages may post or fetch; other origins may only navigate here. This also
   * blocks the extension, which fetches an agent's downloads with the person's cookies.
   */
  private static boolean isSameOriginOrNavigation(Context context) {
    String origin = context.header("Origin");
    if (origin != null && !origin.startsWith("http")) {
      return false;
    }
    String site = context.header("Sec-Fetch-Site");
    return site == null
        || site.equals("same-origin")
        || (context.method().equals(HandlerType.GET)
            && "document".equals(context.header("Sec-Fetch-Dest")));
  }
}
