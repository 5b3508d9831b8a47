package dev.baton.admin;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.fixture.Json;
import java.util.List;
import org.junit.jupiter.api.Test;

class ClientConfigurationTest {
  private static final String RELAY = "https://baton.example.com";
  private static final String JAVA = "C:\\Program Files\\Java\\bin\\java.exe";
  private static final String JAR = "C:\\Users\\Zoë\\new tools\\baton.jar";

  private static String textFor(String client) {
    return ClientConfiguration.all(RELAY, "bt_secret", List.of(JAVA, "-jar", JAR)).stream()
        .filter(each -> each.client().equals(client))
        .findFirst()
        .orElseThrow()
        .text();
  }

  @Test
  void windowsPathsSurviveInTheCommandForStdio() {
    JsonNode server = Json.parse(textFor("Claude Desktop")).at("/mcpServers/baton");

    assertThat(server.get("command").asText()).isEqualTo(JAVA);
    assertThat(server.get("args").valueStream().map(JsonNode::asText))
        .containsExactly("-jar", JAR, "stdio", "--url", RELAY);
    assertThat(server.at("/env/BATON_TOKEN").asText()).isEqualTo("bt_secret");
  }

  @Test
  void eachClientOverHttpGetsTheUrlAndTheTokenUnderItsOwnKeys() {
    for (JsonNode server :
        List.of(
            Json.parse(textFor("Cursor")).at("/mcpServers/baton"),
            Json.parse(textFor("VS Code")).at("/servers/baton"))) {
      assertThat(server.get("url").asText()).isEqualTo(RELAY + "/mcp");
      assertThat(server.at("/headers/Authorization").asText()).isEqualTo("Bearer bt_secret");
    }
    JsonNode gemini = Json.parse(textFor("Gemini CLI")).at("/mcpServers/baton");
    assertThat(gemini.get("httpUrl").asText()).isEqualTo(RELAY + "/mcp");
    assertThat(gemini.at("/headers/Authorization").asText()).isEqualTo("Bearer bt_secret");
    assertThat(textFor("Codex"))
        .contains("url = \"" + RELAY + "/mcp\"", "{ Authorization = \"Bearer bt_secret\" }");
    assertThat(textFor("Claude Code"))
        .endsWith("baton \"" + RELAY + "/mcp\" --header \"Authorization: Bearer bt_secret\"");
  }
}
