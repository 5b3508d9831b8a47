package dev.baton.recipe.crawling;

import dev.baton.recipe.RecipeSite;
import dev.baton.store.Database;
import dev.baton.token.Secrets;
import java.time.Clock;
import java.time.Duration;

/** Records recent crawls, so that the same start URL is not crawled again too soon. */
public final class CrawlStore {
  private static final Duration SUCCESS_TTL = Duration.ofDays(7);
  private static final Duration FAILURE_TTL = Duration.ofMinutes(5);

  private final Database database;
  private final Clock clock;

  public CrawlStore(Database database, Clock clock) {
    this.database = database;
    this.clock = clock;
  }

  /** Only a hash of {@code start} is kept, since a path can hold a secret. */
  void recordCrawl(long workspaceId, RecipeSite site, String start, boolean reached) {
    database.atomically(
        () -> {
          database.update(
              "DELETE FROM crawl WHERE crawled_at < :time",
              update -> update.bind("time", clock.millis() - SUCCESS_TTL.toMillis()));
          database.update(
"""
INSERT INTO crawl (workspace_id, site, start, reached, crawled_at)
VALUES (:workspaceId, :site, :start, :reached, :now)
ON CONFLICT (workspace_id, site, start) DO UPDATE SET reached = :reached, crawled_at = :now
""",
              update ->
                  update
                      .bind("workspaceId", workspaceId)
                      .bind("site", site.name())
                      .bind("start", Secrets.hash(start))
                      .bind("reached", reached)
                      .bind("now", clock.millis()));
        });
  }

  boolean isFresh(long workspaceId, RecipeSite site, String start) {
    return database.query(
"""
SELECT count(*) > 0 FROM crawl WHERE workspace_id = :workspaceId AND site = :site AND start = :start
  AND (reached AND crawled_at > :succeededSince OR NOT reached AND crawled_at > :failedSince)
""",
        query ->
            query
                .bind("workspaceId", workspaceId)
                .bind("site", site.name())
                .bind("start", Secrets.hash(start))
                .bind("succeededSince", clock.millis() - SUCCESS_TTL.toMillis())
                .bind("failedSince", clock.millis() - FAILURE_TTL.toMillis())
                .mapTo(boolean.class)
                .one());
  }
}
