package dev.baton.recipe;

import com.fasterxml.jackson.annotation.JsonCreator;
import dev.baton.protocol.Id;

/** Identifies one {@link Envelope}, and so one answer of {@code ask}. */
public record EnvelopeId(String value) implements Id {
  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public EnvelopeId {}

  @Override
  public String toString() {
    return value;
  }
}
