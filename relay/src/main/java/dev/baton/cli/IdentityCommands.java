package dev.baton.cli;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableMap;
import dev.baton.access.AccessStores;
import dev.baton.access.Identity;
import dev.baton.failure.FailureException;
import dev.baton.protocol.BrowserId;
import java.util.List;
import java.util.Map;
import java.util.function.LongPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code baton identity}. */
@CommandLine.Command(
    name = "identity",
    description = "Add, list, disable, enable and remove identities.")
final class IdentityCommands {
  /** The arguments that select one identity. */
  static final class IdentitySelector {
    @Parameters(paramLabel = "NAME", description = "The identity's name or id.")
    private String name = "";

    @Option(
        names = "--browser",
        paramLabel = "B",
        description = "Its browser, if several have one of that name.")
    private @Nullable String browser;

    @Mixin private final WorkspaceOption workspace = new WorkspaceOption();

    Identity resolve(AccessStores access) {
      LongPredicate inWorkspace = workspace.filter(access);
      BrowserId browserId = browser == null ? null : access.browsers().getNamed(browser).id();
      List<Identity> found =
          access.identities().list().stream()
              .filter(
                  identity ->
                      Ascii.equalsIgnoreCase(identity.name(), name)
                          || identity.id().value().equals(name))
              .filter(
                  identity ->
                      inWorkspace.test(identity.workspaceId())
                          && (browserId == null || browserId.equals(identity.browserId())))
              .toList();
      if (found.size() != 1) {
        throw FailureException.invalid(
            found.isEmpty()
                ? "There is no identity " + name + ". See: baton identity list"
                : "Several identities are named "
                    + name
                    + ". Add --browser or --workspace, or give the id.");
      }
      return found.get(0);
    }
  }

  private final CommandContext context;

  IdentityCommands(CommandContext context) {
    this.context = context;
  }

  @CommandLine.Command(
      description = "Name a site in a browser. The person still has to allow each agent there.")
  void add(
      @Parameters(paramLabel = "NAME") String name,
      @Parameters(
              paramLabel = "ORIGIN",
              description = "As in https://example.com; its subdomains are covered too.")
          String origin,
      @Option(
              names = "--also",
              paramLabel = "ORIGIN",
              description = "A further origin. Repeatable.")
          @Nullable List<String> also,
      @Option(
              names = "--browser",
              paramLabel = "B",
              description = "Default: the workspace's only browser.")
          @Nullable String browserName,
      @Mixin WorkspaceOption workspace) {
    List<String> origins =
        Stream.concat(Stream.of(origin), Stream.ofNullable(also).flatMap(List::stream)).toList();
    context.withData(
        admin -> {
          AccessStores access = admin.access();
          Identity identity =
              admin
                  .accessAdmin()
                  .addIdentity(name, origins, workspace.resolve(access), browserName);
          context.print(
              Map.of("id", identity.id()),
              "Added the identity %s for %s%s"
                  .formatted(
                      identity.name(),
                      String.join(", ", identity.origins()),
                      access
                          .browserNameOf(identity)
                          .map(found -> " in the browser " + found + ".")
                          .orElse(". No browser is paired yet; the first to pair gets it.")));
        });
  }

  @CommandLine.Command(description = "List the identities.")
  void list(@Mixin WorkspaceOption workspace) {
    context.readData(
        admin -> {
          AccessStores access = admin.access();
          LongPredicate shown = workspace.filter(access);
          context.printTable(
              access.identities().list().stream()
                  .filter(identity -> shown.test(identity.workspaceId()))
                  .map(
                      identity ->
                          ImmutableMap.of(
                              "name",
                              identity.name(),
                              "origin",
                              identity.origin(),
                              "also",
                              identity.origins().stream().skip(1).toList(),
                              "active",
                              identity.active(),
                              "browser",
                              access.browserNameOf(identity).orElse(""),
                              "workspace",
                              access.workspaces().get(identity.workspaceId()).name(),
                              "id",
                              identity.id()))
                  .toList(),
              "No identities. A site gets one when the person allows it.");
        });
  }

  @CommandLine.Command(description = "Stop agents from using an identity, and cancel its handoffs.")
  void disable(@Mixin IdentitySelector selector) {
    setState(selector, Identity.State.DISABLED, "Disabled");
  }

  @CommandLine.Command(description = "Let agents use a disabled identity again.")
  void enable(@Mixin IdentitySelector selector) {
    setState(selector, Identity.State.ACTIVE, "Enabled");
  }

  @CommandLine.Command(description = "Remove an identity, with its pages and handoffs.")
  void remove(@Mixin IdentitySelector selector) {
    setState(selector, Identity.State.REMOVED, "Removed");
  }

  private void setState(IdentitySelector selector, Identity.State state, String verb) {
    context.withExistingData(
        admin -> {
          Identity identity = selector.resolve(admin.access());
          admin.accessAdmin().setState(identity, state);
          context.print(
              ImmutableMap.of("id", identity.id(), "state", state),
              verb + " the identity " + identity.name() + ".");
        });
  }
}
