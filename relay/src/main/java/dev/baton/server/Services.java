package dev.baton.server;

import dev.baton.access.AccessStores;
import dev.baton.audit.Audit;
import dev.baton.browsing.PageService;
import dev.baton.browsing.PageStore;
import dev.baton.cluster.Cluster;
import dev.baton.connection.BrowserLocator;
import dev.baton.connection.BrowserReports;
import dev.baton.connection.CommandSender;
import dev.baton.connection.Connections;
import dev.baton.connection.RoutingCommandSender;
import dev.baton.files.FileStore;
import dev.baton.files.Transfers;
import dev.baton.handoff.HandoffAudit;
import dev.baton.handoff.HandoffEndings;
import dev.baton.handoff.HandoffEvents;
import dev.baton.handoff.HandoffExpiry;
import dev.baton.handoff.HandoffRequests;
import dev.baton.handoff.HandoffStatuses;
import dev.baton.handoff.HandoffStore;
import dev.baton.handoff.HandoffWaits;
import dev.baton.handoff.Handoffs;
import dev.baton.managed.BrowserRequests;
import dev.baton.managed.Launcher;
import dev.baton.managed.ManagedBrowsers;
import dev.baton.managed.StartingCommandSender;
import dev.baton.notify.Notifications;
import dev.baton.recipe.EnvelopeStore;
import dev.baton.recipe.RecipeStore;
import dev.baton.recipe.asking.AskService;
import dev.baton.recipe.crawling.Crawler;
import dev.baton.recipe.learning.DemonstrationLearner;
import dev.baton.recipe.learning.RecipeSaver;
import dev.baton.recipe.learning.VisitedPageLearner;
import dev.baton.recipe.matching.Matcher;
import dev.baton.recipe.outcomes.HealthUpdater;
import dev.baton.recipe.outcomes.OutcomeReports;
import dev.baton.recipe.running.Runner;
import dev.baton.store.DataFolder;
import dev.baton.store.Database;
import dev.baton.time.Scheduler;
import dev.baton.tools.CallRouter;
import dev.baton.tools.CallTargets;
import dev.baton.tools.Dispatcher;
import dev.baton.tools.Tools;
import dev.baton.url.RelayAddress;
import java.time.Clock;
import java.time.Duration;
import java.util.concurrent.Executor;

/** Builds and wires the services for agents and browsers. {@link Relay} adds the HTTP layer. */
public final class Services {
  private static final Duration MODEL_TIMEOUT = Duration.ofSeconds(2);

  final Connections connections;
  public final BrowserLocator locator;
  final CommandSender sender;
  public final ManagedBrowsers managed;
  final BrowserRequests browserRequests;
  final PageStore pages;
  final FileStore fileStore;
  final Transfers transfers;
  final Handoffs handoffs;
  final HandoffExpiry expiry;
  public final Notifications notifications;
  public final EnvelopeStore envelopes;
  final Tools tools;
  public final Dispatcher dispatcher;
  final CallRouter calls;
  final BrowserReports reports;

  Services(
      Database database,
      Cluster cluster,
      AccessStores access,
      Audit audit,
      Scheduler scheduler,
      Clock clock,
      RelayAddress address,
      DataFolder folder,
      Settings settings,
      Launcher launcher,
      Crawler crawler,
      Matcher matcher) {
    connections = new Connections(database, access, cluster, scheduler);
    // Queries over the network stay off the threads that fire deadlines and pass signals.
    Executor afterWait = database.isShared() ? cluster.peers().threads() : Runnable::run;
    locator = new BrowserLocator(access.browsers(), connections, cluster, scheduler, afterWait);
    pages = new PageStore(database, clock);
    managed =
        new ManagedBrowsers(
            launcher,
            settings.browsers.toLimits(),
            database,
            access,
            pages,
            connections,
            audit,
            clock);
    browserRequests = new BrowserRequests(database, cluster, access.browsers(), managed);
    sender =
        new RoutingCommandSender(
            new StartingCommandSender(connections, managed, scheduler),
            locator,
            access.browsers(),
            cluster,
            scheduler);
    var pageService = new PageService(access, pages, sender, address, clock);
    fileStore =
        new FileStore(
            database,
            cluster.members(),
            folder.files(),
            settings.fileRetention,
            settings.limits.fileQuota,
            clock);
    transfers = new Transfers(fileStore, cluster.members());

    var store = new HandoffStore(database, cluster, address, clock);
    var endings = new HandoffEndings(database, access, store, sender, cluster.maps(), clock);
    store.listen(new HandoffAudit(access, endings, audit)::recordState);
    notifications =
        new Notifications(
            database,
            cluster,
            access,
            store,
            settings.notify.webhook().orElse(null),
            address,
            scheduler,
            clock);
    var statuses = new HandoffStatuses(store, access.browsers(), sender, clock);
    var requests =
        new HandoffRequests(
            store, endings, pageService, sender, notifications, settings.handoffTtl, clock);
    handoffs =
        new Handoffs(
            store,
            statuses,
            requests,
            new HandoffWaits(access, store, requests, pageService, scheduler),
            endings);
    expiry = new HandoffExpiry(database, cluster, store, endings, statuses, clock);

    var recipes = new RecipeStore(database, clock);
    envelopes = new EnvelopeStore(database, cluster.maps(), clock);
    var askService =
        new AskService(
            recipes, envelopes, cluster.maps(), matcher, crawler, scheduler, MODEL_TIMEOUT);
    var healthUpdater = new HealthUpdater(database, recipes, envelopes, crawler);
    var saver = new RecipeSaver(pageService, recipes);
    var runner =
        new Runner(
            database,
            cluster.leases(),
            envelopes,
            healthUpdater,
            pageService,
            handoffs,
            transfers,
            scheduler);
    tools =
        new Tools(
            access,
            sender,
            pageService,
            handoffs,
            notifications,
            fileStore,
            transfers,
            address,
            askService,
            runner,
            new OutcomeReports(envelopes, healthUpdater, access.browsers(), sender, clock),
            saver);
    dispatcher =
        new Dispatcher(access, pageService, handoffs, envelopes, askService.offers(), audit, clock);
    calls =
        new CallRouter(
            tools,
            dispatcher,
            new CallTargets(access, pages, sender, envelopes, recipes, runner),
            locator,
            access.agents(),
            cluster,
            audit,
            clock);
    reports =
        new BrowserReports(
            database,
            access,
            pages,
            new HandoffEvents(access, store, endings, pages, settings.handoffTtl),
            new VisitedPageLearner(pages, access.identities(), crawler),
            new DemonstrationLearner(saver),
            managed,
            address,
            settings.pageRetention,
            audit,
            clock);
    access.changes().listenInBatches(endings::cancelAllWithoutAccess);
  }
}
