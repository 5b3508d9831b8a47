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
    /** A refresh token that has been used. It is kept past its expiry, to tell of a theft. */
    ROTATED
  }

  record Token(Approval approval, Kind kind, long expiresAt) {}

  /** Returns the code. */
  String add(OAuthClient client, AgentId agentId, String redirectUri, String codeChallenge) {
    String code = Secrets.newSecret("bc_");
    database.update(
        "INSERT INTO oauth_approval VALUES (?, ?, ?, ?, ?, ?, ?, ?, 0, ?)",
        Secrets.newId("o_"),
        client.id(),
        client.name(),
        agentId,
        issuer.audience(),
        redirectUri,
        Secrets.hash(code),
        codeChallenge,
        clock.millis());
    return code;
  }

  /** The agents that this client has been, revoked ones included. */
  List<AgentId> agentsOf(OAuthClient client) {
    return database.list(
        "SELECT DISTINCT agent_id FROM oauth_approval WHERE client_id = ?",
        row -> new AgentId(row.getString(1)),
        client.id());
  }

  Optional<Approval> withCode(String code) {
    return database.find(
        "SELECT * FROM oauth_approval WHERE code_hash = ? AND audience = ?",
        Approval::read,
        Secrets.hash(code),
        issuer.audience());
  }

  void useCode(Approval approval) {
    database.update("UPDATE oauth_approval SET code_used = 1 WHERE id = ?", approval.id());
  }

  Optional<Token> token(String token) {
    return database.find(
        """
        SELECT * FROM oauth_token JOIN oauth_approval ON id = approval_id
        WHERE hash = ? AND audience = ?
        """,
        row ->
            new Token(
                Approval.read(row), Kind.valueOf(row.getString("kind")), row.getLong("expires_at")),
        Secrets.hash(token),
        issuer.audience());
  }

  String issue(Approval approval, Kind kind, Duration life) {
    String token = Secrets.newSecret(kind == Kind.ACCESS ? ACCESS_PREFIX : "br_");
    store(token, approval, kind, life);
    return token;
  }

  /** Replaces whatever is stored of {@code token}. */
  void store(String token, Approval approval, Kind kind, Duration life) {
    database.update(
        "INSERT OR REPLACE INTO oauth_token VALUES (NULL, ?, ?, ?, ?)",
        Secrets.hash(token),
        approval.id(),
        kind,
        clock.millis() + life.toMillis());
    database.update(
        """
        DELETE FROM oauth_token WHERE position IN (
          SELECT position FROM oauth_token WHERE approval_id = ? AND kind = ?
          ORDER BY position DESC LIMIT -1 OFFSET ?)
        """,
        approval.id(),
        kind,
        MAX_TOKENS);
  }

  void forget(String token) {
    database.update("DELETE FROM oauth_token WHERE hash = ?", Secrets.hash(token));
  }

  /** False if it had no tokens left. */
  boolean end(Approval approval) {
    return database.update("DELETE FROM oauth_token WHERE approval_id = ?", approval.id()) > 0;
  }
}
