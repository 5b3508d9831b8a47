package dev.baton.access;

import com.google.common.base.Splitter;
import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import dev.baton.failure.FailureException;
import dev.baton.protocol.BrowserId;
import dev.baton.protocol.IdentityId;
import dev.baton.protocol.Wire;
import dev.baton.store.Database;
import dev.baton.token.Secrets;
import dev.baton.url.Site;
import dev.baton.url.WebUrl;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The stored identities. Only {@link #get} finds a removed one. */
public final class IdentityStore {
  /** Every call on a page reads its identity, and origins take longer to parse than to fetch. */
  private static final LoadingCache<String, List<Site>> SITES =
      CacheBuilder.newBuilder()
          .maximumSize(10_000)
          .build(
              CacheLoader.from(
                  origins ->
                      Splitter.on(' ')
                          .splitToStream(origins)
                          .map(WebUrl::parse)
                          .map(Site::ofStored)
                          .toList()));

  private static final Database.Row<Identity> ROW =
      row ->
          new Identity(
              new IdentityId(row.getString("id")),
              row.getString("name"),
              row.getLong("workspace_id"),
              row.getString("browser_id") == null
                  ? null
                  : new BrowserId(row.getString("browser_id")),
              SITES.getUnchecked(row.getString("origins")),
              Identity.State.valueOf(row.getString("state")));

  private final Database database;

  IdentityStore(Database database) {
    this.database = database;
  }

  public Identity add(
      String wanted, List<Site> sites, long workspaceId, @Nullable BrowserId browserId) {
    String name = NameRules.checked(wanted);
    return database.transaction(
        () -> {
          if (isTaken(name, workspaceId, browserId)) {
            throw FailureException.invalid(
                "That browser already has an identity named " + name + ".");
          }
          return insert(name, sites, workspaceId, browserId);
        });
  }

  /**
   * Makes an identity named after the host, unless one in that browser, even a disabled one, covers
   * it.
   */
  public void ensureFor(Site site, Browser browser) {
    database.atomically(
        () -> {
          if (in(browser.id()).stream().noneMatch(identity -> identity.covers(site.origin()))) {
            String name =
                NameRules.free(
                    site.name(), taken -> isTaken(taken, browser.workspaceId(), browser.id()));
            insert(name, List.of(site), browser.workspaceId(), browser.id());
          }
        });
  }

  private boolean isTaken(String name, long workspaceId, @Nullable BrowserId browserId) {
    return !where("workspace_id = ? AND name = ? AND browser_id IS ?", workspaceId, name, browserId)
        .isEmpty();
  }

  private Identity insert(
      String name, List<Site> sites, long workspaceId, @Nullable BrowserId browserId) {
    var identity =
        new Identity(
            new IdentityId(Secrets.newId("i_")),
            name,
            workspaceId,
            browserId,
            sites,
            Identity.State.ACTIVE);
    database.update(
        "INSERT INTO identity (id, name, workspace_id, browser_id, origins, state) VALUES (?, ?, ?, ?, ?, ?)",
        identity.id(),
        name,
        workspaceId,
        browserId,
        String.join(" ", new LinkedHashSet<>(identity.origins())),
        identity.state());
    for (Site site : sites) {
      database.update(
          "INSERT OR IGNORE INTO identity_host VALUES (?, ?, ?)",
          site.host(),
          identity.id(),
          workspaceId);
    }
    return identity;
  }

  public void setState(IdentityId id, Identity.State state) {
    database.update("UPDATE identity SET state = ? WHERE id = ? AND state != 'REMOVED'", state, id);
  }

  public Identity get(IdentityId id) {
    return database.find("SELECT * FROM identity WHERE id = ?", ROW, id).orElseThrow();
  }

  public Optional<Identity> find(IdentityId id) {
    return where("id = ?", id).stream().findFirst();
  }

  public List<Identity> list() {
    return where("TRUE");
  }

  public List<Identity> in(long workspaceId) {
    return where("workspace_id = ?", workspaceId);
  }

  public List<Identity> in(BrowserId browserId) {
    return where("browser_id = ?", browserId);
  }

  List<Identity> named(long workspaceId, String nameOrId) {
    return where(
        "(workspace_id = ? AND name = ?) OR (id = ? AND workspace_id = ?)",
        workspaceId,
        nameOrId,
        nameOrId,
        workspaceId);
  }

  /** Those with a site at {@code host} or above it, whatever the port. */
  List<Identity> above(long workspaceId, String host) {
    var hosts = new ArrayList<>(List.of(host));
    for (int dot = host.indexOf('.'); dot >= 0; dot = host.indexOf('.', dot + 1)) {
      hosts.add(host.substring(dot + 1));
    }
    return where(
        "id IN (SELECT identity_id FROM identity_host WHERE workspace_id = ? AND host IN (SELECT value FROM json_each(?)))",
        workspaceId,
        Wire.encode(hosts));
  }

  private List<Identity> where(String condition, @Nullable Object... values) {
    return database.list(
        "SELECT * FROM identity WHERE (" + condition + ") AND state != 'REMOVED' ORDER BY rowid",
        ROW,
        values);
  }
}
