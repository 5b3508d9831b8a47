package dev.baton.oauth;

import com.google.common.base.Splitter;
import dev.baton.store.Database;
import dev.baton.token.Secrets;
import java.time.Clock;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The clients that registered themselves. Anyone can, so those that were never approved give way to
 * newer ones, though slowly enough that a flood leaves each a quarter of an hour.
 */
record RegistrationStore(Database database, Clock clock) {
  static final int PER_MINUTE = 30;
  static final int MAX_UNAPPROVED = 500;

  void add(OAuthClient client, @Nullable String secret) {
    database.atomically(
        () -> {
          long lately =
              database.number(
                  "SELECT count(*) FROM oauth_client WHERE registered_at > ?",
                  clock.millis() - Duration.ofMinutes(1).toMillis());
          if (lately >= PER_MINUTE) {
            throw new OAuthException(
                "temporarily_unavailable", "Too many clients are registering. Wait a minute.");
          }
          database.update(
              "INSERT INTO oauth_client VALUES (NULL, ?, ?, ?, ?, ?)",
              client.id(),
              client.name(),
              String.join(" ", client.redirectUris()),
              secret == null ? null : Secrets.hash(secret),
              clock.millis());
          database.update(
              """
              DELETE FROM oauth_client WHERE position IN (
                SELECT position FROM oauth_client
                WHERE id NOT IN (SELECT client_id FROM oauth_approval)
                ORDER BY position DESC LIMIT -1 OFFSET ?)
              """,
              MAX_UNAPPROVED);
        });
  }

  Optional<OAuthClient> find(String id) {
    return database.find(
        "SELECT name, redirect_uris FROM oauth_client WHERE id = ?",
        row ->
            new OAuthClient(id, row.getString(1), Splitter.on(' ').splitToList(row.getString(2))),
        id);
  }

  /** A public client must give no secret, and any other its own. */
  boolean authenticates(String id, @Nullable String secret) {
    String hash = secret == null ? null : Secrets.hash(secret);
    return database
        .find(
            "SELECT secret_hash FROM oauth_client WHERE id = ?",
            row -> Objects.equals(row.getString(1), hash),
            id)
        .orElse(false);
  }
}
