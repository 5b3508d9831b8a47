package dev.baton.tools;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.fixture.Json;
import dev.baton.fixture.TestRelay;
import dev.baton.fixture.ToolResult;
import dev.baton.protocol.PageCommand;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class PlaceholderArgumentsTest extends TestRelay {
  /** What a tool needs beyond the arguments that its schema requires. */
  private static final Map<String, List<String>> ALSO_NEEDED =
      Map.of(
          "browser_click",
          List.of("ref"),
          "browser_drag",
          List.of("ref", "to"),
          "browser_fill",
          List.of("value"),
          "browser_navigate",
          List.of("url"),
          "browser_wait_for",
          List.of("text"),
          "browser_upload",
          List.of("name", "content_base64"),
          "browser_download",
          List.of("download_id"),
          "run_recipe",
          List.of("envelope_id"));

  private static final Map<String, Object> SAMPLES =
      Map.of(
          "url",
          SITE,
          "site",
          "localhost",
          "identity",
          "mail",
          "success",
          true,
          "accept",
          true,
          "content_base64",
          "AAAA",
          "format",
          "pdf",
          "steps",
          List.of(Map.of("action", "read")),
          "fields",
          List.of(Map.of("ref", "e1", "value", "a")));

  private static Object empty(JsonNode schema) {
    return switch (schema.get("type").asText()) {
      case "string" -> "";
      case "boolean" -> false;
      case "array" -> List.of();
      case "object" -> Map.of();
      default -> 0;
    };
  }

  /** A list with one placeholder item, or an object with a placeholder for each property. */
  private static Object padded(JsonNode schema) {
    if (schema.has("items")) {
      return List.of(padded(schema.get("items")));
    }
    var object = new HashMap<String, Object>();
    schema.path("properties").forEachEntry((name, property) -> object.put(name, padded(property)));
    return object.isEmpty() ? empty(schema) : object;
  }

  @Test
  void everyToolIgnoresPlaceholdersInOptionalProperties() {
    List<Function<JsonNode, Object>> styles =
        List.of(
            PlaceholderArgumentsTest::empty,
            PlaceholderArgumentsTest::padded,
            schema -> null,
            schema -> "");
    for (JsonNode tool : agent.rpc("tools/list", Map.of()).at("/result/tools")) {
      String name = tool.get("name").asText();
      JsonNode schema = tool.get("inputSchema");
      var needed = new HashMap<String, Object>();
      schema.path("required").forEach(each -> needed.put(each.asText(), "e1"));
      ALSO_NEEDED.getOrDefault(name, List.of()).forEach(each -> needed.put(each, "e1"));
      needed.replaceAll(SAMPLES::getOrDefault);
      String plain = errorOf(name, needed);
      assertThat(plain).as(name).isNotEqualTo("invalid_argument");

      for (Function<JsonNode, Object> style : styles) {
        var filled = new HashMap<String, Object>();
        schema.get("properties").forEachEntry((key, type) -> filled.put(key, style.apply(type)));
        filled.putAll(needed);
        assertThat(errorOf(name, filled)).as("%s %s", name, filled).isEqualTo(plain);
      }
    }
  }

  /** Calls the tool, on a page of its own if it needs one. */
  private String errorOf(String tool, Map<String, Object> arguments) {
    var given = new HashMap<>(arguments);
    String page = agent.open(SITE);
    given.replace("page_id", "e1", page);
    JsonNode result =
        agent.rpc("tools/call", Map.of("name", tool, "arguments", given)).get("result");
    agent.tryCall("browser_close", "page_id", page);
    return new ToolResult(result).error();
  }

  @Test
  void refAndUrlOverrideTheirAlternativesAndTheReplySaysSo() {
    String page = agent.open(SITE);

    ToolResult byRef =
        agent.call("browser_click", "page_id", page, "ref", "e1", "x", 0, "y", 0, "count", 0);
    ToolResult byPoint = agent.call("browser_click", "page_id", page, "ref", "", "x", 0, "y", 0);
    ToolResult byUrl =
        agent.call("browser_navigate", "page_id", page, "url", SITE, "action", "back");

    assertThat(byRef.text()).startsWith("used: ref (ignored: x, y)\n");
    assertThat(byPoint.fields().has("used")).isFalse();
    assertThat(byUrl.get("used")).isEqualTo("url (ignored: action)");
    List<PageCommand.Click> clicks = browser.commands(PageCommand.Click.class);
    assertThat(clicks)
        .map(PageCommand.Click::point)
        .containsExactly(null, new PageCommand.Point(0, 0));
    assertThat(clicks).map(PageCommand.Click::count).containsOnly(1);
    assertThat(browser.commands(PageCommand.Navigate.class).get(0).action()).isNull();
  }

  @Test
  void anEmptyValueClearsAFieldAndOnlyBlankEntriesAreDropped() {
    String page = agent.open(SITE);
    List<Object> fields =
        Arrays.asList(
            Map.of("ref", "e1", "value", "", "values", List.of()),
            Map.of("ref", "", "value", "", "values", List.of("")),
            null,
            Map.of("ref", "e2", "values", List.of()),
            Map.of("ref", "e3", "value", "a", "values", List.of("")),
            Map.of("ref", "e4", "value", "", "values", List.of("b")));

    agent.call("browser_fill_form", "page_id", page, "fields", fields, "ref", "", "value", "");

    assertThat(browser.commands(PageCommand.Fill.class).get(0).fields())
        .map(PageCommand.Field::values)
        .containsExactly(List.of(""), List.of(), List.of("a"), List.of("b"));
    assertThat(
            agent
                .tryCall(
                    "browser_fill_form",
                    "page_id",
                    page,
                    "fields",
                    List.of(Map.of("ref", "", "value", "a")))
                .text())
        .contains("ref is required");
  }

  @Test
  void aPageSuppliesTheIdentityOfItsHandoff() {
    String page = agent.open(SITE);

    ToolResult without = agent.call("browser_handoff", "page_id", page);
    ToolResult empty = agent.call("browser_handoff", "page_id", page, "identity", "");

    assertThat(empty.get("link")).isNotEmpty().isEqualTo(without.get("link"));
    assertThat(agent.tryCall("browser_handoff", "page_id", "").text())
        .contains("identity is required");
  }

  @Test
  void anObjectSchemaWithoutPropertiesDeclaresStringValues() {
    assertThat(agent.rpc("tools/list", Map.of()).findParents("type"))
        .flatMap(schema -> schema.path("properties").valueStream().toList())
        .filteredOn(
            property ->
                property.get("type").asText().equals("object") && !property.has("properties"))
        .isNotEmpty()
        .allMatch(map -> Json.object("type", "string").equals(map.get("additionalProperties")));
  }
}
