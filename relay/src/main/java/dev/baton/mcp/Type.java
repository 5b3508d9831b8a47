package dev.baton.mcp;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableMap;
import com.google.common.primitives.Doubles;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The kind of value that a parameter takes: its JSON Schema, and how a given value is read. Models
 * send numbers as strings and the reverse, so whatever has one clear meaning is accepted.
 *
 * @param reader returns the value in its proper form, or null if it has none
 */
record Type(
    Map<String, Object> schema, String expected, Function<Object, @Nullable Object> reader) {
  static final Type STRING = plain("string", "a string", Type::string);
  static final Type BOOLEAN = plain("boolean", "true or false", Type::bool);
  static final Type NUMBER = plain("number", "a number, 0 or more", Type::number);

  /** A count, an id or a lifetime, so that 0 is a filler. */
  static final Type INTEGER = plain("integer", "a whole number, 1 or more", Type::integer);

  static final Type STRINGS_BY_NAME =
      new Type(
          ImmutableMap.of("type", "object", "additionalProperties", STRING.schema),
          "an object whose values are strings",
          Type::stringsByName);

  private static Type plain(
      String name, String expected, Function<Object, @Nullable Object> reader) {
    return new Type(Map.of("type", name), expected, reader);
  }

  boolean isList() {
    return schema.containsKey("items");
  }

  static Type oneOf(Enum<?>[] constants) {
    List<String> names =
        Arrays.stream(constants).map(constant -> Ascii.toLowerCase(constant.name())).toList();
    return new Type(
        ImmutableMap.of("type", "string", "enum", names),
        "one of " + String.join(", ", names),
        value ->
            Arrays.stream(constants)
                .filter(constant -> Ascii.equalsIgnoreCase(constant.name(), value.toString()))
                .findFirst()
                .orElse(null));
  }

  /** A lone item is taken for a list of one. */
  static Type listOf(Type item) {
    return new Type(
        ImmutableMap.of("type", "array", "items", item.schema),
        "a list, each item " + item.expected,
        value -> {
          List<?> given = value instanceof List<?> list ? list : List.of(value);
          List<Object> read =
              given.stream()
                  .filter(Objects::nonNull)
                  .map(item.reader)
                  .filter(Objects::nonNull)
                  .toList();
          return read.size() == given.size() ? read : null;
        });
  }

  static Type objectOf(Parameter... parameters) {
    List<Parameter> all = List.of(parameters);
    return new Type(
        Parameter.schemaOf(all),
        "an object with " + Parameter.namesOf(all),
        value -> value instanceof Map<?, ?> given ? Arguments.read(all, given) : null);
  }

  private static @Nullable Object string(Object value) {
    if (value instanceof Double number && Double.isFinite(number)) {
      return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
    }
    return value instanceof String || value instanceof Number || value instanceof Boolean
        ? value.toString()
        : null;
  }

  private static @Nullable Object stringsByName(Object value) {
    if (!(value instanceof Map<?, ?> given)) {
      return null;
    }
    var read = new LinkedHashMap<String, Object>();
    for (var entry : given.entrySet()) {
      Object text = entry.getValue() == null ? null : string(entry.getValue());
      if (text == null) {
        return null;
      }
      read.put(entry.getKey().toString(), text);
    }
    return read;
  }

  private static @Nullable Object bool(Object value) {
    return switch (Ascii.toLowerCase(value.toString())) {
      case "true", "1" -> true;
      case "false", "0" -> false;
      default -> null;
    };
  }

  private static @Nullable Double number(Object value) {
    Double number = Doubles.tryParse(value.toString().strip());
    return number != null && Double.isFinite(number) && number >= 0 ? number : null;
  }

  private static @Nullable Object integer(Object value) {
    Double number = number(value);
    return number != null && number == Math.rint(number) ? number : null;
  }
}
