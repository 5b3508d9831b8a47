package dev.baton.console;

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

/** Stands before each of the operator's pages. Being on loopback counts for nothing here. */
public final class OperatorGuard {
  private final RelayAddress address;
  private final WebhookStore webhooks;
  private final Notices notices = new Notices();
  private final FormSubmissions submissions = new FormSubmissions();
  final SignInStore signIns;
  final SessionCookie cookie;

  public OperatorGuard(SignInStore signIns, RelayAddress address, WebhookStore webhooks) {
    this.signIns = signIns;
    this.address = address;
    this.webhooks = webhooks;
    this.cookie = new SessionCookie(address.publicUrl());
  }

  /**
   * A handler that only the operator reaches, and with anything but a GET only from one of the
   * console's own forms. Someone who is signed out is asked to sign in, and then comes back. A
   * {@link FailureException} becomes a page with its message.
   */
  public Handler signedIn(Consumer<OperatorRequest> page) {
    return anyone(
        context -> {
          boolean reads = context.method().equals(HandlerType.GET);
          Session session = sessionOf(context).orElse(null);
          if (session == null) {
            Html.askToSignIn(
                context,
                reads ? OperatorRequest.here(context) : "/",
                reads ? "" : "You are signed out, so nothing was changed.");
          } else if (context.req().getContentLengthLong() > WebServer.MAX_FORM_FILE_BYTES) {
            Html.refuse(
                context,
                413,
                "Nothing was changed",
                "A form takes 8 MiB at most. “baton recipes import” takes larger files.");
          } else if (reads) {
            page.accept(new OperatorRequest(context, session, notices, webhooks));
          } else if (session.accepts(
              OperatorRequest.field(context, "csrf"), OperatorRequest.field(context, "key"))) {
            submissions.handle(new OperatorRequest(context, session, notices, webhooks), page);
          } else {
            Html.refuse(
                context,
                403,
                "Nothing was changed",
                "The form is not from this sign-in. Reload its page and try again, or run “baton console” and sign in anew.");
          }
        });
  }

  /** For a form that leads back to its page, which then shows the notice, or why it was refused. */
  public Handler acting(Function<OperatorRequest, Notice> action) {
    return signedIn(request -> request.act(action));
  }

  /** A handler that needs no session, but still only answers where a session would be safe. */
  Handler anyone(Consumer<Context> page) {
    return context -> {
      if (!isBarredToAgents(context)) {
        Html.refuse(
            context,
            403,
            "The console is at another address",
            "Open %s. To use this address instead, start the relay with --public-url."
                .formatted(address.link("/")));
      } else if (!isFromThePerson(context)) {
        Html.refuse(
            context, 403, "Nothing was changed", "The console takes no request from another page.");
      } else {
        answer(context, page);
      }
    };
  }

  Optional<Session> sessionOf(Context context) {
    return cookie.read(context).flatMap(signIns::find);
  }

  private static void answer(Context context, Consumer<Context> page) {
    try {
      page.accept(context);
    } catch (HttpResponseException e) {
      Html.refuse(context, e.getStatus(), "That did not work", String.valueOf(e.getMessage()));
    } catch (RuntimeException e) {
      Failure failure = FailureException.failureOf(e);
      int status = failure.code() == ErrorCode.INTERNAL_ERROR ? 500 : 400;
      Html.refuse(context, status, "That did not work", failure.message());
    }
  }

  /** A forwarded port reaches the relay too, but an agent could be allowed to open it. */
  private boolean isBarredToAgents(Context context) {
    WebUrl publicUrl = address.publicUrl();
    // A TLS proxy may pass the host on without its port.
    return (publicUrl.origin().startsWith("https:") && publicUrl.host().equals(context.host()))
        || WebUrl.tryParse("http://" + context.host()).filter(address::isOwn).isPresent();
  }

  /**
   * Only the console's own pages may post or fetch; all else may just navigate here. That also
   * shuts out the extension, which fetches an agent's downloads with the person's cookies.
   */
  private static boolean isFromThePerson(Context context) {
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
