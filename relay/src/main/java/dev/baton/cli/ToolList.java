package dev.baton.cli;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Collection;
import java.util.stream.Stream;

/** Formats the tools and their input schemas as text, for {@code baton call}. */
final class ToolList {
  private ToolList() {}

  static String of(Collection<JsonNode> tools) {
    return tools.stream().map(ToolList::describe).collect(joining("\n\n"));
  }

  private static String describe(JsonNode tool) {
    return Stream.concat(
            Stream.of(tool.path("name").asText(), "  " + tool.path("description").asText()),
            arguments(tool.path("inputSchema"), "    "))
        .collect(joining("\n"));
  }

  private static Stream<String> arguments(JsonNode schema, String indent) {
    return schema
        .path("properties")
        .propertyStream()
        .flatMap(
            argument -> {
              String name = argument.getKey();
              JsonNode property = argument.getValue();
              boolean required =
                  schema
                      .path("required")
                      .valueStream()
                      .anyMatch(each -> each.asText().equals(name));
              String about = property.path("description").asText();
              String line =
                  "%s%s (%s%s)%s"
                      .formatted(
                          indent,
                          name,
                          typeOf(property),
                          required ? ", required" : "",
                          about.isEmpty() ? "" : ": " + about);
              JsonNode inner = property.has("items") ? property.get("items") : property;
              return Stream.concat(Stream.of(line), arguments(inner, indent + "  "));
            });
  }

  private static String typeOf(JsonNode schema) {
    if (schema.has("enum")) {
      return schema.get("enum").valueStream().map(JsonNode::asText).collect(joining("|"));
    }
    return schema.has("items")
        ? "list of " + typeOf(schema.get("items"))
        : schema.path("type").asText();
  }
}
