package dev.baton.tools;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Removes placeholder arguments. Some clients make the model fill in every property, so it sends
 * empty values for those that it means to omit. An empty value counts as omitted unless it is valid
 * for its parameter.
 */
final class PlaceholderArguments {
  private PlaceholderArguments() {}

  /**
   * Returns {@code given} without placeholder items or entries; null if it is itself a placeholder.
   */
  static @Nullable Object strip(Parameter parameter, Object given) {
    ParameterType type = parameter.type();
    if (parameter.hasTrait(Parameter.Trait.MAY_BE_EMPTY)) {
      boolean fits = type.isList() ? given instanceof List : given instanceof String;
      return fits || !isBlank(given) ? given : null;
    }
    if (type.equals(ParameterType.STRINGS_BY_NAME) && given instanceof Map<?, ?> entries) {
      // An empty string is a real value here: a recipe may have to type it.
      var kept = new LinkedHashMap<Object, Object>(entries);
      kept.values().removeIf(Objects::isNull);
      kept.remove("", "");
      return kept;
    }
    if (type.isList() && given instanceof List<?> items) {
      // The rows of a list are numbered, so a blank one among others stays, and is checked.
      boolean keepsBlanks = parameter.name().equals("inputs_list") && !isBlank(items);
      List<?> kept = items.stream().filter(item -> keepsBlanks || !isBlank(item)).toList();
      return kept.isEmpty() && !parameter.hasTrait(Parameter.Trait.REQUIRED) ? null : kept;
    }
    boolean isZero =
        type.equals(ParameterType.INTEGER) && Objects.equals(type.reader().apply(given), 0.0);
    return isZero || isBlank(given) ? null : given;
  }

  /** True for null, an empty string, and a list or object that holds only blank values. */
  static boolean isBlank(@Nullable Object value) {
    if (value instanceof List<?> items) {
      return items.stream().allMatch(PlaceholderArguments::isBlank);
    }
    if (value instanceof Map<?, ?> entries) {
      return entries.values().stream().allMatch(PlaceholderArguments::isBlank);
    }
    return value == null || value.equals("");
  }
}
