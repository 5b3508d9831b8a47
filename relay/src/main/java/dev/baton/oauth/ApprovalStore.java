package dev.baton.oauth;

import dev.baton.protocol.AgentId;
import dev.baton.store.Database;
import dev.baton.token.Secrets;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** The stored approvals, with their codes and tokens, of which only hashes are kept. */
record ApprovalStore(Database database, Issuer issuer, Clock clock) {
  /** How many tokens of a kind one approval keeps, so that refreshing cannot fill the disk. */
  static final int MAX_TOKENS = 100;

  static final String ACCESS_PREFIX = "ba_";

  enum Kind {
    ACCESS,
    REFRESH,
    /**
     * A refresh token that has been used. It is kept past its expiry, so that its reuse reveals a
     * theft.
     */
    ROTATED
  }

  record Token(Approval approval, Kind kind, long expiresAt) {}

  /** Returns the code. */
  String add(OAuthClient client, AgentId agentId, String redirectUri, String codeChallenge) {
    String code = Secrets.newSecret("bc_");
    database.update(
"""
INSERT INTO oauth_approval (id, client_id, client_name, agent_id, audience, redirect_uri,
  code_hash, code_challenge, approved_at)
VALUES (:id, :clientId, :clientName, :agentId, :audience, :redirectUri, :hash, :challenge, :now)
""",
        update ->
            update
                .bind("id", Secrets.newId("o_"))
                .bind("clientId", client.id())
                .bind("clientName", client.name())
                .bind("agentId", agentId)
                .bind("audience", issuer.audience())
                .bind("redirectUri", redirectUri)
                .bind("hash", Secrets.hash(code))
                .bind("challenge", codeChallenge)
                .bind("now", clock.millis()));
    return code;
  }

  /** The agents that this client has been approved as, revoked ones included. */
  List<AgentId> agentsOf(OAuthClient client) {
    return database.query(
        "SELECT DISTINCT agent_id FROM oauth_approval WHERE client_id = :id",
        query -> query.bind("id", client.id()).mapTo(AgentId.class).list());
  }

  Optional<Approval> findByCode(String code) {
    return database.query(
        "SELECT * FROM oauth_approval WHERE code_hash = :hash AND audience = :audience",
        query ->
            query
                .bind("hash", Secrets.hash(code))
                .bind("audience", issuer.audience())
                .mapTo(Approval.class)
                .findFirst());
  }

  /** False if the code was already used. */
  boolean useCode(Approval approval) {
    return database.update(
            "UPDATE oauth_approval SET code_used = TRUE WHERE id = :id AND NOT code_used",
            update -> update.bind("id", approval.id()))
        == 1;
  }

  Optional<Token> findToken(String token) {
    return database.query(
"""
SELECT * FROM oauth_token JOIN oauth_approval ON id = approval_id
WHERE hash = :hash AND audience = :audience
""",
        query ->
            query
                .bind("hash", Secrets.hash(token))
                .bind("audience", issuer.audience())
                .map(
                    row ->
                        new Token(
                            row.getRow(Approval.class),
                            row.getColumn("kind", Kind.class),
                            row.getColumn("expires_at", Long.class)))
                .findFirst());
  }

  String issue(Approval approval, Kind kind, Duration ttl) {
    String token = Secrets.newSecret(kind == Kind.ACCESS ? ACCESS_PREFIX : "br_");
    insert(token, approval, kind, ttl);
    return token;
  }

  /** Marks a refresh token as used. Only its first use starts the {@code grace} period. */
  void markRotated(String token, Approval approval, Duration grace) {
    int deleted =
        database.update(
            "DELETE FROM oauth_token WHERE hash = :hash AND kind = 'REFRESH'",
            update -> update.bind("hash", Secrets.hash(token)));
    if (deleted == 1) {
      insert(token, approval, Kind.ROTATED, grace);
    }
  }

  private void insert(String token, Approval approval, Kind kind, Duration ttl) {
    database.update(
        "INSERT INTO oauth_token (hash, approval_id, kind, expires_at) VALUES (:hash, :id, :kind, :expiresAt)",
        update ->
            update
                .bind("hash", Secrets.hash(token))
                .bind("id", approval.id())
                .bind("kind", kind)
                .bind("expiresAt", clock.millis() + ttl.toMillis()));
    database.update(
"""
DELETE FROM oauth_token WHERE approval_id = :id AND kind = :kind AND position <= (
  SELECT position FROM oauth_token WHERE approval_id = :id AND kind = :kind
  ORDER BY position DESC LIMIT 1 OFFSET :kept)
""",
        update -> update.bind("id", approval.id()).bind("kind", kind).bind("kept", MAX_TOKENS));
  }

  void deleteToken(String token) {
    database.update(
        "DELETE FROM oauth_token WHERE hash = :hash",
        update -> update.bind("hash", Secrets.hash(token)));
  }

  /** Deletes the approval's tokens. False if it had none left. */
  boolean deleteTokens(Approval approval) {
    return database.update(
            "DELETE FROM oauth_token WHERE approval_id = :id",
            update -> update.bind("id", approval.id()))
        > 0;
  }
}
