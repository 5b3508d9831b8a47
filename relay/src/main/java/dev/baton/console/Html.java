package dev.baton.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.baton.protocol.Protocol;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import io.javalin.http.Context;
import java.util.Map;

/** Sends the console's HTML responses, with its content security policy. */
final class Html {
  /**
   * The set-up page fetches a file of the extension, to detect whether the extension is installed.
   */
  static final String POLICY_WITHOUT_FORM_ACTION =
      "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; base-uri 'none'; frame-ancestors 'none'; connect-src 'self' chrome-extension://"
          + Protocol.EXTENSION_ID;

  private static final TemplateEngine TEMPLATES =
      TemplateEngine.createPrecompiled(ContentType.Html);

  private Html() {}

  static void send(Context context, String template, Map<String, Object> parameters) {
    var html = new StringOutput();
    TEMPLATES.render(template, parameters, html);
    context
        .header("Content-Security-Policy", POLICY_WITHOUT_FORM_ACTION + "; form-action 'self'")
        .header("Cross-Origin-Resource-Policy", "same-origin")
        // Under no-referrer a browser posts a form with “Origin: null”.
        .header("Referrer-Policy", "same-origin")
        .contentType("text/html; charset=utf-8")
        .result(html.toString().getBytes(UTF_8));
  }

  static void sendError(Context context, int status, String title, String why) {
    send(context.status(status), "console/refusal.jte", Map.of("title", title, "why", why));
  }

  /** Asks for a sign-in, after which the operator goes on to the path {@code next}. */
  static void askToSignIn(Context context, String next, String problem) {
    send(context.status(401), "console/signedOut.jte", Map.of("next", next, "problem", problem));
  }

  static void redirect(Context context, String location) {
    context.status(303).header("Location", location);
  }
}
