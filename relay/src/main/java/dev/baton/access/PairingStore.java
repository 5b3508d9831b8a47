package dev.baton.access;

import dev.baton.protocol.FromRelay;
import dev.baton.store.Database;
import dev.baton.token.Secrets;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;

/** The codes of pairing links, each good once. */
public final class PairingStore {
  public static final Duration LIFETIME = Duration.ofMinutes(10);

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
    String code = Secrets.newSecret("bp_");
    database.update(
        "INSERT INTO pairing (code_hash, workspace_id, browser_name, expires_at) VALUES (?, ?, ?, ?)",
        Secrets.hash(code),
        workspace.id(),
        NameRules.checked(browserName),
        clock.millis() + LIFETIME.toMillis());
    return code;
  }

  /** The command that pairs a browser into a workspace. */
  public static String commandFor(long workspaceId) {
    return "baton pair"
        + (workspaceId == WorkspaceStore.DEFAULT_ID ? "" : " --workspace " + workspaceId);
  }

  /** Spends the code. The answer is {@code paired} or {@code refused}. */
  public FromRelay redeem(String code) {
    return database.transaction(
        () -> {
          Optional<FromRelay.Refused> refused = whyNot(code);
          if (refused.isPresent()) {
            return refused.get();
          }
          Pairing pairing = find(code).orElseThrow();
          database.update("UPDATE pairing SET used = 1 WHERE code_hash = ?", Secrets.hash(code));
          return browsers.add(pairing.browserName, pairing.workspaceId);
        });
  }

  /** Empty if the code is still good. */
  public Optional<FromRelay.Refused> whyNot(String code) {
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

  public void forgetBefore(long time) {
    database.update("DELETE FROM pairing WHERE expires_at < ?", time);
  }

  private static Optional<FromRelay.Refused> refused(
      FromRelay.Refusal reason, String what, long workspaceId) {
    return Optional.of(
        new FromRelay.Refused(
            reason, what + " Run “" + commandFor(workspaceId) + "” for a new one."));
  }

  private Optional<Pairing> find(String code) {
    return database.find(
        "SELECT * FROM pairing WHERE code_hash = ?",
        row ->
            new Pairing(
                row.getLong("workspace_id"),
                row.getString("browser_name"),
                row.getLong("expires_at"),
                row.getBoolean("used")),
        Secrets.hash(code));
  }
}
