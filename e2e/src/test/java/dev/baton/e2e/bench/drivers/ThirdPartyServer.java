package dev.baton.e2e.bench.drivers;

import dev.baton.e2e.harness.Chromium;
import dev.baton.e2e.harness.Project;
import io.modelcontextprotocol.client.transport.ServerParameters;
import io.modelcontextprotocol.client.transport.StdioClientTransport;
import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.spec.McpClientTransport;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Another project's server, pinned in {@code e2e/bench}, with its own browser and folder. */
record ThirdPartyServer(Chromium chromium, Path folder) {
  /**
   * Turns off the servers' telemetry, update checks and downloads. Their browser resolves only
   * loopback.
   */
  static final Map<String, String> OFFLINE =
      Map.of(
          "AGENT_BROWSER_NO_VERSION_CHECK", "1",
          "CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS", "1",
          "CHROME_DEVTOOLS_MCP_NO_USAGE_STATISTICS", "1",
          "PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1");

  ThirdPartyServer() {
    this(Chromium.withoutExtensions().start(), Project.createTempFolder("peer"));
  }

  McpClientTransport serve(String program, String flags) {
    var path = Project.ROOT.resolve("e2e/bench/node_modules/.bin").resolve(program);
    // The transport cannot set the working directory, where the server writes its files.
    var arguments = new ArrayList<>(List.of("-c", "cd \"$HOME\" && exec \"$0\" \"$@\"", "" + path));
    arguments.addAll(List.of(flags.split(" ")));
    var server =
        ServerParameters.builder("sh").args(arguments).env(OFFLINE).addEnvVar("HOME", "" + folder);
    return new StdioClientTransport(server.build(), McpJsonDefaults.getMapper());
  }

  void close() {
    chromium.close();
    Project.delete(folder);
  }
}
