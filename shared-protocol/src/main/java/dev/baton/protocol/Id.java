package dev.baton.protocol;

import com.fasterxml.jackson.annotation.JsonValue;

/** A random id, a plain string on the wire. None is ever reused, so nothing can be inherited. */
public interface Id {
  @JsonValue
  String value();
}
