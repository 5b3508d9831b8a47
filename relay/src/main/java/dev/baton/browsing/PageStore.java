package dev.baton.browsing;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.baton.access.Browser;
import dev.baton.connection.PageReports;
import dev.baton.protocol.AgentId;
import dev.baton.protocol.PageId;
import dev.baton.protocol.PageOwner;
import dev.baton.store.Database;
import java.time.Clock;
import java.util.List;
import java.util.Optional;

/** The stored pages. A closed page's row is kept for a while, to tell it from an unknown page. */
public final class PageStore implements PageReports {
  private static final int MAX_ID_LENGTH = 64;

  private final Database database;
  private final Clock clock;

  /** Shared tabs that left their site. Only an error message needs this, so it is not stored. */
  private final Cache<PageId, Boolean> leftTheirSite =
      CacheBuilder.newBuilder().maximumSize(10_000).build();

  public PageStore(Database database, Clock clock) {
    this.database = database;
    this.clock = clock;
  }

  public Optional<Page> find(PageId id) {
    return database.query(
        "SELECT *, gone_at IS NOT NULL AS gone FROM page WHERE id = :id",
        query -> query.bind("id", id).mapTo(Page.class).findFirst());
  }

  /** The agent's open pages, in every workspace. */
  List<Page> listOpen(AgentId agentId) {
    return database.query(
"""
SELECT page.*, FALSE AS gone FROM page JOIN identity ON identity.id = identity_id
WHERE agent_id = :id AND gone_at IS NULL AND state != 'REMOVED' ORDER BY page.rowid
""",
        query -> query.bind("id", agentId).mapTo(Page.class).list());
  }

  @Override
  public void replaceAll(Browser browser, List<PageOwner> pages) {
    database.atomicallyOn(
        browser.id(),
        () -> {
          database.update(
              "UPDATE page SET gone_at = :now WHERE browser_id = :id AND gone_at IS NULL",
              update -> update.bind("now", clock.millis()).bind("id", browser.id()));
          pages.forEach(page -> setOwner(browser, page));
        });
  }

  /**
   * Stores the page only if its identity is in this browser, its agent has a role in this
   * workspace, and no other browser uses its id.
   */
  @Override
  public void setOwner(Browser browser, PageOwner page) {
    if (page.pageId().value().length() <= MAX_ID_LENGTH) {
      database.update(
"""
INSERT INTO page (id, browser_id, agent_id, identity_id)
SELECT :pageId, browser_id, agent_id, identity.id FROM identity JOIN role USING (workspace_id)
WHERE identity.id = :identityId AND browser_id = :browserId AND agent_id = :agentId
ON CONFLICT (id) DO UPDATE
SET agent_id = excluded.agent_id, identity_id = excluded.identity_id, gone_at = NULL
WHERE page.browser_id = excluded.browser_id
""",
          update -> update.bindMethods(page).bind("browserId", browser.id()));
    }
  }

  @Override
  public void markGone(Browser browser, PageId pageId, boolean leftSite) {
    if (leftSite
        && find(pageId).filter(page -> page.browserId().equals(browser.id())).isPresent()) {
      leftTheirSite.put(pageId, true);
    }
    database.update(
        "UPDATE page SET gone_at = :now WHERE id = :id AND browser_id = :browserId AND gone_at IS NULL",
        update ->
            update.bind("now", clock.millis()).bind("id", pageId).bind("browserId", browser.id()));
  }

  boolean hasLeftSite(PageId id) {
    return leftTheirSite.getIfPresent(id) != null;
  }

  public void deleteBefore(long time) {
    database.update("DELETE FROM page WHERE gone_at < :time", update -> update.bind("time", time));
  }
}
