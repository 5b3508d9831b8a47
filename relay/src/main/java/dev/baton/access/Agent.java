package dev.baton.access;

import dev.baton.failure.FailureException;
import dev.baton.protocol.AgentId;
import dev.baton.protocol.ErrorCode;
import java.util.List;
import java.util.Map;

/**
 * A named holder of a bearer token.
 *
 * @param roles the role in each workspace, home workspace first; empty for a revoked agent
 */
public record Agent(AgentId id, String name, Map<Workspace, Role> roles) {
  public Workspace homeWorkspace() {
    return roles.keySet().stream().findFirst().orElseThrow(Agent::revoked);
  }

  public List<Long> workspaceIds() {
    return roles.keySet().stream().map(Workspace::id).toList();
  }

  public boolean hasRole(Role needed, long workspaceId) {
    return roles.entrySet().stream()
        .anyMatch(held -> held.getKey().id() == workspaceId && held.getValue().includes(needed));
  }

  /**
   * Throws {@code forbidden} unless the agent has the role. The message does not reveal whether the
   * workspace exists.
   */
  public void require(Role needed, long workspaceId) {
    if (roles.isEmpty()) {
      throw revoked();
    }
    if (!hasRole(Role.VIEW, workspaceId)) {
      throw new FailureException(
          ErrorCode.FORBIDDEN,
          "You have no role in workspace "
              + workspaceId
              + ". browser_identities lists your workspaces.");
    }
    if (!hasRole(needed, workspaceId)) {
      throw new FailureException(
          ErrorCode.FORBIDDEN,
          "This needs the role edit, and yours is view. You can still list, and ask the person with a plain browser_handoff.");
    }
  }

  /** For a call that names no workspace, or whose workspace is not known yet. */
  public void requireInAnyWorkspace(Role needed) {
    if (roles.values().stream().noneMatch(role -> role.includes(needed))) {
      require(needed, homeWorkspace().id());
    }
  }

  private static FailureException revoked() {
    return new FailureException(ErrorCode.FORBIDDEN, "This agent has been revoked.");
  }
}
