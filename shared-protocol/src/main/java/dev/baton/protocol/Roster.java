package dev.baton.protocol;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The agents in this browser's workspace, and this browser's identities. When an agent or identity
 * is removed from the roster, the extension drops its grants, pages and running calls. Being on the
 * roster grants no access.
 *
 * @param revokedDevices the devices that the operator has revoked. Each is listed until the
 *     extension reports its devices without it.
 */
public record Roster(
    List<Agent> agents, List<Identity> identities, @Nullable List<DeviceId> revokedDevices) {
  /** An agent with a role in the workspace; {@code mayEdit} is false for the role {@code view}. */
  public record Agent(AgentId id, String name, boolean mayEdit) {}

  /** An identity. Its own origin comes first in {@code origins}. */
  public record Identity(IdentityId id, String name, List<String> origins, boolean active) {}
}
