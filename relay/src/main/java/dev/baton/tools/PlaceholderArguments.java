package dev.baton.tools;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Some clients make a model fill in every property, so it sends an empty value for what it means to
 * leave out. Such a filler counts as absent wherever it is no valid value.
 */
final class PlaceholderArguments {
  private PlaceholderArguments() {}

  /** {@code given} without its filler items or entries; null if it is a filler itself. */
  static @Nullable Object strip(Parameter parameter, Object given) {
    ParameterType type = parameter.type();
    if (parameter.hasTrait(Parameter.Trait.MAY_BE_EMPTY)) {
      boolean fits = type.isList() ? given instanceof List : given instanceof String;
      return fits || !isBlank(given) ? given : null;
    }
    if (type.equals(ParameterType.STRINGS_BY_NAME) && given instanceof Map<?, ?> entries) {
      // An empty text is a value here: it can be what a recipe is to type.
      var kept = new LinkedHashMap<Object, Object>(entries);
      kept.values().removeIf(Objects::isNull);
      kept.remove("", "");
      return kept;
    }
    if (type.isList() && given instanceof List<?> items) {
      List<?> kept = items.stream().filter(item -> !isBlank(item)).toList();
      return kept.isEmpty() && !parameter.hasTrait(Parameter.Trait.REQUIRED) ? null : kept;
    }
    boolean isZero =
        type.equals(ParameterType.INTEGER) && Objects.equals(type.reader().apply(given), 0.0);
    return isZero || isBlank(given) ? null : given;
  }

  /** Null, an empty string, or a list or object that holds nothing else. */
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
