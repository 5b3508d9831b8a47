package dev.baton.cli;

import com.google.common.collect.ImmutableMap;
import dev.baton.access.AccessStores;
import java.util.Map;
import java.util.function.LongPredicate;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code baton browser}. */
@CommandLine.Command(name = "browser", description = "List and revoke paired browsers.")
final class BrowserCommands {
  private final CommandContext context;

  BrowserCommands(CommandContext context) {
    this.context = context;
  }

  @CommandLine.Command(description = "List the paired browsers.")
  void list(@Mixin WorkspaceOption workspace) {
    context.readData(
        admin -> {
          AccessStores access = admin.access();
          LongPredicate shown = workspace.filter(access);
          context.printTable(
              access.browsers().list().stream()
                  .filter(browser -> shown.test(browser.workspaceId()))
                  .map(
                      browser ->
                          ImmutableMap.of(
                              "name",
                              browser.name(),
                              "online",
                              admin.isRelayRunning() && browser.offlineSince() == null,
                              "workspace",
                              access.workspaces().get(browser.workspaceId()).name(),
                              "id",
                              browser.id()))
                  .toList(),
              "No browsers. Pair one: " + context.suggestedCommand(workspace.appendTo("pair")));
        });
  }

  @CommandLine.Command(
      description =
          "Unpair a browser: its socket closes, and its identities, devices and handoffs end.")
  void revoke(@Parameters(paramLabel = "NAME") String name) {
    context.withExistingData(
        admin -> {
          admin.accessAdmin().revoke(admin.access().browsers().getNamed(name));
          context.print(Map.of("revoked", true), "Revoked the browser " + name + ".");
        });
  }
}
