package dev.baton.protocol;

import com.fasterxml.jackson.annotation.JsonCreator;

/** The id of a paired browser. */
public record BrowserId(String value) implements Id {
  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public BrowserId {}

  @Override
  public String toString() {
    return value;
  }
}
