package dev.baton.protocol;

import com.fasterxml.jackson.annotation.JsonValue;

/**
 * A random id, a plain string on the wire. Ids are never reused, so a new object cannot inherit a
 * deleted one's grants or state.
 */
public interface Id {
  @JsonValue
  String value();
}
