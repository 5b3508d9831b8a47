package dev.baton.oauth;

import dev.baton.protocol.AgentId;

/**
 * The operator's permission for one client to act as one agent. Its code and tokens are revoked
 * together.
 */
record Approval(
    String id,
    String clientId,
    AgentId agentId,
    String redirectUri,
    String codeChallenge,
    boolean codeUsed,
    long approvedAt) {}
