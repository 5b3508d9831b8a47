package dev.baton.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.common.base.Splitter;
import dev.baton.failure.FailureException;
import dev.baton.stdio.JsonText;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Parses the arguments of {@code baton call}. Errors never quote a value, which may be a secret.
 */
final class CallArguments {
  private final ObjectNode jsonArguments;
  private final Map<String, List<String>> namedValues = new LinkedHashMap<>();

  /** A {@code name=value} word replaces what {@code json} has under that name. */
  CallArguments(String json, List<String> words) {
    if (!(parse(json) instanceof ObjectNode object)) {
      throw FailureException.invalid("--args takes one JSON object, such as '{\"ref\": \"e3\"}'.");
    }
    jsonArguments = object;
    for (int i = 0; i < words.size(); i++) {
      List<String> parts = Splitter.on('=').limit(2).splitToList(words.get(i));
      if (parts.size() < 2 || parts.get(0).isEmpty()) {
        throw FailureException.invalid(
            "Word %d after the tool's name is not name=value. Quote a value that has spaces."
                .formatted(i + 1));
      }
      namedValues.computeIfAbsent(parts.get(0), name -> new ArrayList<>()).add(parts.get(1));
    }
  }

  /** Gives each value the type that the tool's input schema names. */
  ObjectNode convertToSchema(JsonNode schema) {
    ObjectNode arguments = jsonArguments.deepCopy();
    for (var named : namedValues.entrySet()) {
      String name = named.getKey();
      JsonNode property = schema.path("properties").path(name);
      List<String> given = named.getValue();
      if (property.path("type").asText().equals("array")) {
        given.stream()
            .flatMap(text -> items(name, text, property.path("items")))
            .forEach(arguments.putArray(name)::add);
      } else if (given.size() > 1) {
        throw FailureException.invalid("Give " + name + " once.");
      } else {
        arguments.set(name, value(name, given.get(0), property));
      }
    }
    return arguments;
  }

  private static Stream<JsonNode> items(String name, String text, JsonNode item) {
    JsonNode json = parse(text);
    if (json.isArray()) {
      return json.valueStream();
    }
    return item.has("enum")
        ? Splitter.on(',').trimResults().splitToStream(text).map(TextNode::valueOf)
        : Stream.of(value(name, text, item));
  }

  /**
   * A value that does not match its type is sent as a string, so that the relay reports the error.
   */
  private static JsonNode value(String name, String text, JsonNode schema) {
    JsonNode json = parse(text);
    String type = schema.path("type").asText();
    if (type.equals("object") && !json.isObject() && !text.isEmpty()) {
      throw FailureException.invalid(name + " takes JSON, and its value is not valid JSON.");
    }
    boolean fits =
        switch (type) {
          case "boolean" -> json.isBoolean();
          case "integer", "number" -> json.isNumber();
          case "object" -> json.isObject();
          default -> false;
        };
    return fits ? json : TextNode.valueOf(text);
  }

  private static JsonNode parse(String text) {
    return JsonText.parse(text).orElse(MissingNode.getInstance());
  }
}
