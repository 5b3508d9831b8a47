package dev.baton.console.pages;

import dev.baton.access.Workspace;
import dev.baton.console.Notice;
import dev.baton.console.Visit;
import dev.baton.web.Routes;
import io.javalin.config.RoutesConfig;

/** The workspaces. */
final class WorkspacePages implements Routes {
  private static final Lists.Source ALL =
      new Lists.Source("workspace WHERE TRUE", "name", "id = ?", "id, id", "id");

  private final Desk desk;

  WorkspacePages(Desk desk) {
    this.desk = desk;
  }

  @Override
  public void addTo(RoutesConfig routes) {
    routes.get("/workspaces", desk.guard().signedIn(this::show));
    routes.post("/workspaces", desk.guard().acting(this::add));
  }

  private void show(Visit visit) {
    visit.show(
        "console/workspaces.jte",
        desk.lists()
            .page(ALL, desk.filterOf(visit), (key, id) -> desk.access().workspaces().get(id)));
  }

  private Notice add(Visit visit) {
    Workspace added = desk.admin().addWorkspace(visit.field("name"));
    return new Notice.Done(
        "Added the workspace %s, with the id %d.".formatted(added.name(), added.id()));
  }
}
