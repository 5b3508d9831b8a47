package dev.baton.protocol;

import com.fasterxml.jackson.annotation.JsonCreator;

/** The id of a handoff. */
public record HandoffId(String value) implements Id {
  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public HandoffId {}

  @Override
  public String toString() {
    return value;
  }
}
