package dev.baton.console;

import dev.baton.protocol.SharedRules;
import dev.baton.store.Database;
import dev.baton.token.Secrets;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;

/**
 * Sign-in links, each valid for one use, and the sessions that they start. Only hashes are kept.
 */
public final class SignInStore {
  public static final Duration LINK_TTL = Duration.ofMinutes(30);
  static final Duration SESSION_TTL = Duration.ofHours(12);

  /** Where a link leads once it has signed the operator in. */
  public enum Landing {
    CONSOLE("/signin/", "/"),
    SET_UP("/setup/", "/setup");

    final String linkPath;
    final String page;

    Landing(String linkPath, String page) {
      this.linkPath = linkPath;
      this.page = page;
    }
  }

  private final Database database;
  private final Clock clock;

  public SignInStore(Database database, Clock clock) {
    this.database = database;
    this.clock = clock;
  }

  /** Creates a sign-in link to the relay at {@code origin}. */
  public String newLink(String origin, Landing landing) {
    String code = Secrets.newSecret("bl_");
    database.atomically(
        () -> {
          database.update(
              "DELETE FROM sign_in WHERE expires_at <= :now",
              update -> update.bind("now", clock.millis()));
          database.update(
              "DELETE FROM console_session WHERE expires_at <= :now",
              update -> update.bind("now", clock.millis()));
          database.update(
              "INSERT INTO sign_in VALUES (:hash, :expiresAt)",
              update ->
                  update
                      .bind("hash", Secrets.hash(code))
                      .bind("expiresAt", clock.millis() + LINK_TTL.toMillis()));
        });
    return origin + landing.linkPath + code;
  }

  /** Ends every session and every unused link. Returns how many sessions there were. */
  public int endAll() {
    return database.transaction(
        () -> {
          database.update("DELETE FROM sign_in");
          return database.update(
              "DELETE FROM console_session WHERE expires_at > :now",
              update -> update.bind("now", clock.millis()));
        });
  }

  boolean isValid(String code) {
    return database.query(
        "SELECT count(*) > 0 FROM sign_in WHERE code_hash = :hash AND expires_at > :now",
        query ->
            query
                .bind("hash", Secrets.hash(code))
                .bind("now", clock.millis())
                .mapTo(boolean.class)
                .one());
  }

  /**
   * Consumes the code and starts a session. {@code key} is empty for a browser that runs no
   * scripts.
   */
  Optional<Session> redeem(String code, String key) {
    return database.transaction(
        () -> {
          int deleted =
              database.update(
                  "DELETE FROM sign_in WHERE code_hash = :hash AND expires_at > :now",
                  update -> update.bind("hash", Secrets.hash(code)).bind("now", clock.millis()));
          if (deleted == 0) {
            return Optional.empty();
          }
          var session =
              new Session(
                  Secrets.newSecret(SharedRules.CONSOLE_SESSION_PREFIX),
                  key.isEmpty() ? null : Secrets.hash(key));
          database.update(
              "INSERT INTO console_session VALUES (:hash, :keyHash, :expiresAt)",
              update ->
                  update
                      .bind("hash", Secrets.hash(session.secret()))
                      .bind("keyHash", session.keyHash())
                      .bind("expiresAt", clock.millis() + SESSION_TTL.toMillis()));
          return Optional.of(session);
        });
  }

  Optional<Session> find(String secret) {
    return database.query(
        "SELECT key_hash FROM console_session WHERE secret_hash = :hash AND expires_at > :now",
        query ->
            query
                .bind("hash", Secrets.hash(secret))
                .bind("now", clock.millis())
                .map((row, context) -> new Session(secret, row.getString("key_hash")))
                .findFirst());
  }

  void end(Session session) {
    database.update(
        "DELETE FROM console_session WHERE secret_hash = :hash",
        update -> update.bind("hash", Secrets.hash(session.secret())));
  }
}
