package dev.baton.tools;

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
 * @param description empty where the name says enough, to keep the tool list's token count low
 * @param limit the maximum length of a string or size of a list
 * @param replacedBy the argument that is used if both are given; empty if there is none
 */
record Parameter(
    String name,
    ParameterType type,
    String description,
    int limit,
    Set<Trait> traits,
    String replacedBy) {
  private static final int DEFAULT_LIMIT = 10_000;

  /** Extra validation rules for a parameter. */
  enum Trait {
    REQUIRED,
    /** An empty string or list is a real value. Without this trait it counts as omitted. */
    MAY_BE_EMPTY,
    /** Required, unless the call names a page, which then supplies it. */
    IMPLIED_BY_PAGE,
    /** Setting this flag needs the role edit. */
    NEEDS_EDIT
  }

  static final Parameter PAGE_ID = string("page_id").required();
  static final Parameter HANDOFF_ID = string("handoff_id").required();
  static final Parameter ENVELOPE_ID = string("envelope_id");
  static final Parameter IN_WORKSPACE =
      of("in_workspace", ParameterType.INTEGER).describedAs("Workspace id, if not your first");
  static final Parameter REF = string("ref");

  static Parameter of(String name, ParameterType type) {
    return new Parameter(name, type, "", DEFAULT_LIMIT, Set.of(), "");
  }

  static Parameter string(String name) {
    return of(name, ParameterType.STRING);
  }

  static Parameter flag(String name) {
    return of(name, ParameterType.BOOLEAN);
  }

  Parameter describedAs(String text) {
    return new Parameter(name, type, text, limit, traits, replacedBy);
  }

  Parameter atMost(int max) {
    return new Parameter(name, type, description, max, traits, replacedBy);
  }

  Parameter replacedBy(String other) {
    return new Parameter(name, type, description, limit, traits, other);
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
        ImmutableSet.<Trait>builder().addAll(traits).add(trait).build(),
        replacedBy);
  }

  boolean hasTrait(Trait trait) {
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
            .filter(parameter -> parameter.hasTrait(Trait.REQUIRED))
            .map(Parameter::name)
            .toList();
    return required.isEmpty()
        ? ImmutableMap.of("type", "object", "properties", properties)
        : ImmutableMap.of("type", "object", "properties", properties, "required", required);
  }
}
