package dev.baton.access;

import dev.baton.protocol.BrowserId;
import dev.baton.store.Database;
import java.sql.ResultSet;
import java.sql.SQLException;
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

  private record Numbered(long number, Change change) {}

  private final Database database;
  private final List<Consumer<Change>> listeners = new CopyOnWriteArrayList<>();
  private long seen;
  private volatile long notified;

  AccessChanges(Database database) {
    this.database = database;
  }

  public void listen(Consumer<Change> listener) {
    listeners.add(listener);
  }

  /**
   * Returns once the listeners have heard of every change so far, those from before the relay
   * started included. It costs one small query if there is none. Not for use in a transaction.
   */
  public void catchUp() {
    if (database.number("SELECT EXISTS (SELECT 1 FROM access_change WHERE number > ?)", notified)
        == 1) {
      notifyListeners();
    }
  }

  private synchronized void notifyListeners() {
    List<Numbered> fresh =
        database.list(
            "SELECT * FROM access_change WHERE number > ? ORDER BY number",
            AccessChanges::read,
            seen);
    if (fresh.isEmpty()) {
      return;
    }
    seen = fresh.get(fresh.size() - 1).number;
    List<Change> changes = fresh.stream().map(Numbered::change).distinct().toList();
    try {
      listeners.forEach(changes::forEach);
    } finally {
      notified = seen;
    }
    database.update("DELETE FROM access_change WHERE number <= ?", seen);
  }

  private static Numbered read(ResultSet row) throws SQLException {
    String browser = row.getString("browser_id");
    return new Numbered(
        row.getLong("number"),
        new Change(row.getLong("workspace_id"), browser == null ? null : new BrowserId(browser)));
  }
}
