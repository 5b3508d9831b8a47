package dev.baton.handoff;

import dev.baton.access.Agent;
import dev.baton.access.Role;
import dev.baton.failure.FailureException;
import dev.baton.protocol.ErrorCode;
import dev.baton.protocol.HandoffId;

/** The parts of the handoff feature that tools, recipes' runs and the console use. */
public record Handoffs(
    HandoffStore store,
    HandoffStatuses statuses,
    HandoffRequests requests,
    HandoffWaits waits,
    HandoffEndings endings) {
  /** Throws unless the handoff is this agent's and the agent still has a role in its workspace. */
  public Handoff getOwned(Agent agent, HandoffId id) {
    Handoff handoff =
        store
            .find(id)
            .filter(found -> found.agentId().equals(agent.id()))
            .orElseThrow(
                () ->
                    new FailureException(
                        ErrorCode.HANDOFF_NOT_FOUND,
                        "You have no handoff with that id. browser_pages lists your unfinished ones."));
    agent.require(Role.VIEW, handoff.workspaceId());
    return handoff;
  }
}
