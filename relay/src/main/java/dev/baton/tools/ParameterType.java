package dev.baton.tools;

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
 * send numbers as strings and the reverse, so any unambiguous value is converted.
 *
 * @param reader converts a value to this type, or returns null if it cannot
 */
record ParameterType(
    Map<String, Object> schema, String expected, Function<Object, @Nullable Object> reader) {
  static final ParameterType STRING = scalar("string", "a string", ParameterType::string);
  static final ParameterType BOOLEAN = scalar("boolean", "true or false", ParameterType::bool);
  static final ParameterType NUMBER =
      scalar("number", "a number, 0 or more", ParameterType::number);

  static final ParameterType SIGNED_NUMBER =
      scalar("number", "a number", ParameterType::signedNumber);

  /** Used for counts, ids and lifetimes, so 0 is a placeholder and counts as omitted. */
  static final ParameterType INTEGER =
      scalar("integer", "a whole number, 1 or more", ParameterType::integer);

  static final ParameterType STRINGS_BY_NAME =
      new ParameterType(
          ImmutableMap.of("type", "object", "additionalProperties", STRING.schema),
          "an object whose values are strings",
          ParameterType::stringsByName);

  private static ParameterType scalar(
      String name, String expected, Function<Object, @Nullable Object> reader) {
    return new ParameterType(Map.of("type", name), expected, reader);
  }

  boolean isList() {
    return schema.containsKey("items");
  }

  static ParameterType oneOf(Enum<?>[] constants) {
    List<String> names =
        Arrays.stream(constants).map(constant -> Ascii.toLowerCase(constant.name())).toList();
    return new ParameterType(
        ImmutableMap.of("type", "string", "enum", names),
        "one of " + String.join(", ", names),
        value ->
            Arrays.stream(constants)
                .filter(constant -> Ascii.equalsIgnoreCase(constant.name(), value.toString()))
                .findFirst()
                .orElse(null));
  }

  /** A single item is accepted as a list of one. */
  static ParameterType listOf(ParameterType item) {
    return new ParameterType(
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

  static ParameterType objectOf(Parameter... parameters) {
    List<Parameter> all = List.of(parameters);
    return new ParameterType(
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

  private static @Nullable Double signedNumber(Object value) {
    Double number = Doubles.tryParse(value.toString().strip());
    return number != null && Double.isFinite(number) ? number : null;
  }

  private static @Nullable Double number(Object value) {
    Double number = signedNumber(value);
    return number != null && number >= 0 ? number : null;
  }

  private static @Nullable Object integer(Object value) {
    Double number = number(value);
    return number != null && number == Math.rint(number) ? number : null;
  }
}
