package dev.baton.e2e.specs.clients;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.e2e.apps.Application;
import dev.baton.e2e.harness.ChildProcess;
import dev.baton.e2e.harness.Project;
import dev.baton.e2e.harness.Relay;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Third-party MCP clients, driven by the scripts in {@code e2e/clients}. */
class OtherClientsSpec {
  @AutoClose private static final Relay RELAY = new Relay();

  @TempDir private Path folder;

  /**
   * Runs a script. It stops at its first failed assertion, so reaching {@code lastLine} means that
   * all passed.
   */
  private void run(String lastLine, String... command) {
    var script =
        new ProcessBuilder(command).directory(Project.ROOT.resolve("e2e/clients").toFile());
    var program = new ChildProcess(script, folder.resolve("output"));
    try {
      assertThat(program.awaitOutput(lastLine + ": (\\w+)\n")).isEqualTo("ok");
    } finally {
      program.kill();
    }
  }

  @Test
  void theTypeScriptSdksWorkOverHttpAndWithThePrintedConfigurationOverStdio() {
    JsonNode added = RELAY.cli("agent", "add", "typescript");
    String desktop =
        added
            .required("clients")
            .valueStream()
            .filter(client -> client.get("client").asText().equals("Claude Desktop"))
            .findFirst()
            .orElseThrow()
            .get("text")
            .asText();

    run("SDK 2 over stdio", "node", "token.mjs", RELAY.url(), added.get("token").asText(), desktop);
  }

  @Test
  void theTypeScriptSdksRegisterAreApprovedRefreshAndAreRevoked() {
    String link = RELAY.cli("console").get("link").asText();

    run("SDK 2 with OAuth", "node", "oauth.mjs", RELAY.url(), link);
  }

  @Test
  @Tag(Application.TAG)
  void theConformanceScenariosPass() {
    String token = RELAY.cli("agent", "add", "conformance").get("token").asText();
    String node = Project.ROOT.resolve("scripts/apps/node").toString();

    run("dns-rebinding-protection", node, "conformance.mjs", RELAY.url(), token);
  }
}
