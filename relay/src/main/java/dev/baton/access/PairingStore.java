package dev.baton.access;

import dev.baton.protocol.FromRelay;
import dev.baton.protocol.SharedRules;
import dev.baton.store.Database;
import dev.baton.token.Secrets;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;

/** The codes of pairing links, each valid for one use. */
public final class PairingStore {
  public static final Duration TTL = Duration.ofMinutes(10);

  private record Pairing(long workspaceId, String browserName, long expiresAt, boolean used) {}

  private final Database database;
  private final BrowserStore browsers;
  private final Clock clock;

  PairingStore(Database database, BrowserStore browsers, Clock clock) {
    this.database = database;
    this.browsers = browsers;
    this.clock = clock;
  }

  /** Returns the code, of which only a hash is kept. */
  public String add(Workspace workspace, String browserName) {
    String code = Secrets.newSecret(SharedRules.PAIRING_CODE_PREFIX);
    database.update(
"""
INSERT INTO pairing (code_hash, workspace_id, browser_name, expires_at)
VALUES (:hash, :workspaceId, :name, :expiresAt)
""",
        update ->
            update
                .bind("hash", Secrets.hash(code))
                .bind("workspaceId", workspace.id())
                .bind("name", NameRules.validate(browserName))
                .bind("expiresAt", clock.millis() + TTL.toMillis()));
    return code;
  }

  /** The command that pairs a browser into a workspace. */
  public static String commandFor(long workspaceId) {
    return "baton pair"
        + (workspaceId == WorkspaceStore.DEFAULT_ID ? "" : " --workspace " + workspaceId);
  }

  /** Consumes the code, and returns a {@code paired} or {@code refused} frame. */
  public FromRelay redeem(String code) {
    return database.transaction(
        () ->
            markUsed(code)
                .<FromRelay>map(pairing -> browsers.add(pairing.browserName, pairing.workspaceId))
                .orElseGet(() -> findRefusal(code).orElseThrow()));
  }

  private Optional<Pairing> markUsed(String code) {
    return database.query(
        "UPDATE pairing SET used = TRUE WHERE code_hash = :hash AND NOT used AND expires_at > :now RETURNING *",
        query ->
            query
                .bind("hash", Secrets.hash(code))
                .bind("now", clock.millis())
                .mapTo(Pairing.class)
                .findOne());
  }

  /** Why the code cannot be used. Empty if it is still valid. */
  public Optional<FromRelay.Refused> findRefusal(String code) {
    Pairing pairing = find(code).orElse(null);
    if (pairing == null) {
      return refused(
          FromRelay.Refusal.LINK_UNKNOWN,
          "The relay does not know this pairing link.",
          WorkspaceStore.DEFAULT_ID);
    }
    if (pairing.used) {
      return refused(
          FromRelay.Refusal.LINK_USED,
          "This pairing link has already been used.",
          pairing.workspaceId);
    }
    return clock.millis() < pairing.expiresAt
        ? Optional.empty()
        : refused(
            FromRelay.Refusal.LINK_EXPIRED, "This pairing link has expired.", pairing.workspaceId);
  }

  public void deleteBefore(long time) {
    database.update(
        "DELETE FROM pairing WHERE expires_at < :time", update -> update.bind("time", time));
  }

  private static Optional<FromRelay.Refused> refused(
      FromRelay.Refusal reason, String what, long workspaceId) {
    return Optional.of(
        new FromRelay.Refused(
            reason, what + " Run “" + commandFor(workspaceId) + "” for a new one."));
  }

  private Optional<Pairing> find(String code) {
    return database.query(
        "SELECT * FROM pairing WHERE code_hash = :hash",
        query -> query.bind("hash", Secrets.hash(code)).mapTo(Pairing.class).findFirst());
  }
}
