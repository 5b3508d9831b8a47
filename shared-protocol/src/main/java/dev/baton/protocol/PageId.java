package dev.baton.protocol;

import com.fasterxml.jackson.annotation.JsonCreator;

/** The id of a page. The extension creates it. */
public record PageId(String value) implements Id {
  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public PageId {}

  @Override
  public String toString() {
    return value;
  }
}
