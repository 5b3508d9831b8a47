package dev.baton.cli;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableMap;
import dev.baton.access.AccessStores;
import dev.baton.access.Agent;
import dev.baton.access.Role;
import dev.baton.access.RoleChoice;
import dev.baton.access.Workspace;
import dev.baton.admin.ClientConfiguration;
import java.util.List;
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
  private final CommandContext context;

  AgentCommands(CommandContext context) {
    this.context = context;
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
    context.withData(
        admin -> {
          String token =
              admin.accessAdmin().addAgent(name, role, workspace.resolveOrDefault(admin.access()));
          List<ClientConfiguration> clients = ClientConfiguration.all(admin.relayUrl(), token);
          context.print(
              ImmutableMap.of("token", token, "url", admin.relayUrl() + "/mcp", "clients", clients),
              "Added the agent %s, with the role %s. Its token is shown only now:\n\n  %s\n"
                      .formatted(name, role, token)
                  + clients.stream().map(AgentCommands::describe).collect(joining()));
        });
  }

  private static String describe(ClientConfiguration each) {
    return "\n%s. %s\n\n%s".formatted(each.client(), each.where(), each.text().indent(2));
  }

  @CommandLine.Command(description = "List the agents: one row for each role, the home first.")
  void list(@Mixin WorkspaceOption workspace) {
    context.readData(
        admin -> {
          LongPredicate shown = workspace.filter(admin.access());
          context.printTable(
              admin.access().agents().list().stream()
                  .flatMap(
                      agent ->
                          agent.roles().entrySet().stream()
                              .filter(membership -> shown.test(membership.getKey().id()))
                              .map(
                                  membership ->
                                      row(
                                          admin.access(),
                                          agent,
                                          membership.getKey(),
                                          membership.getValue())))
                  .toList(),
              "No agents. Add one: "
                  + context.suggestedCommand(workspace.appendTo("agent add NAME")));
        });
  }

  private static Map<String, ?> row(
      AccessStores access, Agent agent, Workspace workspace, Role role) {
    return ImmutableMap.of(
        "name", agent.name(),
        "role", role,
        "workspace", workspace.name(),
        "auth", access.agents().oauthClientOf(agent.id()).isPresent() ? "oauth" : "token",
        "id", agent.id());
  }

  @CommandLine.Command(description = "End an agent's token, calls and handoffs.")
  void revoke(@Parameters(paramLabel = "NAME") String name) {
    context.withExistingData(
        admin -> {
          admin.accessAdmin().revoke(admin.access().agents().getNamed(name));
          context.print(Map.of("revoked", true), "Revoked the agent " + name + ".");
        });
  }

  @CommandLine.Command(
      description = "Set an agent's role in a workspace; without --workspace, in its home.")
  void role(
      @Parameters(paramLabel = "NAME") String name,
      @Parameters(paramLabel = "ROLE", description = "view, edit, or none to take it away.")
          RoleChoice role,
      @Mixin WorkspaceOption workspace) {
    context.withExistingData(
        admin -> {
          Agent agent = admin.access().agents().getNamed(name);
          Workspace where = workspace.resolve(admin.access()).orElseGet(agent::homeWorkspace);
          admin.accessAdmin().setRole(agent, role, where);
          context.print(
              ImmutableMap.of("role", role, "workspace", where.name()),
              role.describe(agent, where));
        });
  }
}
