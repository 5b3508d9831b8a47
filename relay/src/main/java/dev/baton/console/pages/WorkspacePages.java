package dev.baton.console.pages;

import dev.baton.access.Workspace;
import dev.baton.console.Notice;
import dev.baton.console.OperatorRequest;
import dev.baton.web.Routes;
import io.javalin.config.RoutesConfig;

/** The workspaces. */
final class WorkspacePages implements Routes {
  private static final ListStore.Source ALL =
      new ListStore.Source("workspace WHERE TRUE", "name", "id = ?", "id, id", "id");

  private final ConsoleServices services;

  WorkspacePages(ConsoleServices services) {
    this.services = services;
  }

  @Override
  public void addTo(RoutesConfig routes) {
    routes.get("/workspaces", services.guard().signedIn(this::show));
    routes.post("/workspaces", services.guard().acting(this::add));
  }

  private void show(OperatorRequest request) {
    request.show(
        "console/workspaces.jte",
        services
            .lists()
            .page(
                ALL,
                services.filterOf(request),
                (key, id) -> services.access().workspaces().get(id)));
  }

  private Notice add(OperatorRequest request) {
    Workspace added = services.admin().addWorkspace(request.field("name"));
    return new Notice.Done(
        "Added the workspace %s, with the id %d.".formatted(added.name(), added.id()));
  }
}
