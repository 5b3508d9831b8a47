package dev.baton.console;

import static java.util.Objects.requireNonNullElse;

import io.javalin.http.Context;
import java.util.Map;

/** One request of the signed-in operator, which the {@link Guard} has let through. */
public final class Visit {
  private final Context context;
  final Session session;

  Visit(Context context, Session session) {
    this.context = context;
    this.session = session;
  }

  public Context context() {
    return context;
  }

  /** A field of the posted form; empty if it is missing. */
  public String field(String name) {
    return field(context, name);
  }

  static String field(Context context, String name) {
    return requireNonNullElse(context.formParam(name), "").strip();
  }

  /** Answers with a template whose parameters are {@code frame} and {@code model}. */
  public void show(String template, Object model) {
    Html.send(
        context,
        template,
        Map.of("frame", new Frame(context.path(), session.formToken()), "model", model));
  }

  /**
   * For a page whose form is answered by a redirect to another site. Chrome holds every hop of such
   * a redirect to {@code form-action}, and the other site's hops cannot be known.
   */
  public void showLeadingAway(String template, Object model) {
    show(template, model);
    context.header("Content-Security-Policy", Html.POLICY_BUT_FOR_FORMS);
  }

  public void redirect(String location) {
    Html.redirect(context, location);
  }
}
