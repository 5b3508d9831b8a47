package dev.baton.oauth;

import com.google.common.base.Splitter;
import dev.baton.store.Database;
import dev.baton.token.Secrets;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The clients that registered themselves. Anyone can register, so newer clients replace the oldest
 * unapproved ones. Because of the rate limit, each registration survives for at least 15 minutes.
 */
record RegistrationStore(Database database, Clock clock) {
  static final int MAX_PER_MINUTE = 30;
  static final int MAX_UNAPPROVED = 500;

  void add(OAuthClient client, @Nullable String secret) {
    database.atomically(
        () -> {
          long recent =
              database.query(
                  "SELECT count(*) FROM oauth_client WHERE registered_at > :since",
                  query ->
                      query
                          .bind("since", clock.millis() - Duration.ofMinutes(1).toMillis())
                          .mapTo(long.class)
                          .one());
          if (recent >= MAX_PER_MINUTE) {
            throw new OAuthException(
                "temporarily_unavailable", "Too many clients are registering. Wait a minute.");
          }
          database.update(
"""
INSERT INTO oauth_client (id, name, redirect_uris, secret_hash, registered_at)
VALUES (:id, :name, :uris, :hash, :now)
""",
              update ->
                  update
                      .bind("id", client.id())
                      .bind("name", client.name())
                      .bind("uris", String.join(" ", client.redirectUris()))
                      .bind("hash", secret == null ? null : Secrets.hash(secret))
                      .bind("now", clock.millis()));
          database.update(
"""
DELETE FROM oauth_client WHERE id NOT IN (SELECT client_id FROM oauth_approval) AND position <= (
  SELECT position FROM oauth_client WHERE id NOT IN (SELECT client_id FROM oauth_approval)
  ORDER BY position DESC LIMIT 1 OFFSET :kept)
""",
              update -> update.bind("kept", MAX_UNAPPROVED));
        });
  }

  Optional<OAuthClient> find(String id) {
    return database.query(
        "SELECT name, redirect_uris FROM oauth_client WHERE id = :id",
        query ->
            query
                .bind("id", id)
                .map(
                    (row, context) ->
                        new OAuthClient(
                            id, row.getString(1), Splitter.on(' ').splitToList(row.getString(2))))
                .findFirst());
  }

  /** A public client must send no secret; a confidential client must send its own. */
  boolean authenticates(String id, @Nullable String secret) {
    String hash = secret == null ? null : Secrets.hash(secret);
    return database.query(
        "SELECT count(*) > 0 FROM oauth_client WHERE id = :id AND secret_hash IS NOT DISTINCT FROM :hash",
        query -> query.bind("id", id).bind("hash", hash).mapTo(boolean.class).one());
  }
}
