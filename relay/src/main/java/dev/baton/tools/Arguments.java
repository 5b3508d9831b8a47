package dev.baton.tools;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import dev.baton.failure.FailureException;
import dev.baton.protocol.ErrorCode;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A call's arguments, validated against its tool's parameters. Errors never quote a value. */
final class Arguments {
  private static final Map<String, String> ALIASES =
      Map.of("target", "ref", "scope_hint", "scopeHint", "id", "envelope_id");

  private final Map<String, Object> values;

  private final List<Parameter> ignored;

  private Arguments(Map<String, Object> values, List<Parameter> ignored) {
    this.values = values;
    this.ignored = ignored;
  }

  static Arguments read(List<Parameter> parameters, Map<?, ?> given) {
    var values = new TreeMap<String, Object>();
    given.forEach(
        (key, value) -> {
          String name = ALIASES.getOrDefault(key.toString(), key.toString());
          Optional<Parameter> parameter =
              parameters.stream().filter(known -> known.name().equals(name)).findFirst();
          // A page or handoff implies its workspace, so a redundant in_workspace is ignored.
          if (value == null
              || (parameter.isEmpty()
                  && (name.equals(Parameter.IN_WORKSPACE.name())
                      || PlaceholderArguments.isBlank(value)))) {
            return;
          }
          Parameter known =
              parameter.orElseThrow(
                  () ->
                      FailureException.invalid(
                          "There is no argument %s here. Use: %s."
                              .formatted(
                                  Ascii.truncate(key.toString(), 40, "…"),
                                  Parameter.namesOf(parameters))));
          Object stripped = PlaceholderArguments.strip(known, value);
          if (stripped != null) {
            Object read = read(known, stripped);
            if (!values.computeIfAbsent(name, first -> read).equals(read)) {
              throw FailureException.invalid(
                  "Give " + name + " once; " + key + " is another name for it.");
            }
          }
        });
    for (Parameter parameter : parameters) {
      boolean implied =
          parameter.hasTrait(Parameter.Trait.IMPLIED_BY_PAGE) && values.containsKey("page_id");
      if (parameter.hasTrait(Parameter.Trait.REQUIRED)
          && !implied
          && !values.containsKey(parameter.name())) {
        throw FailureException.invalid(parameter.name() + " is required.");
      }
    }
    List<Parameter> ignored =
        parameters.stream()
            .filter(
                each -> values.containsKey(each.name()) && values.containsKey(each.replacedBy()))
            .toList();
    ignored.forEach(parameter -> values.remove(parameter.name()));
    return new Arguments(values, ignored);
  }

  /** If the call gave alternative arguments, says which was used and which were ignored. */
  Optional<String> describeIgnored() {
    return ignored.stream()
        .findFirst()
        .map(first -> first.replacedBy() + " (ignored: " + Parameter.namesOf(ignored) + ")");
  }

  private static Object read(Parameter parameter, Object given) {
    if (given instanceof List<?> list && list.size() > parameter.limit()) {
      throw tooLarge(parameter, "items");
    }
    if (given instanceof String text && text.codePointCount(0, text.length()) > parameter.limit()) {
      throw tooLarge(parameter, "characters");
    }
    Object value = parameter.type().reader().apply(given);
    if (value == null) {
      throw FailureException.invalid(
          parameter.name() + " must be " + parameter.type().expected() + ".");
    }
    return value;
  }

  private static FailureException tooLarge(Parameter parameter, String unit) {
    return new FailureException(
        ErrorCode.TOO_LARGE,
        parameter.name() + " has at most " + parameter.limit() + " " + unit + ".");
  }

  boolean has(String name) {
    return values.containsKey(name);
  }

  /** Fails unless exactly one of the two was given. */
  void requireEither(String one, String other) {
    if (has(one) == has(other)) {
      throw FailureException.invalid(
          "Give either " + one + " or " + other + (has(one) ? ", not both." : "."));
    }
  }

  <T> Optional<T> get(String name, Class<T> type) {
    return Optional.ofNullable(values.get(name)).map(type::cast);
  }

  String string(String name) {
    return get(name, String.class).orElseThrow();
  }

  @Nullable String stringOrNull(String name) {
    return get(name, String.class).orElse(null);
  }

  boolean flag(String name) {
    return get(name, Boolean.class).orElse(false);
  }

  Optional<Double> number(String name) {
    return get(name, Double.class);
  }

  Optional<Duration> seconds(String name) {
    return number(name).map(seconds -> Duration.ofMillis(Math.round(seconds * 1000)));
  }

  <T> List<T> list(String name, Class<T> type) {
    return values.get(name) instanceof List<?> list
        ? list.stream().map(type::cast).toList()
        : List.of();
  }

  Map<String, String> strings(String name) {
    return stringsOf(values.get(name));
  }

  List<Map<String, String>> listOfStrings(String name) {
    return list(name, Object.class).stream().map(Arguments::stringsOf).toList();
  }

  private static Map<String, String> stringsOf(@Nullable Object object) {
    var strings = new LinkedHashMap<String, String>();
    if (object instanceof Map<?, ?> given) {
      given.forEach((key, value) -> strings.put((String) key, (String) value));
    }
    return strings;
  }

  /**
   * A string that is equal for equivalent calls. It holds typed values: hash it, never store it.
   */
  String canonical() {
    return canonical(this);
  }

  private static String canonical(Object value) {
    if (value instanceof Arguments nested) {
      return nested.values.entrySet().stream()
          .map(entry -> entry.getKey() + canonical(entry.getValue()))
          .collect(joining("", "{", "}"));
    }
    if (value instanceof List<?> list) {
      return list.stream().map(Arguments::canonical).collect(joining("", "[", "]"));
    }
    return value.toString().length() + ":" + value;
  }
}
