package dev.baton.cli;

import dev.baton.access.Pairings;
import dev.baton.access.WebUrl;
import java.util.Map;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code baton pair}. */
@CommandLine.Command(
    name = "pair",
    description = "Print a link that pairs a browser. It is good once, for 10 minutes.")
final class PairCommand implements Runnable {
  private final Shell shell;
  @Mixin private final WorkspaceOption workspace = new WorkspaceOption();

  @Option(
      names = "--name",
      paramLabel = "NAME",
      description = "The browser's name; a number is added if it is taken. Default: chrome.")
  private String name = "chrome";

  PairCommand(Shell shell) {
    this.shell = shell;
  }

  @Override
  public void run() {
    shell.administer(
        admin -> {
          String link =
              admin.change().addPairing(admin.relayUrl(), workspace.in(admin.access()), name);
          String how =
              WebUrl.parse(link).isLoopback()
                  ? "Open this link in the Chrome that has the Baton extension"
                  : "Paste this link into the Baton extension's popup";

          shell.print(
              Map.of("link", link),
              "%s, and press Pair.\nIt is good once, for %d minutes.\n\n  %s\n%s"
                  .formatted(
                      how, Pairings.LIFETIME.toMinutes(), link, shell.warningUnlessRunning(admin)));
        });
  }
}
