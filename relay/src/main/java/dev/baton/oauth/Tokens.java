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
 * The life of codes and tokens. Each use looks its agent up, so revoking the agent ends them at
 * once. A code or refresh token that comes back after its time has been copied, and ends every
 * token of its approval.
 */
record Tokens(ApprovalStore approvals, AgentStore agents, Audit audit, Clock clock)
    implements BearerAuthenticator {
  static final Duration CODE_LIFE = Duration.ofMinutes(5);
  static final Duration ACCESS_LIFE = Duration.ofHours(1);
  static final Duration REFRESH_LIFE = Duration.ofDays(90);

  /** Several processes of one client share a refresh token, and an idle one uses it much later. */
  static final Duration GRACE = Duration.ofDays(1);

  record Pair(String access, String refresh) {}

  @Override
  public Optional<Agent> authenticate(@Nullable String authorization) {
    String secret = BearerToken.parse(authorization).orElse("");
    if (!secret.startsWith(ApprovalStore.ACCESS_PREFIX)) {
      return agents.authenticate(authorization);
    }
    return approvals
        .token(secret)
        .filter(token -> token.kind() == Kind.ACCESS && clock.millis() < token.expiresAt())
        .flatMap(token -> agentOf(token.approval()));
  }

  @Override
  public String metadataUrl(String host) {
    return approvals.issuer().originFor(host) + Issuer.RESOURCE_METADATA + Issuer.MCP;
  }

  /** {@code isProven} checks that the request comes from whoever asked for the code. */
  Optional<Pair> redeem(String code, Predicate<Approval> isProven) {
    return approvals
        .database()
        .transaction(() -> approvals.withCode(code).filter(isProven).flatMap(this::redeem));
  }

  private Optional<Pair> redeem(Approval approval) {
    if (!approval.codeUsed() && clock.millis() >= approval.approvedAt() + CODE_LIFE.toMillis()) {
      return Optional.empty();
    }
    if (!approvals.useCode(approval)) {
      end(approval, "code_reused");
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
        end(token.approval(), "token_reused");
      }
      return Optional.empty();
    }
    approvals.markRotated(secret, token.approval(), GRACE);
    return issue(token.approval());
  }

  /** A refresh token takes the rest with it. An unknown token is no error (RFC 7009). */
  void revoke(String secret, String clientId) {
    ApprovalStore.Token token = find(secret, clientId).orElse(null);
    if (token != null && token.kind() == Kind.ACCESS) {
      approvals.forget(secret);
      record(token.approval(), AuditEvent.OK);
    } else if (token != null) {
      end(token.approval(), AuditEvent.OK);
    }
  }

  private Optional<ApprovalStore.Token> find(String secret, String clientId) {
    return approvals.token(secret).filter(token -> token.approval().clientId().equals(clientId));
  }

  private Optional<Pair> issue(Approval approval) {
    return agentOf(approval)
        .map(
            agent ->
                new Pair(
                    approvals.issue(approval, Kind.ACCESS, ACCESS_LIFE),
                    approvals.issue(approval, Kind.REFRESH, REFRESH_LIFE)));
  }

  private Optional<Agent> agentOf(Approval approval) {
    return Optional.of(agents.get(approval.agentId())).filter(agent -> !agent.roles().isEmpty());
  }

  private void end(Approval approval, String outcome) {
    if (approvals.end(approval)) {
      record(approval, outcome);
    }
  }

  private void record(Approval approval, String outcome) {
    Agent agent = agents.get(approval.agentId());
    audit.record(
        AuditEvent.of(Actor.agent(agent.id(), agent.name()), "oauth.revoke")
            .withSubject(agent.name())
            .withOutcome(outcome));
  }
}
