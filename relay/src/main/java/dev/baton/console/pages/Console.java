package dev.baton.console.pages;

import dev.baton.access.AccessStores;
import dev.baton.admin.AccessAdmin;
import dev.baton.admin.ManagedBrowserAdmin;
import dev.baton.admin.RecipeAdmin;
import dev.baton.admin.WebhookAdmin;
import dev.baton.audit.Actor;
import dev.baton.audit.Audit;
import dev.baton.connection.CommandSender;
import dev.baton.console.OperatorGuard;
import dev.baton.console.PublicPages;
import dev.baton.console.SignInPages;
import dev.baton.handoff.Handoffs;
import dev.baton.notify.Notifications;
import dev.baton.recipe.RecipeStore;
import dev.baton.recipe.crawling.Crawler;
import dev.baton.store.DataFolder;
import dev.baton.store.Database;
import dev.baton.url.RelayAddress;
import dev.baton.web.Routes;
import io.javalin.config.RoutesConfig;
import java.time.Clock;
import java.util.List;

/** Builds the console's pages and registers their routes. */
public record Console(
    OperatorGuard guard,
    Database database,
    AccessStores access,
    Audit audit,
    CommandSender commandSender,
    Handoffs handoffs,
    Notifications notifications,
    Crawler crawler,
    RelayAddress address,
    DataFolder folder,
    Clock clock)
    implements Routes {
  @Override
  public void addTo(RoutesConfig routes) {
    var admin = new AccessAdmin(access, audit, Actor.CONSOLE);
    var services = new ConsoleServices(guard, access, admin, new ListStore(database), address);
    var browsers = new BrowserPages(services, commandSender);
    var identities = new IdentityPages(services);
    var agents = new AgentPages(services);
    var handoffPages = new HandoffPages(services, handoffs, audit);
    var auditPages = new AuditPages(services, audit, clock);
    var recipes =
        new RecipePages(
            services,
            new RecipeStore(database, clock),
            id -> new RecipeAdmin(database, audit, Actor.CONSOLE, id, clock),
            crawler);
    List.of(
            new PublicPages(),
            new SignInPages(guard, audit),
            new SetUpPages(services, commandSender, folder.extension()),
            new Overview(services, browsers, identities, agents, recipes, handoffPages, auditPages),
            new WorkspacePages(services),
            new NotificationPages(
                services,
                notifications,
                new WebhookAdmin(notifications.webhooks(), audit, Actor.CONSOLE)),
            browsers,
            new ManagedBrowserPages(
                services,
                new ManagedBrowserAdmin(database, access, folder, audit, Actor.CONSOLE),
                clock),
            identities,
            agents,
            handoffPages,
            auditPages,
            recipes)
        .forEach(pages -> pages.addTo(routes));
  }
}
