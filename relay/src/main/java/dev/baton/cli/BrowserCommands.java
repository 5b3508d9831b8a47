package dev.baton.cli;

import com.google.common.collect.ImmutableMap;
import dev.baton.access.AccessStores;
import dev.baton.access.Browser;
import dev.baton.admin.ManagedBrowserAdmin;
import dev.baton.failure.FailureException;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.LongPredicate;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code baton browser}. */
@CommandLine.Command(
    name = "browser",
    description = "List and revoke paired browsers, and add, start, stop and remove managed ones.")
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
                              "managed",
                              browser.managed(),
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
          Browser browser = admin.access().browsers().getNamed(name);
          admin.accessAdmin().revoke(browser);
          String kept =
              " Its profile keeps its sign-ins until you run: "
                  + context.suggestedCommand("browser remove " + browser.id());
          context.print(
              Map.of("revoked", true),
              "Revoked the browser " + name + "." + (browser.managed() ? kept : ""));
        });
  }

  @CommandLine.Command(
      description = "Add a managed browser: a Chromium that the relay starts when it is wanted.")
  void add(
      @Parameters(paramLabel = "NAME") String name,
      @Mixin WorkspaceOption workspace,
      @Option(
              names = "--allow-all-sites",
              description = "Let agents use every public site without asking.")
          boolean allowAllSites) {
    context.withData(
        admin -> {
          Browser browser =
              admin
                  .managedBrowsers()
                  .add(name, workspace.resolveOrDefault(admin.access()), allowAllSites);
          context.print(
              Map.of("id", browser.id()),
              """
              Added the browser %s. It starts when an agent or a handoff wants it.
              To finish its handoffs on a phone, run: %s"""
                  .formatted(
                      browser.name(),
                      context.suggestedCommand(
                          "device add --browser " + Terminal.quoted(browser.name()))));
        });
  }

  @CommandLine.Command(description = "Start a managed browser, and wait until it is online.")
  void start(@Parameters(paramLabel = "NAME") String name) {
    change(name, ManagedBrowserAdmin::start, "started", "Started the browser %s.");
  }

  @CommandLine.Command(description = "Stop a managed browser. Its pages close; its sign-ins stay.")
  void stop(@Parameters(paramLabel = "NAME") String name) {
    change(name, ManagedBrowserAdmin::stop, "stopped", "Stopped the browser %s.");
  }

  @CommandLine.Command(
      description = "Remove a managed browser, and delete its profile. It asks first.")
  void remove(
      @Parameters(paramLabel = "NAME") String name,
      @Option(
              names = {"--yes", "-y", "--force"},
              description = "Do not ask.")
          boolean confirmed) {
    context.withExistingData(
        admin -> {
          Browser browser = admin.managedBrowsers().getRemovable(name);
          String question =
              "Delete the profile of %s, with every sign-in? This cannot be undone."
                  .formatted(browser.name());
          if (!confirmed && !context.confirm(question)) {
            throw FailureException.invalid(
                "Nothing was removed. To remove it without the question, add --yes.");
          }
          admin.managedBrowsers().remove(browser);
          context.print(
              Map.of("removed", true),
              "Removed the browser %s, and deleted its profile.".formatted(browser.name()));
        });
  }

  private void change(
      String name, BiConsumer<ManagedBrowserAdmin, Browser> action, String field, String message) {
    context.withExistingData(
        admin -> {
          Browser browser = admin.managedBrowsers().getNamed(name);
          action.accept(admin.managedBrowsers(), browser);
          context.print(Map.of(field, true), message.formatted(browser.name()));
        });
  }
}
