package dev.baton.console;

import dev.baton.audit.Actor;
import dev.baton.audit.Audit;
import dev.baton.audit.AuditEvent;
import dev.baton.web.Routes;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.util.Map;
import java.util.Optional;

/**
 * Signing in and out. A GET does not consume a sign-in link, because chat apps fetch links for
 * previews.
 */
public final class SignInPages implements Routes {
  private static final String BAD_LINK = "That link has been used, has expired, or is incomplete.";

  private final OperatorGuard guard;
  private final Audit audit;

  public SignInPages(OperatorGuard guard, Audit audit) {
    this.guard = guard;
    this.audit = audit;
  }

  @Override
  public void addTo(RoutesConfig routes) {
    for (SignInStore.Landing landing : SignInStore.Landing.values()) {
      routes.get(
          landing.linkPath + "{code}",
          guard.allowSignedOut(context -> showLink(context, landing.page)));
    }
    routes.get("/signin", guard.allowSignedOut(this::showForm));
    routes.post("/signin", guard.allowSignedOut(this::signIn));
    routes.post("/signout", guard.requireSignIn(this::signOut));
  }

  private void showLink(Context context, String next) {
    String code = context.pathParam("code");
    if (guard.signIns.isValid(code)) {
      Html.send(context, "console/signIn.jte", Map.of("code", code, "next", next));
    } else if (guard.sessionOf(context).isPresent()) {
      Html.redirect(context, next);
    } else {
      Html.askToSignIn(context, next, BAD_LINK);
    }
  }

  /** The signed-out page polls this route, so being signed out returns 200 here, not 401. */
  private void showForm(Context context) {
    if (guard.sessionOf(context).isPresent()) {
      Html.redirect(context, "/");
    } else {
      Html.askToSignIn(context, "/", "");
      context.status(200);
    }
  }

  private void signIn(Context context) {
    // Reading a multipart body would let an unauthenticated client fill the memory with uploads.
    if (context.isMultipartFormData()) {
      Html.askToSignIn(context, "/", BAD_LINK);
      return;
    }
    String link = OperatorRequest.field(context, "link");
    String next = OperatorRequest.localPathFrom(context, "next");
    Optional<Session> session =
        guard.signIns.redeem(
            link.substring(link.lastIndexOf('/') + 1), OperatorRequest.field(context, "key"));
    if (session.isEmpty()) {
      Html.askToSignIn(context, next, BAD_LINK);
      return;
    }
    guard.sessionOf(context).ifPresent(guard.signIns::end);
    guard.cookie.set(context, session.get());
    audit.record(AuditEvent.of(Actor.CONSOLE, "console.sign_in"));
    Html.redirect(context, next);
  }

  private void signOut(OperatorRequest request) {
    guard.signIns.end(request.session);
    guard.cookie.clear(request.context());
    audit.record(AuditEvent.of(Actor.CONSOLE, "console.sign_out"));
    request.redirect("/signin");
  }
}
