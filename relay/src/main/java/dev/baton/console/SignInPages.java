package dev.baton.console;

import com.google.common.io.Resources;
import dev.baton.web.Routes;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Signing in and out. A link's GET spends nothing, because chat apps fetch links for previews. */
public final class SignInPages implements Routes {
  private static final String BAD_LINK = "That link has been used, has expired, or is incomplete.";
  private static final Pattern LOCAL_PATH = Pattern.compile("/(?![/\\\\])[!-~]*");

  private final Guard guard;

  public SignInPages(Guard guard) {
    this.guard = guard;
  }

  @Override
  public void addTo(RoutesConfig routes) {
    routes.get(SignIns.PATH + "{code}", guard.anyone(this::showLink));
    routes.get("/signin", guard.signedIn(visit -> visit.context().status(204)));
    routes.post("/signin", guard.anyone(this::signIn));
    routes.post("/signout", guard.signedIn(this::signOut));
    for (String name : List.of("console.css", "console.js", "key.js")) {
      routes.get(
          "/assets/" + name,
          context ->
              context
                  .contentType(name.endsWith(".css") ? "text/css" : "text/javascript")
                  .result(Resources.toByteArray(Resources.getResource(SignInPages.class, name))));
    }
  }

  private void showLink(Context context) {
    String code = context.pathParam("code");
    if (guard.signIns.isGood(code)) {
      Html.send(context, "console/signIn.jte", Map.of("code", code));
    } else if (guard.sessionOf(context).isPresent()) {
      Html.redirect(context, "/");
    } else {
      Html.askToSignIn(context, "/", BAD_LINK);
    }
  }

  private void signIn(Context context) {
    String link = Visit.field(context, "link");
    String wanted = Visit.field(context, "next");
    String next = LOCAL_PATH.matcher(wanted).matches() ? wanted : "/";
    guard
        .signIns
        .redeem(link.substring(link.lastIndexOf('/') + 1), Visit.field(context, "key"))
        .ifPresentOrElse(
            session -> {
              guard.sessionOf(context).ifPresent(guard.signIns::end);
              guard.cookie.set(context, session);
              Html.redirect(context, next);
            },
            () -> Html.askToSignIn(context, next, BAD_LINK));
  }

  private void signOut(Visit visit) {
    guard.signIns.end(visit.session);
    guard.cookie.clear(visit.context());
    visit.redirect("/");
  }
}
