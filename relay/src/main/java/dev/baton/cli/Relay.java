package dev.baton.cli;

import dev.baton.access.Access;
import dev.baton.access.FailureException;
import dev.baton.access.RelayAddress;
import dev.baton.access.Secrets;
import dev.baton.audit.Audit;
import dev.baton.browsing.Browsing;
import dev.baton.browsing.Pages;
import dev.baton.connection.Connections;
import dev.baton.connection.Reception;
import dev.baton.connection.Reports;
import dev.baton.console.Guard;
import dev.baton.console.SignIns;
import dev.baton.console.pages.Console;
import dev.baton.files.FileShelf;
import dev.baton.files.Transfers;
import dev.baton.handoff.HandoffAudit;
import dev.baton.handoff.HandoffEndings;
import dev.baton.handoff.HandoffEvents;
import dev.baton.handoff.HandoffExpiry;
import dev.baton.handoff.HandoffRequests;
import dev.baton.handoff.HandoffStore;
import dev.baton.handoff.HandoffWaits;
import dev.baton.handoff.Handoffs;
import dev.baton.handoff.Webhook;
import dev.baton.mcp.Dispatcher;
import dev.baton.mcp.McpEndpoint;
import dev.baton.mcp.PlainCalls;
import dev.baton.mcp.RecipeTools;
import dev.baton.mcp.Tools;
import dev.baton.monitoring.Gauge;
import dev.baton.monitoring.Health;
import dev.baton.monitoring.Metrics;
import dev.baton.oauth.OAuth;
import dev.baton.outbound.AddressRule;
import dev.baton.outbound.GuardedHttp;
import dev.baton.protocol.Protocol;
import dev.baton.recipe.Envelopes;
import dev.baton.recipe.RecipeStore;
import dev.baton.recipe.asking.Asking;
import dev.baton.recipe.crawling.Crawler;
import dev.baton.recipe.learning.Saving;
import dev.baton.recipe.learning.Visits;
import dev.baton.recipe.matching.Matcher;
import dev.baton.recipe.outcomes.Outcomes;
import dev.baton.recipe.outcomes.Standings;
import dev.baton.recipe.running.Runner;
import dev.baton.store.DataFolder;
import dev.baton.store.Database;
import dev.baton.store.RelayLock;
import dev.baton.time.Timeline;
import dev.baton.web.FileRoutes;
import dev.baton.web.LinkPages;
import dev.baton.web.ToolRoutes;
import dev.baton.web.WebServer;
import java.io.File;
import java.net.InetAddress;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;

/** A running relay: the one place where its parts are made and joined. */
final class Relay implements AutoCloseable {
  private static final Duration ACCESS_POLL = Duration.ofMillis(200);
  private static final Duration EXPIRY_SWEEP = Duration.ofMillis(500);
  private static final Duration HEALTH_CHECK = Duration.ofSeconds(1);
  private static final Duration CLEAN_UP = Duration.ofSeconds(5);
  private static final Duration MODEL_PATIENCE = Duration.ofSeconds(2);

  /** How long a closed page and a spent pairing link are told apart from unknown ones. */
  private static final Duration MEMORY = Duration.ofDays(7);

  final Listener listener;
  final Database database;
  final Access access;
  final Audit audit;
  final SignIns signIns;
  final Timeline timeline;
  private final Deque<AutoCloseable> parts = new ArrayDeque<>();

  Relay(DataFolder folder, Settings settings, Clock clock) {
    this(folder, settings, clock, Matcher::withModel);
  }

  Relay(DataFolder folder, Settings settings, Clock clock, Supplier<Matcher> matcher) {
    try {
      Listener bound = Listener.bind(settings);
      listener = bound;
      own(bound.socket());
      own(RelayLock.take(folder));
      // Starting is mostly loading classes, which two threads do in half the time.
      CompletableFuture<WebServer> web =
          CompletableFuture.supplyAsync(
              () ->
                  new WebServer(
                      bound.socket(),
                      bound.address(),
                      extensionIds(settings),
                      settings.limits.within(Runtime.getRuntime().maxMemory())));
      database = own(new Database(folder.database()));
      access = Access.in(database, clock);
      signIns = new SignIns(database, clock);
      audit = own(new Audit(database, clock));
      timeline = own(new Timeline(clock));
      serve(web, folder, settings, clock, own(matcher.get()));
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  private static List<String> extensionIds(Settings settings) {
    return Stream.concat(Stream.of(Protocol.EXTENSION_ID), settings.extensionIds.stream()).toList();
  }

  private void serve(
      CompletableFuture<WebServer> web,
      DataFolder folder,
      Settings settings,
      Clock clock,
      Matcher matcher) {
    RelayAddress address = listener.address();
    String runId = Secrets.newId("");
    LastAddress.store(database, listener, runId);
    var connections = new Connections(database, access, timeline);
    var pages = new Pages(database, clock);
    var browsing = new Browsing(access, pages, connections, address, clock);
    var shelf =
        new FileShelf(
            database, folder.files(), settings.fileRetention, settings.limits.fileQuota, clock);
    var transfers = new Transfers(shelf);

    var store = new HandoffStore(database, address, clock);
    store.listen(new HandoffAudit(access, audit)::reached);
    var endings = new HandoffEndings(database, access, store, connections, clock);
    Webhook webhook =
        settings.notifyUrl == null
            ? null
            : new Webhook(settings.notifyUrl, access, store, timeline);
    var requests =
        new HandoffRequests(
            store, endings, browsing, connections, webhook, settings.handoffTtl, clock);
    var handoffs =
        new Handoffs(
            store,
            requests,
            new HandoffWaits(access, store, requests, browsing, timeline),
            endings);

    var recipes = new RecipeStore(database, clock);
    var envelopes = new Envelopes(database, clock);
    Crawler crawler = own(Crawlers.forRelay(database, timeline, clock, settings));
    var asking = new Asking(recipes, envelopes, matcher, crawler, timeline, MODEL_PATIENCE);

    var standings = new Standings(database, recipes, crawler);
    var recipeTools =
        new RecipeTools(
            new Runner(database, envelopes, standings, browsing, handoffs, timeline),
            new Outcomes(envelopes, standings, access.browsers(), connections, clock),
            new Saving(browsing, recipes));

    var tools =
        new Tools(
            access,
            connections,
            browsing,
            handoffs,
            shelf,
            transfers,
            address,
            asking,
            recipeTools);
    var dispatcher = new Dispatcher(access, browsing, handoffs, envelopes, audit, clock);
    var guard = new Guard(signIns, address);
    var outbound =
        new GuardedHttp(
            new AddressRule(settings.recipeHosts),
            InetAddress::getAllByName,
            timeline,
            "Baton/" + Baton.version());
    var oauth = new OAuth(database, access, address, guard, outbound, audit, clock);
    var mcp =
        new McpEndpoint(
            oauth.bearers(), access.milestones(), tools, dispatcher, timeline, Baton.version());
    var reports =
        new Reports(
            database,
            access,
            pages,
            new HandoffEvents(store, pages),
            new Visits(pages, access.identities(), crawler),
            address,
            settings.pageRetention,
            audit,
            clock);

    access.changes().listen(endings::cancelThoseWithoutRight);
    access.changes().catchUp();
    timeline.every(ACCESS_POLL, access.changes()::catchUp);
    var health = new Health(database, runId);
    timeline.every(HEALTH_CHECK, health::check);
    var expiry = new HandoffExpiry(database, access, store, endings, connections, clock);
    timeline.every(EXPIRY_SWEEP, expiry::sweep);
    timeline.every(
        CLEAN_UP,
        () -> {
          shelf.removeExpired();
          store.forgetBefore(clock.millis() - settings.handoffRetention.toMillis());
          envelopes.forgetBefore(clock.millis() - settings.envelopeRetention.toMillis());
          pages.forgetBefore(clock.millis() - MEMORY.toMillis());
          access.pairings().forgetBefore(clock.millis() - MEMORY.toMillis());
        });

    WebServer server = own(web.join());
    server.start(
        oauth.bearers(),
        audit,
        mcp,
        new Reception(access, connections, reports, audit),
        List.of(
            new Console(
                guard,
                database,
                access,
                audit,
                connections,
                handoffs,
                crawler,
                address,
                folder.extension(),
                clock),
            oauth,
            health,
            Metrics.behind(
                settings.metricsToken, audit, gauges(folder, connections, store, dispatcher)),
            new LinkPages(access, store, connections),
            new ToolRoutes(access.agents(), new PlainCalls(tools, dispatcher)),
            new FileRoutes(access.agents(), shelf, transfers, folder.files(), audit)));
    // Closed before the server, so that calls in flight still get their answers.
    own(new Stopping(server.door, handoffs.waits(), dispatcher, connections, settings.stopTimeout));
    timeline.start();
    audit.start(settings.auditRetention, folder.path().toFile()::getUsableSpace);
  }

  private List<Gauge> gauges(
      DataFolder folder, Connections connections, HandoffStore handoffs, Dispatcher dispatcher) {
    File file = folder.database().toFile();
    return List.of(
        new Gauge("baton.browsers.online", "Connected browsers", connections::count),
        new Gauge("baton.handoffs.unfinished", "Unfinished handoffs", handoffs::countUnfinished),
        new Gauge("baton.calls.running", "Tool calls in flight", dispatcher::running),
        new Gauge("baton.audit.waiting", "Audit entries not yet written", audit::waiting),
        new Gauge("baton.database.bytes", "The database's size", file::length),
        new Gauge("baton.disk.free.bytes", "Room on the data's disk", file::getUsableSpace),
        new Gauge(
            "baton.healthy", "1 while /healthz is ok", () -> database.fault().isEmpty() ? 1 : 0));
  }

  private <T extends AutoCloseable> T own(T part) {
    parts.push(part);
    return part;
  }

  @Override
  public synchronized void close() {
    while (!parts.isEmpty()) {
      try {
        parts.pop().close();
      } catch (Exception e) {
        LoggerFactory.getLogger(Relay.class)
            .warn("A part did not stop cleanly. {}", FailureException.failureOf(e).message());
      }
    }
  }
}
