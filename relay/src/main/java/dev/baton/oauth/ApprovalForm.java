package dev.baton.oauth;

import dev.baton.access.Agent;
import dev.baton.access.Role;
import dev.baton.access.Workspace;
import java.util.List;

/**
 * What the approval page shows.
 *
 * @param query the client's request, which the form posts back
 * @param publisher the host of the client's metadata document; empty if it registered itself
 * @param earlierAgents the agents that this client was approved as before, and may continue as
 * @param problem why the last attempt failed; empty at first
 */
public record ApprovalForm(
    String query,
    String clientName,
    String publisher,
    String redirectOrigin,
    String redirectUri,
    boolean redirectsToLoopback,
    List<Workspace> workspaces,
    List<Agent> earlierAgents,
    Choice choice,
    String problem) {
  /** The new agent, as it is proposed or was last entered. */
  public record Choice(String name, Role role, String workspace) {}
}
