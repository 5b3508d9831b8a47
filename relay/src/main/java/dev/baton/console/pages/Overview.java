package dev.baton.console.pages;

import dev.baton.audit.AuditQuery;
import dev.baton.console.OperatorRequest;
import dev.baton.handoff.HandoffStore;
import dev.baton.web.Routes;
import io.javalin.config.RoutesConfig;
import java.util.List;

/** The console's home page, which shows the first rows of each list. */
public final class Overview implements Routes {
  /** The template's data. */
  public record Model(
      boolean isSetUp,
      ListResult<HandoffPages.Row> handoffs,
      ListResult<BrowserPages.Row> browsers,
      ListResult<IdentityPages.Row> identities,
      ListResult<AgentPages.Row> agents,
      ListResult<RecipePages.Row> recipes,
      List<AuditPages.Row> latest) {}

  private static final Filter FIRST_ROWS = Filter.first(5);

  private final ConsoleServices services;
  private final BrowserPages browsers;
  private final IdentityPages identities;
  private final AgentPages agents;
  private final RecipePages recipes;
  private final HandoffPages handoffs;
  private final AuditPages audit;

  Overview(
      ConsoleServices services,
      BrowserPages browsers,
      IdentityPages identities,
      AgentPages agents,
      RecipePages recipes,
      HandoffPages handoffs,
      AuditPages audit) {
    this.services = services;
    this.browsers = browsers;
    this.identities = identities;
    this.agents = agents;
    this.recipes = recipes;
    this.handoffs = handoffs;
    this.audit = audit;
  }

  @Override
  public void addTo(RoutesConfig routes) {
    routes.get("/", services.guard().requireSignIn(this::show));
  }

  private void show(OperatorRequest request) {
    request.show(
        "console/overview.jte",
        new Model(
            services.access().setUp().isReady(),
            handoffs.list(HandoffStore.UNFINISHED_LIST, FIRST_ROWS),
            browsers.list(FIRST_ROWS),
            identities.list(FIRST_ROWS),
            agents.list(FIRST_ROWS),
            recipes.list(FIRST_ROWS),
            audit.find(AuditQuery.latest(FIRST_ROWS.size()))));
  }
}
