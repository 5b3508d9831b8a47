package dev.baton.access;

import com.google.common.base.Ascii;
import java.util.Optional;

/** What the operator can set an agent's role in a workspace to. */
public enum RoleChoice {
  VIEW,
  EDIT,
  NONE;

  public Optional<Role> role() {
    return this == NONE ? Optional.empty() : Optional.of(Role.valueOf(name()));
  }

  /** The confirmation shown to the operator. */
  public String describe(Agent agent, Workspace workspace) {
    return "%s has %s in the workspace %s."
        .formatted(agent.name(), this == NONE ? "no role" : "the role " + this, workspace.name());
  }

  @Override
  public String toString() {
    return Ascii.toLowerCase(name());
  }
}
