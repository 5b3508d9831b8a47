package dev.baton.access;

import dev.baton.protocol.BrowserId;
import dev.baton.store.Database;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Notifies a running relay of changes to roles, identities, browsers and devices made by any
 * process.
 */
public final class AccessChanges {
  /** A change that affects one browser or, if {@code browserId} is null, the whole workspace. */
  public record Change(long workspaceId, @Nullable BrowserId browserId) {}

  private final AccessChangeStore store;
  private final List<Consumer<Change>> listeners = new CopyOnWriteArrayList<>();
  private long lastRead;
  private volatile long lastNotified;

  AccessChanges(Database database) {
    this.store = new AccessChangeStore(database);
  }

  public void listen(Consumer<Change> listener) {
    listeners.add(listener);
  }

  /**
   * Returns once the listeners have been notified of every change so far, including those made
   * before the relay started. Costs one small query if there is none. Do not call it in a
   * transaction.
   */
  public void notifyPending() {
    if (!store.listAfter(lastNotified).isEmpty()) {
      notifyListeners();
    }
  }

  private synchronized void notifyListeners() {
    List<AccessChangeStore.Row> unread = store.listAfter(lastRead);
    if (unread.isEmpty()) {
      return;
    }
    lastRead = unread.get(unread.size() - 1).number();
    List<Change> changes =
        unread.stream()
            .map(row -> new Change(row.workspaceId(), row.browserId()))
            .distinct()
            .toList();
    try {
      listeners.forEach(changes::forEach);
    } finally {
      lastNotified = lastRead;
    }
    store.deleteUpTo(lastRead);
  }
}
