package dev.baton.tools;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.knuddels.jtokkit.Encodings;
import com.knuddels.jtokkit.api.EncodingType;
import dev.baton.fixture.Client;
import dev.baton.fixture.TestRelay;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Checks every tool in the list, so that new tools are covered automatically. */
class ToolRulesTest extends TestRelay {
  private static final int TOKEN_BUDGET = 4400;

  private static final List<String> FOR_VIEWERS =
      List.of(
          "browser_identities",
          "browser_pages",
          "browser_handoff",
          "browser_handoff_wait",
          "browser_handoff_cancel",
          "ask",
          "report_outcome");

  private JsonNode listTools() {
    return agent.rpc("tools/list", Map.of()).at("/result/tools");
  }

  private List<JsonNode> toolsWithParameter(String parameter) {
    List<JsonNode> tools =
        listTools()
            .valueStream()
            .filter(tool -> tool.at("/inputSchema/properties").has(parameter))
            .toList();
    assertThat(tools).isNotEmpty();
    return tools;
  }

  /** Calls the tool with {@code name} set, and whatever else it requires. */
  private static String errorOf(Client client, JsonNode tool, String name, Object value) {
    Map<String, Object> samples =
        Map.of(
            "url",
            SITE,
            "identity",
            "mail",
            "success",
            true,
            "accept",
            true,
            "fields",
            List.of(Map.of("ref", "e1", "value", "a")));
    var arguments = new ArrayList<Object>();
    tool.at("/inputSchema/required")
        .forEach(
            required ->
                arguments.addAll(
                    List.of(required.asText(), samples.getOrDefault(required.asText(), "e1"))));
    arguments.addAll(List.of(name, value));
    return client.tryCall(tool.get("name").asText(), arguments.toArray()).error();
  }

  @Test
  void schemasAreFlatAndEveryToolIsAnnotated() {
    assertThat(listTools())
        .hasSize(32)
        .allSatisfy(
            tool -> {
              assertThat(tool.fieldNames())
                  .toIterable()
                  .containsExactlyInAnyOrder("name", "description", "inputSchema", "annotations");
              assertThat(tool.get("name").asText()).matches("[a-z_]+");
              assertThat(tool.get("description").asText()).hasSizeBetween(20, 1999);
              assertThat(tool.get("inputSchema").fieldNames())
                  .toIterable()
                  .isSubsetOf("type", "properties", "required");
              assertThat(tool.get("annotations")).hasSize(4);
            });
    assertThat(
            listTools()
                .valueStream()
                .filter(tool -> tool.at("/annotations/readOnlyHint").asBoolean())
                .map(tool -> tool.get("name").asText().replace("browser_", "")))
        .containsExactlyInAnyOrder(
            "identities",
            "pages",
            "snapshot",
            "read",
            "take_screenshot",
            "wait_for",
            "handoff",
            "handoff_wait",
            "ask");
  }

  @Test
  void theListFitsItsTokenBudget() {
    assertThat(
            Encodings.newLazyEncodingRegistry()
                .getEncoding(EncodingType.O200K_BASE)
                .countTokens(listTools().toString()))
        .isLessThanOrEqualTo(TOKEN_BUDGET);
  }

  @Test
  void noToolReachesAnotherAgentsPageOrHandoff() {
    String page = agent.open(SITE);
    String handoff = agent.call("browser_handoff", "identity", "mail").get("handoff_id");
    Client bob = relay.agent("bob");
    browser.calls.clear();

    assertThat(toolsWithParameter("page_id"))
        .allSatisfy(
            tool -> assertThat(errorOf(bob, tool, "page_id", page)).isEqualTo("page_not_found"));
    assertThat(toolsWithParameter("handoff_id"))
        .allSatisfy(
            tool ->
                assertThat(errorOf(bob, tool, "handoff_id", handoff))
                    .isEqualTo("handoff_not_found"));
    assertThat(browser.calls).isEmpty();
  }

  @Test
  void noToolReachesAnotherWorkspaceOrADisabledIdentity() {
    String page = agent.open(SITE);
    relay.cli("workspace", "add", "other");
    relay.cli("identity", "disable", "mail");
    browser.calls.clear();

    assertThat(toolsWithParameter("in_workspace"))
        .allSatisfy(
            tool -> assertThat(errorOf(agent, tool, "in_workspace", 2)).isEqualTo("forbidden"));
    assertThat(toolsWithParameter("page_id"))
        .allSatisfy(
            tool ->
                assertThat(errorOf(agent, tool, "page_id", page)).isEqualTo("identity_inactive"));
    assertThat(browser.calls).isEmpty();
  }

  @Test
  void aViewerIsRefusedEverythingButListingAndAsking() {
    String page = agent.open(SITE);
    relay.cli("agent", "role", "ada", "view");
    browser.calls.clear();

    assertThat(listTools())
        .filteredOn(tool -> !FOR_VIEWERS.contains(tool.get("name").asText()))
        .allSatisfy(
            tool -> {
              boolean onPage = tool.at("/inputSchema/properties").has("page_id");
              assertThat(
                      onPage
                          ? errorOf(agent, tool, "page_id", page)
                          : errorOf(agent, tool, "in_workspace", 1))
                  .isEqualTo("forbidden");
            });
    assertThat(List.of("prepare", "close"))
        .allSatisfy(
            flag ->
                assertThat(agent.tryCall("browser_handoff", "identity", "mail", flag, true).error())
                    .isEqualTo("forbidden"));
    assertThat(browser.calls).isEmpty();
  }

  @Test
  void everyToolRefusesAnArgumentThatItDoesNotKnow() {
    assertThat(listTools())
        .allSatisfy(
            tool -> assertThat(errorOf(agent, tool, "script", "1")).isEqualTo("invalid_argument"));
  }
}
