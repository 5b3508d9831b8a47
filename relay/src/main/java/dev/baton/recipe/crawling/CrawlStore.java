package dev.baton.recipe.crawling;

import dev.baton.recipe.RecipeSite;
import dev.baton.store.Database;
import dev.baton.token.Secrets;
import java.time.Clock;
import java.time.Duration;

/** Remembers crawls, so that a site is not asked the same thing again and again. */
public final class CrawlStore {
  private static final Duration AFTER_SUCCESS = Duration.ofDays(7);
  private static final Duration AFTER_FAILURE = Duration.ofMinutes(5);

  private final Database database;
  private final Clock clock;

  public CrawlStore(Database database, Clock clock) {
    this.database = database;
    this.clock = clock;
  }

  /** Only a hash of {@code start} is kept, since a path can hold a secret. */
  void note(long workspaceId, RecipeSite site, String start, boolean reached) {
    database.atomically(
        () -> {
          database.update(
              "DELETE FROM crawl WHERE crawled_at < ?", clock.millis() - AFTER_SUCCESS.toMillis());
          database.update(
              "INSERT OR REPLACE INTO crawl (workspace_id, site, start, reached, crawled_at) VALUES (?, ?, ?, ?, ?)",
              workspaceId,
              site.name(),
              Secrets.hash(start),
              reached,
              clock.millis());
        });
  }

  boolean isFresh(long workspaceId, RecipeSite site, String start) {
    return database.number(
            "SELECT count(*) FROM crawl WHERE workspace_id = ? AND site = ? AND start = ? AND crawled_at > CASE WHEN reached THEN ? ELSE ? END",
            workspaceId,
            site.name(),
            Secrets.hash(start),
            clock.millis() - AFTER_SUCCESS.toMillis(),
            clock.millis() - AFTER_FAILURE.toMillis())
        > 0;
  }
}
