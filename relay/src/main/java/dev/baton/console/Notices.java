package dev.baton.console;

import dev.baton.token.Secrets;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Carries a notice across the redirect that follows an action, so that a reload repeats nothing. A
 * notice may hold a token, so it stays in memory, and is handed out once.
 */
final class Notices {
  private static final int MOST = 32;

  private record Ticket(Session session, String id) {}

  private final Map<Ticket, Notice> waiting = new LinkedHashMap<>();

  synchronized String leave(Session session, Notice notice) {
    if (waiting.size() == MOST) {
      waiting.remove(waiting.keySet().iterator().next());
    }
    var ticket = new Ticket(session, Secrets.newId(""));
    waiting.put(ticket, notice);
    return ticket.id;
  }

  synchronized @Nullable Notice take(Session session, @Nullable String id) {
    return id == null ? null : waiting.remove(new Ticket(session, id));
  }
}
