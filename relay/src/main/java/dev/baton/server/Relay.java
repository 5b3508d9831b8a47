package dev.baton.server;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Comparators;
import dev.baton.access.AccessStores;
import dev.baton.audit.Audit;
import dev.baton.connection.Handshake;
import dev.baton.console.OperatorGuard;
import dev.baton.console.SignInStore;
import dev.baton.console.pages.Console;
import dev.baton.extension.ExtensionFolder;
import dev.baton.failure.FailureException;
import dev.baton.managed.ChromiumProgram;
import dev.baton.managed.Launcher;
import dev.baton.mcp.McpEndpoint;
import dev.baton.monitoring.Health;
import dev.baton.monitoring.Metrics;
import dev.baton.oauth.OAuth;
import dev.baton.outbound.AddressRule;
import dev.baton.outbound.GuardedHttp;
import dev.baton.protocol.Protocol;
import dev.baton.recipe.crawling.Crawler;
import dev.baton.recipe.matching.Matcher;
import dev.baton.store.DataFolder;
import dev.baton.store.Database;
import dev.baton.store.DatabaseUrl;
import dev.baton.store.RelayLock;
import dev.baton.store.SettingStore;
import dev.baton.store.StoreException;
import dev.baton.time.Scheduler;
import dev.baton.token.Secrets;
import dev.baton.tools.RestCalls;
import dev.baton.url.RelayAddress;
import dev.baton.web.FileRoutes;
import dev.baton.web.LinkPages;
import dev.baton.web.ToolRoutes;
import dev.baton.web.WebServer;
import dev.baton.web.pipes.DevicePipes;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URISyntaxException;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * A running relay: it holds the port and the data folder, serves its {@link Services}, and stops
 * its parts in the reverse order of their start.
 */
public final class Relay implements AutoCloseable {
  /** The minimum time that shutdown waits for webhook responses, so that no message is repeated. */
  private static final Duration MIN_DELIVERY_TIMEOUT = Duration.ofSeconds(2);

  public final ListeningSocket listening;
  public final Database database;
  public final AccessStores access;
  public final Audit audit;
  public final SignInStore signIns;
  public final Scheduler scheduler;
  public final Services services;
  private final Deque<AutoCloseable> parts = new ArrayDeque<>();

  public Relay(
      DataFolder folder,
      @Nullable DatabaseUrl databaseUrl,
      Settings settings,
      Map<String, String> environment,
      Clock clock,
      Supplier<Matcher> matcher) {
    try {
      ListeningSocket bound = ListeningSocket.bind(settings);
      listening = bound;
      closeOnStop(bound.socket());
      closeOnStop(RelayLock.acquire(folder));
      // Starting is mostly loading classes, which two threads do in half the time.
      CompletableFuture<WebServer> web =
          CompletableFuture.supplyAsync(
              () ->
                  new WebServer(
                      bound.socket(),
                      bound.address(),
                      extensionIds(settings),
                      settings.limits.toLimits(Runtime.getRuntime().maxMemory())));
      database = closeOnStop(Database.open(folder, databaseUrl));
      unpackExtension(folder);
      access = AccessStores.in(database, clock);
      signIns = new SignInStore(database, clock);
      audit = closeOnStop(new Audit(database, clock));
      scheduler = closeOnStop(new Scheduler(clock));
      var chromium = new ChromiumProgram(settings.browsers.chromium, environment);
      var launcher = new Launcher(chromium, folder, access.browsers(), listening.localUrl());
      services = serve(web, folder, settings, launcher, clock, closeOnStop(matcher.get()));
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  private static void unpackExtension(DataFolder folder) {
    try {
      ExtensionFolder.unpack(folder.extension());
    } catch (IOException | URISyntaxException e) {
      throw StoreException.because("Cannot write the extension to " + folder.extension(), e);
    }
  }

  private static List<String> extensionIds(Settings settings) {
    return Stream.concat(Stream.of(Protocol.EXTENSION_ID), settings.extensionIds.stream()).toList();
  }

  private Services serve(
      CompletableFuture<WebServer> web,
      DataFolder folder,
      Settings settings,
      Launcher launcher,
      Clock clock,
      Matcher matcher) {
    RelayAddress address = listening.address();
    String runId = Secrets.newId("");
    closeOnStop(LastAddress.store(folder, database, listening, runId));
    Crawler crawler = closeOnStop(CrawlerFactory.forRelay(database, scheduler, clock, settings));
    var services =
        new Services(
            database, access, audit, scheduler, clock, address, folder, settings, launcher, crawler,
            matcher);
    closeOnStop(services.managed);
    new SettingStore(database).put("chromium", requireNonNullElse(settings.browsers.chromium, ""));
    closeOnStop(
        () ->
            services.notifications.stop(
                Comparators.max(settings.stopTimeout, MIN_DELIVERY_TIMEOUT)));
    var health = new Health(database, folder, runId);
    BackgroundJobs.schedule(scheduler, access, services, health, settings);

    var guard = new OperatorGuard(signIns, address, services.notifications.webhooks());
    var outbound =
        new GuardedHttp(
            new AddressRule(settings.recipeHosts),
            InetAddress::getAllByName,
            scheduler,
            "Baton/" + Version.CURRENT);
    var oauth =
        new OAuth(
            database, access, address, guard, outbound, !settings.noClientDocuments, audit, clock);
    var mcp =
        new McpEndpoint(
            oauth.authenticator(),
            access.setUp(),
            services.tools,
            services.dispatcher,
            scheduler,
            Version.CURRENT);

    WebServer server = closeOnStop(web.join());
    var pipes =
        new DevicePipes(
            access,
            services.handoffs.store(),
            services.connections,
            services.managed,
            scheduler,
            server.limits.pipes());
    server.start(
        oauth.authenticator(),
        audit,
        mcp,
        new Handshake(access, services.connections, services.reports, audit),
        pipes,
        List.of(
            new Console(
                guard,
                database,
                access,
                audit,
                services.connections,
                services.handoffs,
                services.notifications,
                crawler,
                address,
                folder,
                clock),
            oauth,
            health,
            Metrics.withToken(
                settings.metricsToken, audit, Gauges.of(folder, database, audit, services, pipes)),
            new LinkPages(
                access, services.handoffs, services.connections, services.managed, address),
            new ToolRoutes(access.agents(), new RestCalls(services.tools, services.dispatcher)),
            new FileRoutes(
                oauth.authenticator(),
                services.fileStore,
                services.transfers,
                folder.files(),
                audit)));
    // Closed before the server, so that calls in flight still get their answers.
    closeOnStop(
        new GracefulShutdown(
            server.inFlight,
            services.handoffs.waits(),
            services.dispatcher,
            services.connections,
            settings.stopTimeout));
    closeOnStop(pipes);
    scheduler.start();
    audit.start(settings.auditRetention, folder.path().toFile()::getUsableSpace);
    return services;
  }

  private <T extends AutoCloseable> T closeOnStop(T part) {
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
