package dev.baton.managed;

import dev.baton.protocol.BrowserId;
import dev.baton.store.Database;
import java.time.Clock;

/** The pages of managed browsers, which end with their Chromium. */
record ManagedPageStore(Database database, Clock clock) {
  /** Whether the browser has a page, or a handoff that the person has opened. */
  boolean isInUse(BrowserId id) {
    return database.query(
"""
SELECT EXISTS (SELECT 1 FROM page WHERE browser_id = :id AND gone_at IS NULL)
  OR EXISTS (SELECT 1 FROM handoff WHERE browser_id = :id AND ended_at IS NULL AND state = 'OPENED')
""",
        query -> query.bind("id", id).mapTo(boolean.class).one());
  }

  void markAllGone(String folder) {
    database.update(
        """
        UPDATE page SET gone_at = :now WHERE gone_at IS NULL
          AND browser_id IN (SELECT id FROM browser WHERE managed AND coalesce(folder, :folder) = :folder)
        """,
        update -> update.bind("now", clock.millis()).bind("folder", folder));
  }
}
