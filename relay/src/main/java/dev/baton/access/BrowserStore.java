package dev.baton.access;

import static java.util.stream.Collectors.joining;

import dev.baton.failure.FailureException;
import dev.baton.protocol.BrowserId;
import dev.baton.protocol.ErrorCode;
import dev.baton.protocol.FromRelay;
import dev.baton.store.Database;
import dev.baton.token.Secrets;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The stored browsers. */
public final class BrowserStore {
  private static final Pattern VERSION = Pattern.compile("[0-9]{1,5}(\\.[0-9]{1,5}){0,3}");
  private static final Database.Row<Browser> ROW =
      row ->
          new Browser(
              new BrowserId(row.getString("id")),
              row.getString("name"),
              row.getLong("workspace_id"),
              row.getLong("last_event"),
              row.getObject("away_since") == null ? null : row.getLong("away_since"),
              row.getBoolean("revoked"));

  private final Database database;
  private final Clock clock;

  BrowserStore(Database database, Clock clock) {
    this.database = database;
    this.clock = clock;
  }

  FromRelay.Paired add(String wantedName, long workspaceId) {
    var id = new BrowserId(Secrets.newId("b_"));
    String secret = Secrets.newSecret("bs_");
    String name = NameRules.free(wantedName, taken -> find(taken).isPresent());
    database.update(
        "INSERT INTO browser (id, name, workspace_id, secret_hash, away_since) VALUES (?, ?, ?, ?, ?)",
        id,
        name,
        workspaceId,
        Secrets.hash(secret),
        clock.millis());
    database.update(
        "UPDATE identity SET browser_id = ? WHERE browser_id IS NULL AND workspace_id = ?",
        id,
        workspaceId);
    return new FromRelay.Paired(id, secret, name);
  }

  /** Its identities go with it. */
  public void revoke(BrowserId id) {
    database.atomically(
        () -> {
          database.update("UPDATE browser SET revoked = 1 WHERE id = ?", id);
          database.update(
              "UPDATE identity SET state = ? WHERE browser_id = ?", Identity.State.REMOVED, id);
        });
  }

  public Optional<Browser> authenticate(BrowserId id, String secret) {
    return database.find(
        "SELECT * FROM browser WHERE id = ? AND secret_hash = ? AND NOT revoked",
        ROW,
        id,
        Secrets.hash(secret));
  }

  /** A revoked browser is found too. */
  public Browser get(BrowserId id) {
    return database.find("SELECT * FROM browser WHERE id = ?", ROW, id).orElseThrow();
  }

  /** The workspace that a revoked browser was in, if the secret is its own. */
  public Optional<Long> formerWorkspaceOf(BrowserId id, String secret) {
    return database.find(
        "SELECT workspace_id FROM browser WHERE id = ? AND secret_hash = ?",
        row -> row.getLong(1),
        id,
        Secrets.hash(secret));
  }

  public Optional<Browser> find(String nameOrId) {
    return database.find(
        "SELECT * FROM browser WHERE (name = ? AND NOT revoked) OR (id = ? AND NOT revoked)",
        ROW,
        nameOrId,
        nameOrId);
  }

  public Browser named(String nameOrId) {
    return find(nameOrId)
        .orElseThrow(
            () ->
                FailureException.invalid(
                    "There is no browser named " + nameOrId + ". See: baton browser list"));
  }

  /** The one that was paired last. */
  public Optional<Browser> latest() {
    return database.find(
        "SELECT * FROM browser WHERE NOT revoked ORDER BY rowid DESC LIMIT 1", ROW);
  }

  public List<Browser> list() {
    return database.list("SELECT * FROM browser WHERE NOT revoked ORDER BY rowid", ROW);
  }

  public List<Browser> in(long workspaceId) {
    return database.list(
        "SELECT * FROM browser WHERE workspace_id = ? AND NOT revoked ORDER BY rowid",
        ROW,
        workspaceId);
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
                              + names(in(workspaceId))
                              + ".")));
    }
    List<Browser> all = in(workspaceId);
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

  /** Records that an event is applied. False if it already was. */
  public boolean advanceTo(BrowserId id, long event) {
    return database.update(
            "UPDATE browser SET last_event = ? WHERE id = ? AND last_event < ?", event, id, event)
        == 1;
  }

  public void setOnline(BrowserId id, boolean online) {
    database.update(
        "UPDATE browser SET away_since = ? WHERE id = ?", online ? null : clock.millis(), id);
  }

  /** Keeps it only if it has the form that Chrome allows, since it is printed. */
  public void setExtensionVersion(BrowserId id, String version) {
    database.update(
        "UPDATE browser SET extension_version = ? WHERE id = ?",
        VERSION.matcher(version).matches() ? version : null,
        id);
  }

  /** For a relay that starts or stops. */
  public void setAllOffline() {
    database.update("UPDATE browser SET away_since = ? WHERE away_since IS NULL", clock.millis());
  }
}
