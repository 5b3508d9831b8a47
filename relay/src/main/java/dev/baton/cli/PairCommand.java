package dev.baton.cli;

import dev.baton.access.PairingStore;
import dev.baton.url.WebUrl;
import java.util.Map;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code baton pair}. */
@CommandLine.Command(
    name = "pair",
    description = "Print a link that pairs a browser. It is good once, for 10 minutes.")
final class PairCommand implements Runnable {
  private final CommandContext context;
  @Mixin private final WorkspaceOption workspace = new WorkspaceOption();

  @Option(
      names = "--name",
      paramLabel = "NAME",
      description = "The browser's name; a number is added if it is taken. Default: chrome.")
  private String name = "chrome";

  PairCommand(CommandContext context) {
    this.context = context;
  }

  @Override
  public void run() {
    context.withData(
        admin -> {
          String link =
              admin
                  .accessAdmin()
                  .addPairing(admin.relayUrl(), workspace.resolveOrDefault(admin.access()), name);
          String how =
              WebUrl.parse(link).isLoopback()
                  ? "Open this link in the Chrome that has the Baton extension"
                  : "Paste this link into the Baton extension's popup, press Continue";

          context.print(
              Map.of("link", link),
              "%s, and press Pair.\nIt is good once, for %d minutes.\n\n  %s\n%s"
                  .formatted(
                      how,
                      PairingStore.TTL.toMinutes(),
                      link,
                      context.warningUnlessRunning(admin)));
        });
  }
}
