package dev.baton.e2e.specs.access;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.Agent;
import dev.baton.e2e.harness.Json;
import dev.baton.e2e.harness.Reply;
import dev.baton.e2e.harness.Site;
import io.modelcontextprotocol.spec.McpSchema.Tool;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A valid call of each tool that works on a page, for {@link #PAGE}. */
final class PageTools {
  static final String PRIVATE_TEXT = "Confidential";

  static final String PAGE =
      """
      <title>Confidential</title><h1>Confidential</h1>
      <input id="text"><input id="file" type="file"><button id="go">Go</button>
      <table><tr><th>Name<th>Grade<tr><td>Confidential<td>1</table>
      <script>
        for (const type of ['pointerdown', 'keydown', 'input', 'wheel', 'drop']) {
          addEventListener(type, () => record('touched', type), true);
        }
      </script>
      """;

  private PageTools() {}

  /** Calls every tool that requires a {@code page_id}. A tool with no call here fails the spec. */
  static Map<String, Reply> callEach(Agent agent, String pageId, Site site, String... leftOut) {
    var calls = calls(site);
    var pageTools =
        agent.tools().stream()
            .filter(
                tool ->
                    Json.of(tool.inputSchema()).path("required").toString().contains("\"page_id\""))
            .map(Tool::name)
            .toList();
    assertThat(calls.keySet()).containsExactlyInAnyOrderElementsOf(pageTools);
    return pageTools.stream()
        .filter(tool -> !List.of(leftOut).contains(tool))
        .collect(
            Collectors.toMap(
                tool -> tool, tool -> agent.page(pageId).attempt(tool, calls.get(tool).toArray())));
  }

  private static Map<String, List<?>> calls(Site site) {
    return Map.ofEntries(
        entry("browser_navigate", List.of("action", "reload")),
        entry("browser_snapshot", List.of()),
        entry("browser_read", List.of()),
        entry("browser_click", List.of("ref", "#go")),
        entry("browser_fill", List.of("ref", "#text", "value", "x")),
        entry(
            "browser_fill_form", List.of("fields", List.of(Map.of("ref", "#text", "value", "y")))),
        entry("browser_press_key", List.of("key", "a")),
        entry("browser_type", List.of("ref", "#text", "text", "z")),
        entry("browser_act", List.of("steps", List.of(Map.of("action", "click", "ref", "#go")))),
        entry("browser_extract", List.of("ref", "table")),
        entry("browser_save", List.of("format", "pdf")),
        entry("browser_logs", List.of()),
        entry("browser_hover", List.of("ref", "#go")),
        entry("browser_scroll", List.of("direction", "down")),
        entry("browser_drag", List.of("ref", "#go", "to", "#text")),
        entry("browser_wait_for", List.of("text_gone", "Absent", "timeout_s", 5)),
        entry("browser_handle_dialog", List.of("accept", true)),
        entry("browser_take_screenshot", List.of()),
        entry("browser_upload", List.of("ref", "#file", "name", "a.txt", "content_base64", "YQ==")),
        entry("browser_download", List.of("url", site.url("/"))),
        entry("save_recipe", List.of("task", "Press the button")),
        entry("browser_close", List.of()));
  }
}
