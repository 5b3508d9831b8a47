package dev.baton.cli;

import dev.baton.server.Version;
import dev.baton.stdio.Bridge;
import dev.baton.stdio.RelayClient;
import java.io.IOException;
import java.io.PrintStream;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;

/** {@code baton stdio}. */
@CommandLine.Command(
    name = "stdio",
    description = "Bridge an MCP client that only speaks stdio to a running relay.",
    footer = "%nThe agent's token comes from BATON_TOKEN.")
final class StdioCommand implements Callable<Integer> {
  @Mixin private final RelayOption relay = new RelayOption();

  private final CommandContext context;

  StdioCommand(CommandContext context) {
    this.context = context;
  }

  @Override
  public Integer call() throws IOException {
    var relayClient = new RelayClient(relay.endpoint(context));
    PrintStream protocol = System.out;
    // Standard output carries the protocol, so anything else that is printed goes to stderr.
    System.setOut(System.err);
    return new Bridge(relayClient, Version.CURRENT, protocol, context::warn).run(System.in) ? 0 : 1;
  }
}
