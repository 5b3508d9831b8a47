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

/** One request of the signed-in operator, which the {@link OperatorGuard} has let through. */
public final class OperatorRequest {
  private static final Pattern LOCAL_PATH = Pattern.compile("/(?![/\\\\])[!-~]*");
  private static final int FAILURES_SHOWN = 3;

  /** Where a form leads, and what the page there is to say. */
  record Answer(String location, @Nullable Notice notice) {}

  private final Context context;
  private final Notices notices;
  private final WebhookStore webhooks;
  final Session session;
  private @Nullable Answer answer;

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

  /** A field that says where to go on to, which can only be a page of the relay. */
  static String pathIn(Context context, String field) {
    String wanted = field(context, field);
    return LOCAL_PATH.matcher(wanted).matches() ? wanted : "/";
  }

  static String here(Context context) {
    String query = context.queryString() == null ? "" : "?" + context.queryString();
    return context.path() + query.replaceFirst("[?&]notice=\\w*$", "");
  }

  /** Answers with a template whose parameters are {@code frame} and {@code model}. */
  public void show(String template, Object model) {
    Notice notice = notices.take(session, context.queryParam("notice"));
    var frame =
        new PageLayout(
            here(context),
            session.formToken(),
            Secrets.newId(""),
            notice,
            webhooks.failed(FAILURES_SHOWN));
    Html.send(context, template, Map.of("frame", frame, "model", model));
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
    answerWith(new Answer(location, null));
  }

  void answerWith(Answer given) {
    answer = given;
    String location = given.location;
    if (given.notice != null) {
      location +=
          (location.contains("?") ? "&" : "?") + "notice=" + notices.leave(session, given.notice);
    }
    Html.redirect(context, location);
  }

  /** Empty unless the request has been answered with a redirect. */
  Optional<Answer> answer() {
    return Optional.ofNullable(answer);
  }

  /** Does the action, and goes back to the form's page with what came of it. */
  void act(Function<OperatorRequest, Notice> action) {
    try {
      answerWith(new Answer(pathIn(context, "back"), action.apply(this)));
    } catch (FailureException refused) {
      refuse(refused);
    }
  }

  /** Goes back to the form's page, which says why and keeps what was typed. */
  public void refuse(FailureException refused) {
    Map<String, String> typed = Maps.toMap(context.formParamMap().keySet(), this::field);
    var problem = new Notice.Problem(refused.failure().message(), context.path(), typed);
    answerWith(new Answer(pathIn(context, "back"), problem));
  }
}
