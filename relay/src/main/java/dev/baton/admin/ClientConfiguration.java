package dev.baton.admin;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.io.File;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a person pastes into one MCP client to connect it as an agent.
 *
 * @param where says what to do with {@code text}, and ends in a colon
 */
public record ClientConfiguration(String client, String where, String text) {
  /** The configuration for each client that Baton knows. {@code relayUrl} is an origin. */
  public static List<ClientConfiguration> all(String relayUrl, String token) {
    return all(relayUrl, token, launchCommand());
  }

  static List<ClientConfiguration> all(String relayUrl, String token, List<String> command) {
    String url = quoted(relayUrl + "/mcp");
    String bearer = quoted("Bearer " + token);
    String arguments =
        Stream.concat(command.stream().skip(1), Stream.of("stdio", "--url", relayUrl))
            .map(ClientConfiguration::quoted)
            .collect(joining(", "));
    return List.of(
        new ClientConfiguration(
            "Claude Code",
            "Run:",
            "claude mcp add --scope user --transport http baton %s --header %s"
                .formatted(url, quoted("Authorization: Bearer " + token))),
        new ClientConfiguration(
            "Claude Desktop",
            "Add to claude_desktop_config.json (Settings > Developer > Edit Config), and restart it:",
            """
            {
              "mcpServers": {
                "baton": {
                  "command": %s,
                  "args": [%s],
                  "env": { "BATON_TOKEN": %s }
                }
              }
            }"""
                .formatted(quoted(command.get(0)), arguments, quoted(token))),
        new ClientConfiguration(
            "Codex",
            "Add to ~/.codex/config.toml:",
            """
            [mcp_servers.baton]
            url = %s
            http_headers = { Authorization = %s }"""
                .formatted(url, bearer)),
        new ClientConfiguration(
            "Cursor",
            "Add to ~/.cursor/mcp.json:",
            """
            {
              "mcpServers": {
                "baton": {
                  "url": %s,
                  "headers": { "Authorization": %s }
                }
              }
            }"""
                .formatted(url, bearer)),
        new ClientConfiguration(
            "Gemini CLI",
            "Add to ~/.gemini/settings.json:",
            """
            {
              "mcpServers": {
                "baton": {
                  "httpUrl": %s,
                  "headers": { "Authorization": %s }
                }
              }
            }"""
                .formatted(url, bearer)),
        new ClientConfiguration(
            "VS Code",
            "Add to mcp.json (the command MCP: Open User Configuration):",
            """
            {
              "servers": {
                "baton": {
                  "type": "http",
                  "url": %s,
                  "headers": { "Authorization": %s }
                }
              }
            }"""
                .formatted(url, bearer)));
  }

  /**
   * The command that starts this jar. Paths are absolute, since a desktop client has neither the
   * shell's PATH nor its working folder.
   */
  private static List<String> launchCommand() {
    String java = File.separatorChar == '\\' ? "java.exe" : "java";
    return List.of(
        Path.of(System.getProperty("java.home"), "bin", java).toString(),
        // The stdio bridge does too little work to gain from the default compiler and collector.
        "-XX:TieredStopAtLevel=1",
        "-XX:+UseSerialGC",
        "-jar",
        thisJar().toString());
  }

  /** The jar that is running. */
  public static Path thisJar() {
    try {
      return Path.of(
          ClientConfiguration.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Quotes a string for both JSON and TOML. */
  private static String quoted(String text) {
    return '"' + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + '"';
  }
}
