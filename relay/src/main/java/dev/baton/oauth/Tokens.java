package dev.baton.oauth;

import dev.baton.access.Agent;
import dev.baton.access.AgentStore;
import dev.baton.access.BearerAuthenticator;
import dev.baton.audit.Actor;
import dev.baton.audit.Audit;
import dev.baton.audit.AuditEvent;
import dev.baton.oauth.ApprovalStore.Kind;
import dev.baton.token.BearerToken;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Issues, checks, rotates and revokes tokens. Each use looks up the agent, so revoking the agent
 * takes effect at once. Reuse of a code, or of a rotated refresh token after its grace period,
 * indicates theft and revokes every token of the approval.
 */
record Tokens(ApprovalStore approvals, AgentStore agents, Audit audit, Clock clock)
    implements BearerAuthenticator {
  static final Duration CODE_TTL = Duration.ofMinutes(5);
  static final Duration ACCESS_TTL = Duration.ofHours(1);
  static final Duration REFRESH_TTL = Duration.ofDays(90);

  /**
   * How long a rotated refresh token stays valid. Several processes of one client share a token,
   * and an idle process may use it much later.
   */
  static final Duration REUSE_GRACE_PERIOD = Duration.ofDays(1);

  record Pair(String access, String refresh) {}

  @Override
  public Optional<Agent> authenticate(@Nullable String authorization) {
    String secret = BearerToken.parse(authorization).orElse("");
    if (!secret.startsWith(ApprovalStore.ACCESS_PREFIX)) {
      return agents.authenticate(authorization);
    }
    return approvals
        .findToken(secret)
        .filter(token -> token.kind() == Kind.ACCESS && clock.millis() < token.expiresAt())
        .flatMap(token -> agentOf(token.approval()));
  }

  @Override
  public String metadataUrl(String host) {
    return approvals.issuer().originFor(host) + Issuer.RESOURCE_METADATA + Issuer.MCP;
  }

  /** {@code isSameRequester} checks that the request comes from whoever asked for the code. */
  Optional<Pair> redeem(String code, Predicate<Approval> isSameRequester) {
    return approvals
        .database()
        .transaction(
            () -> approvals.findByCode(code).filter(isSameRequester).flatMap(this::redeem));
  }

  private Optional<Pair> redeem(Approval approval) {
    if (!approval.codeUsed() && clock.millis() >= approval.approvedAt() + CODE_TTL.toMillis()) {
      return Optional.empty();
    }
    if (!approvals.useCode(approval)) {
      revokeAll(approval, "code_reused");
      return Optional.empty();
    }
    return issue(approval);
  }

  Optional<Pair> refresh(String secret, String clientId) {
    return approvals
        .database()
        .transaction(
            () ->
                find(secret, clientId)
                    .filter(token -> token.kind() != Kind.ACCESS)
                    .flatMap(token -> rotate(secret, token)));
  }

  private Optional<Pair> rotate(String secret, ApprovalStore.Token token) {
    if (clock.millis() >= token.expiresAt()) {
      if (token.kind() == Kind.ROTATED) {
        revokeAll(token.approval(), "token_reused");
      }
      return Optional.empty();
    }
    approvals.markRotated(secret, token.approval(), REUSE_GRACE_PERIOD);
    return issue(token.approval());
  }

  /**
   * Revoking a refresh token revokes all tokens of its approval. An unknown token is no error (RFC
   * 7009).
   */
  void revoke(String secret, String clientId) {
    ApprovalStore.Token token = find(secret, clientId).orElse(null);
    if (token != null && token.kind() == Kind.ACCESS) {
      approvals.deleteToken(secret);
      auditRevocation(token.approval(), AuditEvent.OK);
    } else if (token != null) {
      revokeAll(token.approval(), AuditEvent.OK);
    }
  }

  private Optional<ApprovalStore.Token> find(String secret, String clientId) {
    return approvals
        .findToken(secret)
        .filter(token -> token.approval().clientId().equals(clientId));
  }

  private Optional<Pair> issue(Approval approval) {
    return agentOf(approval)
        .map(
            agent ->
                new Pair(
                    approvals.issue(approval, Kind.ACCESS, ACCESS_TTL),
                    approvals.issue(approval, Kind.REFRESH, REFRESH_TTL)));
  }

  private Optional<Agent> agentOf(Approval approval) {
    return Optional.of(agents.get(approval.agentId())).filter(agent -> !agent.roles().isEmpty());
  }

  private void revokeAll(Approval approval, String outcome) {
    if (approvals.deleteTokens(approval)) {
      auditRevocation(approval, outcome);
    }
  }

  private void auditRevocation(Approval approval, String outcome) {
    Agent agent = agents.get(approval.agentId());
    audit.record(
        AuditEvent.of(Actor.agent(agent.id(), agent.name()), "oauth.revoke")
            .withSubject(agent.name())
            .withOutcome(outcome));
  }
}
