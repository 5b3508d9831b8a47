package dev.baton.console.pages;

import dev.baton.access.Workspace;
import dev.baton.access.WorkspaceStore;
import dev.baton.console.Notice;
import dev.baton.console.OperatorRequest;
import dev.baton.web.Routes;
import io.javalin.config.RoutesConfig;

/** The console's page for listing and adding workspaces. */
final class WorkspacePages implements Routes {

  private final ConsoleServices services;

  WorkspacePages(ConsoleServices services) {
    this.services = services;
  }

  @Override
  public void addTo(RoutesConfig routes) {
    routes.get("/workspaces", services.guard().requireSignIn(this::show));
    routes.post("/workspaces", services.guard().formAction(this::add));
  }

  private void show(OperatorRequest request) {
    request.show(
        "console/workspaces.jte",
        services
            .lists()
            .page(
                WorkspaceStore.LIST,
                services.filterOf(request),
                (key, id) -> services.access().workspaces().get(id)));
  }

  private Notice add(OperatorRequest request) {
    Workspace added = services.admin().addWorkspace(request.field("name"));
    return new Notice.Done(
        "Added the workspace %s, with the id %d.".formatted(added.name(), added.id()));
  }
}
