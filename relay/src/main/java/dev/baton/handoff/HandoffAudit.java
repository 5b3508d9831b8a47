package dev.baton.handoff;

import com.google.common.base.Ascii;
import dev.baton.access.AccessStores;
import dev.baton.access.Agent;
import dev.baton.audit.Actor;
import dev.baton.audit.Audit;
import dev.baton.audit.AuditEvent;

/** Records each state of a handoff in the audit trail, without its link, reason or note. */
public record HandoffAudit(AccessStores access, HandoffEndings endings, Audit audit) {
  public void recordState(Handoff handoff) {
    Agent agent = access.agents().get(handoff.agentId());
    audit.recordInTransaction(
        AuditEvent.of(
                actorOf(handoff, agent), "handoff." + Ascii.toLowerCase(handoff.state().name()))
            .withAgent(agent.name())
            .withWorkspace(handoff.workspaceId())
            .withSubject(handoff.id().value())
            .withOrigin(access.identities().get(handoff.identityId()).origin()));
  }

  /**
   * The actor is the relay if a handoff was cancelled because its agent or identity lost access.
   * That loss has its own audit entry.
   */
  private Actor actorOf(Handoff handoff, Agent agent) {
    Actor requester = Actor.agent(agent.id(), agent.name());
    return switch (handoff.state()) {
      case PREPARED, CLOSED -> requester;
      case WAITING -> handoff.pageLost() || handoff.wasLeft() ? browser(handoff) : requester;
      case OPENED, DONE, DECLINED -> browser(handoff);
      case CANCELLED -> endings.cancellerOf(handoff.id()).orElse(Actor.RELAY);
      case EXPIRED -> Actor.RELAY;
    };
  }

  private Actor browser(Handoff handoff) {
    return Actor.browser(handoff.browserId(), access.browsers().get(handoff.browserId()).name());
  }
}
