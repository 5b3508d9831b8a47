package dev.baton.handoff;

import com.google.common.base.Ascii;
import dev.baton.access.AccessStores;
import dev.baton.access.Agent;
import dev.baton.audit.Actor;
import dev.baton.audit.Audit;
import dev.baton.audit.AuditEvent;

/**
 * Enters each state that a handoff reaches in the audit trail, without its link, reason or note.
 */
public record HandoffAudit(AccessStores access, HandoffEndings endings, Audit audit) {
  public void reached(Handoff handoff) {
    Agent agent = access.agents().get(handoff.agentId());
    audit.record(
        AuditEvent.of(cause(handoff, agent), "handoff." + Ascii.toLowerCase(handoff.state().name()))
            .concerning(agent.name())
            .in(handoff.workspaceId())
            .on(handoff.id().value())
            .at(access.identities().get(handoff.identityId()).origin()));
  }

  /**
   * The relay cancels a handoff whose agent or identity lost its access, which has its own entry.
   */
  private Actor cause(Handoff handoff, Agent agent) {
    Actor asking = Actor.agent(agent.id(), agent.name());
    return switch (handoff.state()) {
      case PREPARED, CLOSED -> asking;
      case WAITING -> handoff.pageLost() ? browser(handoff) : asking;
      case OPENED, DONE, DECLINED -> browser(handoff);
      case CANCELLED -> endings.cancellerOf(handoff.id()).orElse(Actor.RELAY);
      case EXPIRED -> Actor.RELAY;
    };
  }

  private Actor browser(Handoff handoff) {
    return Actor.browser(handoff.browserId(), access.browsers().get(handoff.browserId()).name());
  }
}
