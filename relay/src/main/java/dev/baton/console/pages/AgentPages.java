package dev.baton.console.pages;

import dev.baton.access.Agent;
import dev.baton.access.AgentStore;
import dev.baton.access.Role;
import dev.baton.access.RoleChoice;
import dev.baton.access.Workspace;
import dev.baton.admin.ClientConfiguration;
import dev.baton.console.Notice;
import dev.baton.console.OperatorRequest;
import dev.baton.failure.FailureException;
import dev.baton.protocol.AgentId;
import dev.baton.web.Routes;
import io.javalin.config.RoutesConfig;

/** The console's page for listing, adding and revoking agents, and setting their roles. */
public final class AgentPages implements Routes {
  /** An agent in a list; {@code oauthClient} is empty for one that was given a token. */
  public record Row(Agent agent, String oauthClient) {
    /** The workspace that the list is filtered by, or else the agent's home. */
    public Workspace workspaceIn(Filter filter) {
      return filter.workspace().filter(agent.roles()::containsKey).orElseGet(agent::homeWorkspace);
    }
  }

  private final ConsoleServices services;

  AgentPages(ConsoleServices services) {
    this.services = services;
  }

  @Override
  public void addTo(RoutesConfig routes) {
    routes.get("/agents", services.guard().requireSignIn(this::show));
    routes.post("/agents", services.guard().formAction(this::add));
    routes.post("/agents/{id}/role", services.guard().formAction(this::setRole));
    routes.post("/agents/{id}/revoke", services.guard().formAction(this::revoke));
  }

  ListResult<Row> list(Filter filter) {
    return services.lists().page(AgentStore.LIST, filter, (id, none) -> rowOf(new AgentId(id)));
  }

  private Row rowOf(AgentId id) {
    AgentStore agents = services.access().agents();
    return new Row(agents.get(id), agents.oauthClientOf(id).orElse(""));
  }

  private void show(OperatorRequest request) {
    request.show(
        "console/agents.jte",
        new ListPage<>(list(services.filterOf(request)), services.workspaceChoices()));
  }

  private Notice add(OperatorRequest request) {
    String name = request.field("name");
    String token =
        services
            .admin()
            .addAgent(name, requestedRole(request), services.workspace(request.field("workspace")));
    return new Notice.Token(
        name, token, ClientConfiguration.all(services.address().link(""), token));
  }

  private Notice setRole(OperatorRequest request) {
    Agent agent = requestedAgent(request);
    RoleChoice role = FormFields.parseEnum(RoleChoice.values(), request.field("role"));
    Workspace workspace =
        FormFields.nonEmpty(request.field("workspace"))
            .map(services::workspace)
            .orElseGet(agent::homeWorkspace);
    services.admin().setRole(agent, role, workspace);
    return new Notice.Done(role.describe(agent, workspace));
  }

  private Notice revoke(OperatorRequest request) {
    Agent agent = requestedAgent(request);
    services.admin().revoke(agent);
    return new Notice.Done("Revoked the agent " + agent.name() + ".");
  }

  private static Role requestedRole(OperatorRequest request) {
    return FormFields.parseEnum(Role.values(), request.field("role"));
  }

  /** Looks the agent up by id, so that a stale page cannot act on a new agent of the same name. */
  private Agent requestedAgent(OperatorRequest request) {
    return services
        .access()
        .agents()
        .find(new AgentId(request.context().pathParam("id")))
        .orElseThrow(() -> FailureException.invalid("That agent has been revoked."));
  }
}
