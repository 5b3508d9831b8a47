package dev.baton.protocol;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Generates the extension's {@code wire.ts}, whose Valibot schemas give it types and validation,
 * and its {@code rules.ts}, which has only plain constants.
 */
final class TypeScript {
  private final StringBuilder out = new StringBuilder();
  private final Set<Class<?>> declared = new HashSet<>();

  private TypeScript() {
    line(
        "// Generated from shared-protocol. To change it, edit the Java there and run scripts/generate.");
  }

  static String generateRules() throws IllegalAccessException {
    var script = new TypeScript();
    script.constants(SharedRules.class);
    script.line("\nexport const COMMAND_KINDS = {");
    for (Class<?> command : Shapes.members(Command.class)) {
      script.line("  " + Shapes.tag(command) + ": " + Wire.encode(CommandKind.of(command)) + ",");
    }
    script.line("} as const;");
    return script.out.toString();
  }

  static String generateWire() throws IllegalAccessException {
    var script = new TypeScript();
    script.line("import * as v from 'valibot';\n");
    script.constants(Protocol.class);
    List.of(PageCommand.class, RecipeCommand.class, FromRelay.class, FromExtension.class)
        .forEach(script::schema);
    script.results();
    script.transitions();
    return script.out.toString();
  }

  private void constants(Class<?> type) throws IllegalAccessException {
    for (var constant : type.getFields()) {
      line("export const " + constant.getName() + " = " + Wire.encode(constant.get(null)) + ";");
    }
  }

  private void results() {
    String members =
        Shapes.members(Command.class).stream()
            .map(
                command ->
                    "  " + Shapes.tag(command) + ": " + schema(Shapes.resultType(command)) + ";\n")
            .collect(joining());
    line("\nexport interface Results {\n" + members + "}");
  }

  private void transitions() {
    line(
        "\nexport const HANDOFF_TRANSITIONS: Record<HandoffState, Partial<Record<HandoffMove, HandoffState>>> = {");
    for (var state : HandoffState.values()) {
      String moves =
          Arrays.stream(HandoffMove.values())
              .flatMap(
                  move ->
                      state
                          .after(move)
                          .map(next -> Wire.encode(move) + ": " + Wire.encode(next))
                          .stream())
              .collect(joining(", "));
      line("  " + Wire.encode(state) + ": {" + moves + "},");
    }
    line("};");
  }

  /** The expression for a type. A named type is declared on first use, after its parts. */
  private String schema(Type type) {
    if (type instanceof ParameterizedType generic) {
      return generic.getRawType() == List.class
          ? "v.array(" + schema(generic.getActualTypeArguments()[0]) + ")"
          : schema(generic.getRawType());
    }
    var plain = (Class<?>) type;
    if (plain == String.class || Id.class.isAssignableFrom(plain)) {
      return "v.string()";
    }
    if (plain == boolean.class || plain == Boolean.class) {
      return "v.boolean()";
    }
    if (plain.isPrimitive() || Number.class.isAssignableFrom(plain)) {
      return "v.number()";
    }
    if (plain == JsonNode.class) {
      return "v.unknown()";
    }
    String name = name(plain);
    if (declared.add(plain)) {
      line("\nexport const " + name + " = " + definition(plain) + ";");
      line("export type " + name + " = v.InferOutput<typeof " + name + ">;");
    }
    return name;
  }

  /** Results get a suffix, so that none hides a global such as {@code File} or {@code Image}. */
  private static String name(Class<?> type) {
    return type.getSimpleName() + (type.getEnclosingClass() == Result.class ? "Result" : "");
  }

  private String definition(Class<?> type) {
    if (type.isEnum()) {
      return "v.picklist(" + Wire.encode(type.getEnumConstants()) + ")";
    }
    if (type.isSealed()) {
      return Shapes.members(type).stream()
          .map(this::schema)
          .collect(joining(", ", "v.variant('type', [", "])"));
    }
    var fields = new ArrayList<String>();
    if (Shapes.isTagged(type)) {
      fields.add("type: v.literal('" + Shapes.tag(type) + "')");
    }
    Arrays.stream(type.getRecordComponents()).map(this::field).forEach(fields::add);
    return fields.stream()
        .map(field -> "  " + field + ",\n")
        .collect(joining("", "v.object({\n", "})"));
  }

  private String field(RecordComponent component) {
    String schema = schema(component.getGenericType());
    var released = component.getAccessor().getAnnotation(JsonProperty.class);
    String name =
        released == null
            ? component.getName()
            : "/** The relay's Java code calls this field `"
                + component.getName()
                + "`. */\n  "
                + released.value();
    return name + ": " + (Shapes.isOptional(component) ? "v.optional(" + schema + ")" : schema);
  }

  private void line(String text) {
    out.append(text).append('\n');
  }
}
