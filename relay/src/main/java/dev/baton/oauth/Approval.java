package dev.baton.oauth;

import dev.baton.protocol.AgentId;
import java.sql.ResultSet;
import java.sql.SQLException;

/** The operator's leave for one client to act as one agent. Its code and tokens end together. */
record Approval(
    String id,
    String clientId,
    AgentId agentId,
    String redirectUri,
    String codeChallenge,
    boolean codeUsed,
    long approvedAt) {
  static Approval read(ResultSet row) throws SQLException {
    return new Approval(
        row.getString("id"),
        row.getString("client_id"),
        new AgentId(row.getString("agent_id")),
        row.getString("redirect_uri"),
        row.getString("code_challenge"),
        row.getBoolean("code_used"),
        row.getLong("approved_at"));
  }
}
