package dev.baton.protocol;

import com.fasterxml.jackson.annotation.JsonCreator;

/** The id of an agent. */
public record AgentId(String value) implements Id {
  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public AgentId {}

  @Override
  public String toString() {
    return value;
  }
}
