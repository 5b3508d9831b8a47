package dev.baton.console;

import dev.baton.cluster.Members;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Carries a notice across the redirect that follows an action, so that a reload repeats nothing. A
 * notice may hold a token, so it stays in memory, and can be taken once.
 */
final class Notices {
  private static final int MAX_PENDING = 32;

  private record Key(Session session, String id) {}

  private final Members members;
  private final Map<Key, Notice> pending = new LinkedHashMap<>();

  Notices(Members members) {
    this.members = members;
  }

  /** The id names this relay, so that the request for the next page is passed on to it. */
  synchronized String put(Session session, Notice notice) {
    if (pending.size() == MAX_PENDING) {
      pending.remove(pending.keySet().iterator().next());
    }
    var key = new Key(session, members.newTaggedSecret());
    pending.put(key, notice);
    return key.id;
  }

  synchronized @Nullable Notice take(Session session, @Nullable String id) {
    return id == null ? null : pending.remove(new Key(session, id));
  }
}
