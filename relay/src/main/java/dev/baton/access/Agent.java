package dev.baton.access;

import dev.baton.failure.FailureException;
import dev.baton.protocol.AgentId;
import dev.baton.protocol.ErrorCode;
import java.util.Map;

/**
 * A named holder of a bearer token.
 *
 * @param roles by workspace, its home first; none once it is revoked
 */
public record Agent(AgentId id, String name, Map<Workspace, Role> roles) {
  public Workspace homeWorkspace() {
    return roles.keySet().stream().findFirst().orElseThrow(Agent::revoked);
  }

  public boolean hasRole(Role needed, long workspaceId) {
    return roles.entrySet().stream()
        .anyMatch(held -> held.getKey().id() == workspaceId && held.getValue().includes(needed));
  }

  /**
   * Fails with {@code forbidden}, alike for a workspace that is another's and one that is not
   * there.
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
