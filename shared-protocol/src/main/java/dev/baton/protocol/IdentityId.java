package dev.baton.protocol;

import com.fasterxml.jackson.annotation.JsonCreator;

/** The id of an identity. */
public record IdentityId(String value) implements Id {
  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public IdentityId {}

  @Override
  public String toString() {
    return value;
  }
}
