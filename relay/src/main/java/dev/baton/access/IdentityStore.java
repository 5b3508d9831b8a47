package dev.baton.access;

import com.google.common.base.Splitter;
import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import dev.baton.failure.FailureException;
import dev.baton.protocol.BrowserId;
import dev.baton.protocol.IdentityId;
import dev.baton.store.Database;
import dev.baton.store.ListSql;
import dev.baton.token.Secrets;
import dev.baton.url.Site;
import dev.baton.url.WebUrl;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jdbi.v3.core.statement.Query;
import org.jspecify.annotations.Nullable;

/** The stored identities. Only {@link #get} finds a removed one. */
public final class IdentityStore {
  public static final ListSql LIST =
      new ListSql(
          "identity WHERE state != 'REMOVED'",
          "concat_ws(' ', name, origins, (SELECT name FROM browser WHERE id = browser_id))",
          "name, rowid");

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

  private record Row(
      IdentityId id,
      String name,
      long workspaceId,
      @Nullable BrowserId browserId,
      String origins,
      Identity.State state) {
    Identity toIdentity() {
      return new Identity(id, name, workspaceId, browserId, SITES.getUnchecked(origins), state);
    }
  }

  private final Database database;

  IdentityStore(Database database) {
    this.database = database;
  }

  public Identity add(
      String wantedName, List<Site> sites, long workspaceId, @Nullable BrowserId browserId) {
    String name = NameRules.validate(wantedName);
    return database.transactionOn(
        browserId == null ? workspaceId : browserId,
        () -> {
          if (isTaken(name, workspaceId, browserId)) {
            throw FailureException.invalid(
                "That browser already has an identity named " + name + ".");
          }
          return insert(name, sites, workspaceId, browserId);
        });
  }

  /**
   * Adds an identity named after the site, unless one in that browser (even a disabled one) already
   * covers the site.
   */
  public void ensureFor(Site site, Browser browser) {
    database.atomicallyOn(
        browser.id(),
        () -> {
          if (listIn(browser.id()).stream().noneMatch(identity -> identity.covers(site.origin()))) {
            String name =
                NameRules.firstFreeName(
                    site.name(),
                    candidate -> isTaken(candidate, browser.workspaceId(), browser.id()));
            insert(name, List.of(site), browser.workspaceId(), browser.id());
          }
        });
  }

  private boolean isTaken(String name, long workspaceId, @Nullable BrowserId browserId) {
    return where(
            "workspace_id = :workspaceId AND name = :name",
            query -> query.bind("workspaceId", workspaceId).bind("name", name))
        .stream()
        .anyMatch(identity -> Objects.equals(identity.browserId(), browserId));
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
"""
INSERT INTO identity (id, name, workspace_id, browser_id, origins, state)
VALUES (:id, :name, :workspaceId, :browserId, :origins, :state)
""",
        update ->
            update
                .bindMethods(identity)
                .bind("origins", String.join(" ", new LinkedHashSet<>(identity.origins()))));
    for (Site site : sites) {
      database.update(
          "INSERT INTO identity_host VALUES (:host, :id, :workspaceId) ON CONFLICT DO NOTHING",
          update -> update.bindMethods(identity).bind("host", site.host()));
    }
    return identity;
  }

  public void setState(IdentityId id, Identity.State state) {
    database.update(
        "UPDATE identity SET state = :state WHERE id = :id AND state != 'REMOVED'",
        update -> update.bind("state", state).bind("id", id));
  }

  public Identity get(IdentityId id) {
    return database.query(
        "SELECT * FROM identity WHERE id = :id",
        query -> query.bind("id", id).mapTo(Row.class).one().toIdentity());
  }

  public Optional<Identity> find(IdentityId id) {
    return where("id = :id", query -> query.bind("id", id)).stream().findFirst();
  }

  public List<Identity> list() {
    return where("TRUE", query -> query);
  }

  public List<Identity> listIn(long workspaceId) {
    return where("workspace_id = :id", query -> query.bind("id", workspaceId));
  }

  public List<Identity> listIn(BrowserId browserId) {
    return where("browser_id = :id", query -> query.bind("id", browserId));
  }

  List<Identity> findNamed(long workspaceId, String nameOrId) {
    return where(
        "(workspace_id = :workspaceId AND name = :key) OR (id = :key AND workspace_id = :workspaceId)",
        query -> query.bind("workspaceId", workspaceId).bind("key", nameOrId));
  }

  /** The identities with a site at {@code host} or a parent domain of it, on any port. */
  List<Identity> findAtOrAboveHost(long workspaceId, String host) {
    var hosts = new ArrayList<>(List.of(host));
    for (int dot = host.indexOf('.'); dot >= 0; dot = host.indexOf('.', dot + 1)) {
      hosts.add(host.substring(dot + 1));
    }
    return where(
        "id IN (SELECT identity_id FROM identity_host WHERE workspace_id = :workspaceId AND host IN (<hosts>))",
        query -> query.bind("workspaceId", workspaceId).bindList("hosts", hosts));
  }

  private List<Identity> where(String condition, UnaryOperator<Query> bind) {
    return database.query(
        "SELECT * FROM identity WHERE (" + condition + ") AND state != 'REMOVED' ORDER BY rowid",
        query -> bind.apply(query).mapTo(Row.class).map(Row::toIdentity).list());
  }
}
