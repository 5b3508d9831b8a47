package dev.baton.cli;

import com.google.common.base.Strings;
import dev.baton.access.FailureException;
import dev.baton.access.WebUrl;
import dev.baton.stdio.Bridge;
import dev.baton.stdio.Upstream;
import dev.baton.store.Database;
import java.io.IOException;
import java.io.PrintStream;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** {@code baton stdio}. */
@CommandLine.Command(
    name = "stdio",
    description = "Bridge an MCP client that only speaks stdio to a running relay.",
    footer = "%nThe agent's token comes from BATON_TOKEN.")
final class StdioCommand implements Callable<Integer> {
  @Option(
      names = "--url",
      paramLabel = "URL",
      description = "The relay. Default: BATON_URL, or the address that it last served on.")
  private @Nullable WebUrl url;

  private final Shell shell;

  StdioCommand(Shell shell) {
    this.shell = shell;
  }

  @Override
  public Integer call() throws IOException {
    WebUrl relay = url == null ? defaultUrl() : url;
    var upstream = new Upstream(relay, Strings.nullToEmpty(shell.variable("--token")));
    if (relay.scheme().equals("http") && !relay.isLoopback()) {
      shell.warn("The token travels to " + relay + " unencrypted. Prefer an https URL.");
    }
    PrintStream protocol = System.out;
    // Whatever a library prints must not reach the client.
    System.setOut(System.err);
    return new Bridge(upstream, protocol, shell::warn).run(System.in) ? 0 : 1;
  }

  private WebUrl defaultUrl() {
    String text = shell.variable("--url");
    if (text == null && shell.hasNoData()) {
      text = Settings.DEFAULT_URL;
    } else if (text == null) {
      try (var database = new Database(shell.folder().database())) {
        text = LastAddress.in(database);
      }
    }
    return WebUrl.tryParse(text)
        .orElseThrow(() -> FailureException.invalid("BATON_URL is not a whole http or https URL."));
  }
}
