package dev.baton.protocol;

import com.fasterxml.jackson.annotation.JsonCreator;

/** The id of a device. The extension creates it: {@code d_} and 12 or more letters and digits. */
public record DeviceId(String value) implements Id {
  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public DeviceId {}

  @Override
  public String toString() {
    return value;
  }
}
