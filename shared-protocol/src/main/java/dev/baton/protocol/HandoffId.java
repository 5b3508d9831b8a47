package dev.baton.protocol;

import com.fasterxml.jackson.annotation.JsonCreator;

/** Names a handoff. */
public record HandoffId(String value) implements Id {
  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public HandoffId {}

  @Override
  public String toString() {
    return value;
  }
}
