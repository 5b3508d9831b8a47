package dev.baton.cli;

import com.google.common.collect.ImmutableMap;
import dev.baton.access.Workspace;
import picocli.CommandLine;
import picocli.CommandLine.Parameters;

/** {@code baton workspace}. */
@CommandLine.Command(name = "workspace", description = "Add and list workspaces.")
final class WorkspaceCommands {
  private final CommandContext context;

  WorkspaceCommands(CommandContext context) {
    this.context = context;
  }

  @CommandLine.Command(description = "Add a workspace, which shares nothing with the others.")
  void add(@Parameters(paramLabel = "NAME") String name) {
    context.withData(
        admin -> {
          Workspace workspace = admin.accessAdmin().addWorkspace(name);
          context.print(
              workspace,
              "Added the workspace %s, with the id %d."
                  .formatted(workspace.name(), workspace.id()));
        });
  }

  @CommandLine.Command(description = "List the workspaces.")
  void list() {
    context.readData(
        admin ->
            context.printTable(
                admin.access().workspaces().list().stream()
                    .map(
                        workspace ->
                            ImmutableMap.of("id", workspace.id(), "name", workspace.name()))
                    .toList(),
                ""));
  }
}
