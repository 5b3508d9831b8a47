package dev.baton.access;

import static java.util.stream.Collectors.joining;

import dev.baton.failure.FailureException;
import dev.baton.protocol.BrowserId;
import dev.baton.protocol.ErrorCode;
import dev.baton.protocol.FromRelay;
import dev.baton.store.Database;
import dev.baton.store.ListSql;
import dev.baton.token.Secrets;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The stored browsers. */
public final class BrowserStore {
  public static final ListSql LIST = new ListSql("browser WHERE NOT revoked", "name", "name");

  private static final String SECRET_PREFIX = "bs_";
  private static final Pattern VERSION = Pattern.compile("[0-9]{1,5}(\\.[0-9]{1,5}){0,3}");

  private final Database database;
  private final Clock clock;

  BrowserStore(Database database, Clock clock) {
    this.database = database;
    this.clock = clock;
  }

  FromRelay.Paired add(String wantedName, long workspaceId) {
    var id = new BrowserId(Secrets.newId("b_"));
    String secret = Secrets.newSecret(SECRET_PREFIX);
    String name = NameRules.firstFreeName(wantedName, candidate -> find(candidate).isPresent());
    database.update(
"""
INSERT INTO browser (id, name, workspace_id, secret_hash, away_since)
VALUES (:id, :name, :workspaceId, :hash, :now)
""",
        update ->
            update
                .bind("id", id)
                .bind("name", name)
                .bind("workspaceId", workspaceId)
                .bind("hash", Secrets.hash(secret))
                .bind("now", clock.millis()));
    database.update(
        "UPDATE identity SET browser_id = :id WHERE browser_id IS NULL AND workspace_id = :workspaceId",
        update -> update.bind("id", id).bind("workspaceId", workspaceId));
    return new FromRelay.Paired(id, secret, name);
  }

  /** Adds a browser that the relay runs. It has no secret until {@link #renewSecret}. */
  public Browser addManaged(String name, Workspace workspace, boolean startsWithAllSites) {
    String wanted = NameRules.validate(name);
    return database.transaction(
        () -> {
          if (find(wanted).isPresent()) {
            throw FailureException.invalid("There is already a browser named " + wanted + ".");
          }
          BrowserId id = add(wanted, workspace.id()).browserId();
          database.update(
              "UPDATE browser SET managed = TRUE, starts_with_all_sites = :all WHERE id = :id",
              update -> update.bind("all", startsWithAllSites).bind("id", id));
          return get(id);
        });
  }

  /** Whether a managed browser's new profile has "Allow all sites" turned on. */
  public boolean startsWithAllSites(BrowserId id) {
    return database.query(
        "SELECT starts_with_all_sites FROM browser WHERE id = :id",
        query -> query.bind("id", id).mapTo(boolean.class).one());
  }

  /** Only the relay that has the profile knows how its starts go. */
  public void setStartFailure(BrowserId id, String folder, @Nullable String cause) {
    database.update(
        "UPDATE browser SET start_failure = :cause WHERE id = :id AND coalesce(folder, :folder) = :folder",
        update -> update.bind("cause", cause).bind("folder", folder).bind("id", id));
  }

  /** Returns the new secret. No earlier one is accepted after this. */
  public String renewSecret(BrowserId id) {
    String secret = Secrets.newSecret(SECRET_PREFIX);
    database.update(
        "UPDATE browser SET secret_hash = :hash WHERE id = :id",
        update -> update.bind("hash", Secrets.hash(secret)).bind("id", id));
    return secret;
  }

  /**
   * Also removes the browser's identities and devices. A device's pending revocation is kept, in
   * case a restore brings the browser back.
   */
  public void revoke(BrowserId id) {
    database.atomicallyOn(
        id,
        () -> {
          database.update(
              "UPDATE browser SET revoked = TRUE WHERE id = :id", update -> update.bind("id", id));
          database.update(
              "UPDATE identity SET state = 'REMOVED' WHERE browser_id = :id",
              update -> update.bind("id", id));
          database.update(
              "DELETE FROM device WHERE browser_id = :id AND NOT revoked",
              update -> update.bind("id", id));
        });
  }

  public Optional<Browser> authenticate(BrowserId id, String secret) {
    return findBySecret(id, secret).filter(browser -> !browser.revoked());
  }

  /** A revoked browser is found too. */
  public Browser get(BrowserId id) {
    return first("id = :id", Map.of("id", id)).orElseThrow();
  }

  /** The workspace that a revoked browser was in, if the secret is correct. */
  public Optional<Long> formerWorkspaceOf(BrowserId id, String secret) {
    return findBySecret(id, secret).map(Browser::workspaceId);
  }

  private Optional<Browser> findBySecret(BrowserId id, String secret) {
    return first(
        "id = :id AND secret_hash = :hash", Map.of("id", id, "hash", Secrets.hash(secret)));
  }

  public Optional<Browser> find(String nameOrId) {
    return first(
        "(name = :key AND NOT revoked) OR (id = :key AND NOT revoked)", Map.of("key", nameOrId));
  }

  public Browser getNamed(String nameOrId) {
    return find(nameOrId)
        .orElseThrow(
            () ->
                FailureException.invalid(
                    "There is no browser named " + nameOrId + ". See: baton browser list"));
  }

  /** The revoked managed browsers that had this name or id, the latest first. */
  public List<Browser> listRevokedManaged(String nameOrId) {
    return where(
        "managed AND revoked AND (name = :key OR id = :key) ORDER BY rowid DESC",
        Map.of("key", nameOrId));
  }

  /** The browser that was paired last. */
  public Optional<Browser> latest() {
    return first("NOT revoked ORDER BY rowid DESC LIMIT 1", Map.of());
  }

  public List<Browser> list() {
    return where("NOT revoked ORDER BY rowid", Map.of());
  }

  public List<String> firstNames(int limit) {
    return database.query(
        "SELECT name FROM browser WHERE NOT revoked ORDER BY name LIMIT :limit",
        query -> query.bind("limit", limit).mapTo(String.class).list());
  }

  public List<Browser> listIn(long workspaceId) {
    return where("workspace_id = :id AND NOT revoked ORDER BY rowid", Map.of("id", workspaceId));
  }

  /** The browser of that name, or without a name the workspace's only one, if it has any. */
  public Optional<Browser> choose(long workspaceId, @Nullable String name) {
    if (name != null) {
      return Optional.of(
          find(name)
              .filter(browser -> browser.workspaceId() == workspaceId)
              .orElseThrow(
                  () ->
                      FailureException.invalid(
                          "This workspace has no browser of that name. Its browsers: "
                              + names(listIn(workspaceId))
                              + ".")));
    }
    List<Browser> all = listIn(workspaceId);
    if (all.size() > 1) {
      throw new FailureException(
          ErrorCode.AMBIGUOUS_IDENTITY,
          "This workspace has several browsers. Say which browser is meant: " + names(all) + ".");
    }
    return all.stream().findFirst();
  }

  private static String names(List<Browser> browsers) {
    return browsers.isEmpty()
        ? "none"
        : browsers.stream().limit(20).map(Browser::name).collect(joining(", "));
  }

  /** Advances the browser's last applied event number. False if the event was already applied. */
  public boolean markEventApplied(BrowserId id, long event) {
    return database.update(
            "UPDATE browser SET last_event = :event WHERE id = :id AND last_event < :event",
            update -> update.bind("event", event).bind("id", id))
        == 1;
  }

  /**
   * Stores the extension's version only if it has the form that Chrome allows, because commands
   * print it. False, with nothing stored, if the other relays have removed this one.
   */
  public boolean setOnline(BrowserId id, long relay, String version, boolean supportsDevices) {
    return database.update(
            """
            UPDATE browser SET relay = :relay, away_since = NULL, lost_relay = FALSE, paused = FALSE,
              extension_version = :version, supports_devices = :supportsDevices
            WHERE id = :id AND EXISTS (SELECT 1 FROM relay WHERE number = :relay)
            """,
            update ->
                update
                    .bind("relay", relay)
                    .bind("version", VERSION.matcher(version).matches() ? version : null)
                    .bind("supportsDevices", supportsDevices)
                    .bind("id", id))
        == 1;
  }

  /** Does nothing if the browser has connected to another relay since. */
  public void setOffline(BrowserId id, long relay) {
    database.update(
        "UPDATE browser SET relay = NULL, away_since = :now WHERE id = :id AND relay = :relay",
        update -> update.bind("now", clock.millis()).bind("id", id).bind("relay", relay));
  }

  public void setPaused(BrowserId id, boolean paused) {
    database.update(
        "UPDATE browser SET paused = :paused WHERE id = :id",
        update -> update.bind("paused", paused).bind("id", id));
  }

  public Set<BrowserId> listIdsOn(long relay) {
    return database.query(
        "SELECT id FROM browser WHERE relay = :relay",
        query -> query.bind("relay", relay).mapTo(BrowserId.class).set());
  }

  /** How many browsers have lost their relay and are expected back. */
  public long countExpected() {
    return database.query(
        "SELECT count(*) FROM browser WHERE lost_relay", query -> query.mapTo(long.class).one());
  }

  /** Stops expecting the browsers that lost their relay by {@code time}. */
  public void stopExpecting(long time) {
    database.update(
        "UPDATE browser SET lost_relay = FALSE WHERE lost_relay AND away_since <= :time",
        update -> update.bind("time", time));
  }

  /** Records where a managed browser's profile is. False if it is in another data folder. */
  public boolean claimProfile(BrowserId id, String folder) {
    return database.update(
            "UPDATE browser SET folder = :folder WHERE id = :id AND coalesce(folder, :folder) = :folder",
            update -> update.bind("folder", folder).bind("id", id))
        == 1;
  }

  public List<Browser> listManagedWithoutFolder() {
    return where("managed AND folder IS NULL", Map.of());
  }

  private Optional<Browser> first(String condition, Map<String, ?> values) {
    return where(condition, values).stream().findFirst();
  }

  private List<Browser> where(String condition, Map<String, ?> values) {
    return database.query(
        "SELECT id, name, workspace_id, last_event, away_since AS offline_since, revoked, managed, start_failure, relay, lost_relay, paused, supports_devices, folder FROM browser WHERE "
            + condition,
        query -> query.bindMap(values).mapTo(Browser.class).list());
  }
}
