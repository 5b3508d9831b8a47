package dev.baton.mcp;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * One argument of a tool.
 *
 * @param description empty where the name says enough, since the tool list is paid for in tokens
 * @param limit the most characters of a string, or items of a list
 */
record Parameter(String name, Type type, String description, int limit, Set<Trait> traits) {
  private static final int DEFAULT_LIMIT = 10_000;

  /** What sets a parameter apart. */
  enum Trait {
    REQUIRED,
    /**
     * An empty string is a value. Elsewhere it counts as left out, which is what models mean by it.
     */
    MAY_BE_EMPTY,
    /** Setting this flag needs the role edit. */
    NEEDS_EDIT
  }

  static final Parameter PAGE_ID = string("page_id").required();
  static final Parameter HANDOFF_ID = string("handoff_id").required();
  static final Parameter ENVELOPE_ID = string("envelope_id").required();
  static final Parameter IN_WORKSPACE =
      of("in_workspace", Type.INTEGER).about("Workspace id, if not your first");
  static final Parameter REF = string("ref");

  static Parameter of(String name, Type type) {
    return new Parameter(name, type, "", DEFAULT_LIMIT, Set.of());
  }

  static Parameter string(String name) {
    return of(name, Type.STRING);
  }

  static Parameter flag(String name) {
    return of(name, Type.BOOLEAN);
  }

  Parameter about(String text) {
    return new Parameter(name, type, text, limit, traits);
  }

  Parameter atMost(int most) {
    return new Parameter(name, type, description, most, traits);
  }

  Parameter required() {
    return with(Trait.REQUIRED);
  }

  Parameter with(Trait trait) {
    return new Parameter(
        name,
        type,
        description,
        limit,
        ImmutableSet.<Trait>builder().addAll(traits).add(trait).build());
  }

  boolean is(Trait trait) {
    return traits.contains(trait);
  }

  static String namesOf(List<Parameter> parameters) {
    return parameters.stream().map(Parameter::name).collect(joining(", "));
  }

  static Map<String, Object> schemaOf(List<Parameter> parameters) {
    var properties = new LinkedHashMap<String, Object>();
    for (Parameter parameter : parameters) {
      var property = new LinkedHashMap<>(parameter.type.schema());
      if (!parameter.description.isEmpty()) {
        property.put("description", parameter.description);
      }
      properties.put(parameter.name, property);
    }
    List<String> required =
        parameters.stream()
            .filter(parameter -> parameter.is(Trait.REQUIRED))
            .map(Parameter::name)
            .toList();
    return required.isEmpty()
        ? ImmutableMap.of("type", "object", "properties", properties)
        : ImmutableMap.of("type", "object", "properties", properties, "required", required);
  }
}
