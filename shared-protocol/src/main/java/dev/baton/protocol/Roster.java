package dev.baton.protocol;

import java.util.List;

/**
 * Who works in this browser's workspace, and the identities that live in this browser. The
 * extension drops the grants, pages and running calls of whatever leaves it. It grants nothing.
 */
public record Roster(List<Agent> agents, List<Identity> identities) {
  /** An agent with a role in the workspace; {@code mayEdit} is false for the role {@code view}. */
  public record Agent(AgentId id, String name, boolean mayEdit) {}

  /** An identity. Its own origin comes first in {@code origins}. */
  public record Identity(IdentityId id, String name, List<String> origins, boolean active) {}
}
