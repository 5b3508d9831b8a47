package dev.baton.e2e.harness;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;

/**
 * Reads and writes JSON as a tree, so that the specs depend on the product's field names and not on
 * its classes.
 */
public final class Json {
  private static final ObjectMapper MAPPER = new ObjectMapper();

  private Json() {}

  public static JsonNode parse(String text) {
    return Unchecked.get(() -> MAPPER.readTree(text));
  }

  public static String text(Object value) {
    return Unchecked.get(() -> MAPPER.writeValueAsString(value));
  }

  public static JsonNode of(Object value) {
    return MAPPER.valueToTree(value);
  }
}
