package dev.baton.access;

import dev.baton.protocol.BrowserId;
import dev.baton.store.Database;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Tells a running relay of changes to roles, identities and browsers, whichever process made them.
 */
public final class AccessChanges {
  /** Something changed for one browser, or else for all of a workspace. */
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
   * Returns once the listeners have heard of every change so far, those from before the relay
   * started included. It costs one small query if there is none. Not for use in a transaction.
   */
  public void notifyPending() {
    if (!store.listAfter(lastNotified).isEmpty()) {
      notifyListeners();
    }
  }

  private synchronized void notifyListeners() {
    List<AccessChangeStore.Row> fresh = store.listAfter(lastRead);
    if (fresh.isEmpty()) {
      return;
    }
    lastRead = fresh.get(fresh.size() - 1).number();
    List<Change> changes =
        fresh.stream()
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
