package dev.baton.compatibility;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.cli.RunningRelay;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each released tool is listed, and its schema accepts every call that the release accepted. */
class ToolSchemaCompatibilityTest {
  /** The schema of 0.1.0 gives these a minimum of 0, but that release refuses a call with 0. */
  private static final Set<String> NEVER_ZERO = Set.of("in_workspace", "count", "ttl_s");

  /** The schema of 0.1.0 gives their values no type, but that release reads each as a string. */
  private static final Set<String> STRING_VALUES =
      Set.of(
          "run_recipe.inputs.additionalProperties", "save_recipe.parameters.additionalProperties");

  @ParameterizedTest
  @MethodSource(Release.ALL)
  void noSchemaIsNarrower(Release release, @TempDir Path data) throws IOException {
    var schemas = new HashMap<String, JsonNode>();
    try (var relay = new RunningRelay(data)) {
      for (JsonNode tool : relay.agent("claude").rpc("tools/list", Map.of()).at("/result/tools")) {
        schemas.put(tool.required("name").asText(), tool.required("inputSchema"));
      }
    }

    for (JsonNode tool : release.json("tools.json").required("tools")) {
      String name = tool.required("name").asText();
      assertThat(schemas.keySet()).contains(name);
      assertNoNarrower(name, tool.required("inputSchema"), requireNonNull(schemas.get(name)));
    }
  }

  private static void assertNoNarrower(String path, JsonNode released, JsonNode current) {
    for (var argument : released.path("properties").properties()) {
      String argumentPath = path + "." + argument.getKey();
      JsonNode schema = current.path("properties").path(argument.getKey());
      assertThat(schema.isObject()).as("%s exists", argumentPath).isTrue();
      assertNoNarrower(argumentPath, argument.getValue(), schema);
    }
    for (var rule : current.properties()) {
      String keyword = rule.getKey();
      JsonNode before = released.path(keyword);
      JsonNode after = rule.getValue();
      if (Set.of("items", "additionalProperties").contains(keyword) && after.isObject()) {
        assertNoNarrower(path + "." + keyword, before, after);
      } else {
        assertThat(before.equals(after) || isNoNarrower(path, keyword, before, after))
            .as("%s accepts no less: its %s was %s and is %s", path, keyword, before, after)
            .isTrue();
      }
    }
  }

  /** A keyword that is not known here counts as narrower. */
  private static boolean isNoNarrower(
      String path, String keyword, JsonNode before, JsonNode after) {
    return switch (keyword) {
      case "description", "title", "properties" -> true;
      case "required" -> valuesOf(before).containsAll(valuesOf(after));
      case "type" ->
          valuesOf(after).containsAll(valuesOf(before))
              && (!before.isMissingNode()
                  || (STRING_VALUES.contains(path) && after.asText().equals("string")));
      case "enum" -> !before.isMissingNode() && valuesOf(after).containsAll(valuesOf(before));
      case "minimum", "minLength", "minItems" ->
          (before.isNumber() && after.asDouble() <= before.asDouble())
              || (NEVER_ZERO.contains(path.replaceAll(".*\\.", "")) && after.asDouble() == 1);
      case "maximum", "maxLength", "maxItems" ->
          before.isNumber() && after.asDouble() >= before.asDouble();
      default -> false;
    };
  }

  private static List<JsonNode> valuesOf(JsonNode node) {
    return node.isValueNode() ? List.of(node) : node.valueStream().toList();
  }
}
