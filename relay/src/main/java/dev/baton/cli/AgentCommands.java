package dev.baton.cli;

import com.google.common.collect.ImmutableMap;
import dev.baton.access.Agent;
import dev.baton.access.Role;
import dev.baton.access.Workspace;
import java.util.Map;
import java.util.function.LongPredicate;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code baton agent}. */
@CommandLine.Command(
    name = "agent",
    description = "Add, list and revoke agents, and set their roles.")
final class AgentCommands {
  private final Shell shell;

  AgentCommands(Shell shell) {
    this.shell = shell;
  }

  @CommandLine.Command(
      description = "Add an agent, and print its token, once, with client configuration.")
  void add(
      @Parameters(paramLabel = "NAME") String name,
      @Option(
              names = "--role",
              paramLabel = "ROLE",
              defaultValue = "edit",
              description = "view or edit. Default: edit.")
          Role role,
      @Mixin WorkspaceOption workspace) {
    shell.administer(
        admin -> {
          String token = admin.access().agents().add(name, role, workspace.in(admin.access()));
          String url = admin.relayUrl() + "/mcp";
          shell.print(
              ImmutableMap.of("token", token, "url", url),
              """
          Added the agent %1$s, with the role %2$s. Its token is shown only now:

            %3$s

          For Claude Code, run:

            claude mcp add --transport http baton %4$s --header "Authorization: Bearer %3$s"

          For a client that is configured in JSON:

            {
              "mcpServers": {
                "baton": {
                  "type": "http",
                  "url": "%4$s",
                  "headers": { "Authorization": "Bearer %3$s" }
                }
              }
            }
          """
                  .formatted(name, role, token, url));
        });
  }

  @CommandLine.Command(description = "List the agents: one row for each role, the home first.")
  void list(@Mixin WorkspaceOption workspace) {
    shell.administer(
        admin -> {
          LongPredicate shown = workspace.filter(admin.access());
          shell.printTable(
              admin.access().agents().list().stream()
                  .flatMap(
                      agent ->
                          agent.roles().entrySet().stream()
                              .filter(held -> shown.test(held.getKey().id()))
                              .map(
                                  held ->
                                      ImmutableMap.of(
                                          "name",
                                          agent.name(),
                                          "role",
                                          held.getValue(),
                                          "workspace",
                                          held.getKey().name(),
                                          "id",
                                          agent.id())))
                  .toList(),
              "No agents. Add one: " + shell.command("agent add NAME"));
        });
  }

  @CommandLine.Command(description = "End an agent's token, calls and handoffs.")
  void revoke(@Parameters(paramLabel = "NAME") String name) {
    shell.administer(
        admin -> {
          admin.access().agents().revoke(admin.access().agents().named(name).id());
          shell.print(Map.of("revoked", true), "Revoked the agent " + name + ".");
        });
  }

  @CommandLine.Command(
      description = "Give an agent a role in a workspace; without --workspace, in its home.")
  void role(
      @Parameters(paramLabel = "NAME") String name,
      @Parameters(paramLabel = "ROLE", description = "view or edit.") Role role,
      @Mixin WorkspaceOption workspace) {
    shell.administer(
        admin -> {
          Agent agent = admin.access().agents().named(name);
          Workspace where = workspace.given(admin.access()).orElseGet(agent::home);
          admin.access().agents().setRole(agent.id(), role, where);
          shell.print(
              ImmutableMap.of("role", role, "workspace", where.name()),
              "%s has the role %s in the workspace %s.".formatted(name, role, where.name()));
        });
  }
}
