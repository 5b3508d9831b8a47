package dev.baton.console;

import dev.baton.url.WebUrl;
import io.javalin.http.Context;
import java.util.Optional;

/** The cookie that holds a session's secret. */
final class SessionCookie {
  private final String name;
  private final String attributes;

  SessionCookie(WebUrl publicUrl) {
    boolean secure = publicUrl.origin().startsWith("https:");
    // Ports share their cookies, so two relays on one host need two names.
    name = (secure ? "__Host-" : "") + "baton_" + publicUrl.port();
    // Lax, because a hosted client sends the operator here from its own site. No GET changes
    // anything.
    attributes = "; Path=/; HttpOnly; SameSite=Lax" + (secure ? "; Secure" : "");
  }

  Optional<String> read(Context context) {
    return Optional.ofNullable(context.cookie(name));
  }

  void set(Context context, Session session) {
    write(context, session.secret(), SignInStore.SESSION_TTL.toSeconds());
  }

  void clear(Context context) {
    write(context, "", 0);
  }

  private void write(Context context, String value, long seconds) {
    context.header("Set-Cookie", name + "=" + value + "; Max-Age=" + seconds + attributes);
  }
}
