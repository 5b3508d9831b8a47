package dev.baton.access;

import dev.baton.protocol.BrowserId;
import dev.baton.store.Database;
import dev.baton.store.StoreException;
import java.util.ArrayDeque;
import java.util.Deque;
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

  /** A relay that is further behind than this many clean-ups has lost its lease long before. */
  private static final int CLEAN_UPS_KEPT = 12;

  private final AccessChangeStore store;
  private final List<Consumer<List<Change>>> listeners = new CopyOnWriteArrayList<>();
  private final Deque<Long> earlierPositions = new ArrayDeque<>();
  private long lastRead;
  private volatile long lastNotified;

  AccessChanges(Database database) {
    this.store = new AccessChangeStore(database);
  }

  public void listen(Consumer<Change> listener) {
    listeners.add(changes -> changes.forEach(listener));
  }

  /**
   * For a listener that would otherwise query for each of thousands of changes, while calls wait.
   */
  public void listenInBatches(Consumer<List<Change>> listener) {
    listeners.add(listener);
  }

  /**
   * Skips the changes made so far. The caller must then check everything that they could affect.
   */
  public synchronized void startFromNow() {
    lastRead = store.lastNumber();
    lastNotified = lastRead;
  }

  /** A change is kept for a while after this relay has read it, since each relay reads it. */
  public void deleteOld() {
    earlierPositions.add(lastNotified);
    if (earlierPositions.size() > CLEAN_UPS_KEPT) {
      store.deleteUpTo(earlierPositions.remove());
    }
  }

  /**
   * Returns once the listeners have been notified of every change so far. Costs one small query if
   * there is none. Do not call it in a transaction.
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
      listeners.forEach(listener -> listener.accept(changes));
    } catch (StoreException e) {
      // The next call starts over, so that no revocation is lost in an outage.
      lastRead = lastNotified;
      throw e;
    } finally {
      lastNotified = lastRead;
    }
  }
}
