package dev.baton.console;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Maps;
import dev.baton.failure.FailureException;
import dev.baton.notify.WebhookStore;
import dev.baton.token.Secrets;
import io.javalin.http.Context;
import java.nio.charset.IllegalCharsetNameException;
import java.nio.charset.UnsupportedCharsetException;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A request from the signed-in operator that has passed the {@link OperatorGuard}. */
public final class OperatorRequest {
  private static final Pattern LOCAL_PATH = Pattern.compile("/(?![/\\\\])[!-~]*");
  private static final int MAX_FAILED_WEBHOOKS_SHOWN = 3;

  /** The response to a form: the next page, and the notice to show there. */
  record Redirect(String location, @Nullable Notice notice) {}

  private final Context context;
  private final Notices notices;
  private final WebhookStore webhooks;
  final Session session;
  private @Nullable Redirect sentRedirect;

  OperatorRequest(Context context, Session session, Notices notices, WebhookStore webhooks) {
    this.context = context;
    this.session = session;
    this.notices = notices;
    this.webhooks = webhooks;
  }

  public Context context() {
    return context;
  }

  /** A field of the posted form; empty if it is missing. */
  public String field(String name) {
    return field(context, name);
  }

  static String field(Context context, String name) {
    try {
      return requireNonNullElse(context.formParam(name), "").strip();
    } catch (UnsupportedCharsetException | IllegalCharsetNameException e) {
      throw FailureException.invalid("Send the form in UTF-8.");
    }
  }

  /** A parameter of the query; empty if it is missing. */
  public String query(String name) {
    return requireNonNullElse(context.queryParam(name), "").strip();
  }

  /** Reads a redirect target from a form field. Anything but a local path becomes {@code /}. */
  static String localPathFrom(Context context, String field) {
    String path = field(context, field);
    return LOCAL_PATH.matcher(path).matches() ? path : "/";
  }

  static String pathAndQuery(Context context) {
    String query = context.queryString() == null ? "" : "?" + context.queryString();
    return context.path() + query.replaceFirst("[?&]notice=\\w*$", "");
  }

  /** Renders a template whose parameters are {@code layout} and {@code model}. */
  public void show(String template, Object model) {
    Notice notice = notices.take(session, context.queryParam("notice"));
    var layout =
        new PageLayout(
            pathAndQuery(context),
            session.formToken(),
            Secrets.newId(""),
            notice,
            webhooks.listFailed(MAX_FAILED_WEBHOOKS_SHOWN));
    Html.send(context, template, Map.of("layout", layout, "model", model));
  }

  /**
   * Renders a page whose form redirects to another site. Chrome checks every hop of a redirect
   * against {@code form-action}, and the other site's hops are unknown, so that directive is
   * omitted.
   */
  public void showAllowingExternalRedirect(String template, Object model) {
    show(template, model);
    context.header("Content-Security-Policy", Html.POLICY_WITHOUT_FORM_ACTION);
  }

  public void redirect(String location) {
    sendRedirect(new Redirect(location, null));
  }

  void sendRedirect(Redirect redirect) {
    sentRedirect = redirect;
    String location = redirect.location;
    if (redirect.notice != null) {
      location +=
          (location.contains("?") ? "&" : "?") + "notice=" + notices.put(session, redirect.notice);
    }
    Html.redirect(context, location);
  }

  /** Empty unless the request has been answered with a redirect. */
  Optional<Redirect> sentRedirect() {
    return Optional.ofNullable(sentRedirect);
  }

  /** Runs the action, and redirects back to the form's page with the result as a notice. */
  void runAction(Function<OperatorRequest, Notice> action) {
    try {
      sendRedirect(new Redirect(localPathFrom(context, "back"), action.apply(this)));
    } catch (FailureException refused) {
      refuse(refused);
    }
  }

  /** Redirects back to the form's page, which shows the error and keeps the typed values. */
  public void refuse(FailureException refused) {
    Map<String, String> typed = Maps.toMap(context.formParamMap().keySet(), this::field);
    var problem = new Notice.Problem(refused.failure().message(), context.path(), typed);
    sendRedirect(new Redirect(localPathFrom(context, "back"), problem));
  }
}
