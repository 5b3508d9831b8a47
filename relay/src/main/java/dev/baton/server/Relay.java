package dev.baton.server;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Comparators;
import com.google.common.collect.Lists;
import dev.baton.access.AccessStores;
import dev.baton.audit.Audit;
import dev.baton.cluster.Cluster;
import dev.baton.cluster.Members;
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
import dev.baton.tools.RestCalls;
import dev.baton.url.RelayAddress;
import dev.baton.url.WebUrl;
import dev.baton.web.FileRoutes;
import dev.baton.web.LinkPages;
import dev.baton.web.ToolRoutes;
import dev.baton.web.WebServer;
import dev.baton.web.forwarding.Destinations;
import dev.baton.web.forwarding.RequestForwarder;
import dev.baton.web.limits.ClientAddresses;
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
import java.util.function.Predicate;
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
  public final Cluster cluster;

  /** Fires deadlines, and so runs nothing that may take long. */
  public final Scheduler scheduler;

  public final Scheduler jobs;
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
      ListeningSocket bound = ListeningSocket.bind(settings, databaseUrl != null);
      listening = bound;
      closeOnStop(bound.socket());
      String nodeUrl = settings.cluster.nodeUrl(bound);
      Predicate<InetAddress> isProxy = settings.cluster.isTrustedProxy();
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
      String folderId = database.isShared() ? folder.id() : "";
      cluster = closeOnStop(Cluster.join(database, nodeUrl, folderId, clock));
      scheduler = closeOnStop(new Scheduler(clock));
      jobs = closeOnStop(new Scheduler(clock));
      var chromium = new ChromiumProgram(settings.browsers.chromium, environment);
      var launcher =
          new Launcher(chromium, folder, folderId, access.browsers(), listening.localUrl());
      services = serve(web, folder, settings, isProxy, launcher, clock, closeOnStop(matcher.get()));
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
      Predicate<InetAddress> isProxy,
      Launcher launcher,
      Clock clock,
      Matcher matcher) {
    Members members = cluster.members();
    RelayAddress address =
        listening
            .address()
            .withOtherRelays(
                () -> Lists.transform(members.others(), other -> WebUrl.parse(other.url())));
    String runId = LastAddress.runIdFor(database);
    warnIfLinksDiffer(address);
    closeOnStop(LastAddress.store(folder, database, listening));
    Crawler crawler = closeOnStop(CrawlerFactory.forRelay(database, scheduler, clock, settings));
    var services =
        new Services(
            database, cluster, access, audit, scheduler, clock, address, folder, settings, launcher,
            crawler, matcher);
    closeOnStop(services.managed);
    new SettingStore(database).put("chromium", requireNonNullElse(settings.browsers.chromium, ""));
    closeOnStop(
        () ->
            services.notifications.stop(
                Comparators.max(settings.stopTimeout, MIN_DELIVERY_TIMEOUT)));
    var health = new Health(database, folder, runId);
    BackgroundJobs.schedule(jobs, cluster, access, services, health, settings);

    var guard = new OperatorGuard(signIns, address, services.notifications.webhooks(), members);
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
            services.calls,
            cluster,
            scheduler,
            Version.CURRENT);

    WebServer server = closeOnStop(web.join());
    var pipes =
        new DevicePipes(
            access,
            services.handoffs.store(),
            services.sender,
            services.managed,
            cluster,
            scheduler,
            server.limits.pipes());
    if (database.isShared()) {
      services.fileStore.removeUnlisted();
    }
    cluster.start(database);
    listening.listen();
    server.start(
        oauth.authenticator(),
        audit,
        mcp,
        new ClientAddresses(isProxy, cluster.peers()),
        cluster.peers(),
        new RequestForwarder(
            new Destinations(
                members,
                services.fileStore,
                services.transfers,
                access.browsers(),
                services.handoffs.store()),
            cluster.peers()),
        new Handshake(access, services.connections, cluster, services.reports, audit),
        pipes,
        List.of(
            new Console(
                guard,
                database,
                access,
                audit,
                services.sender,
                services.handoffs,
                services.notifications,
                crawler,
                address,
                folder,
                clock),
            oauth,
            health,
            Metrics.withToken(
                settings.metricsToken,
                audit,
                Gauges.of(folder, database, members, audit, services, pipes)),
            new LinkPages(access, services.handoffs, services.sender, services.managed, address),
            new ToolRoutes(access.agents(), new RestCalls(services.tools, services.calls)),
            new FileRoutes(
                oauth.authenticator(),
                services.fileStore,
                services.transfers,
                folder.files(),
                audit)));
    // Closed before the server, so that calls in flight still get their answers.
    closeOnStop(new GracefulShutdown(server, services, cluster, settings.stopTimeout));
    closeOnStop(pipes);
    members.markServing();
    scheduler.start();
    jobs.start();
    audit.start(settings.auditRetention, folder.path().toFile()::getUsableSpace, members::isLeader);
    return services;
  }

  private void warnIfLinksDiffer(RelayAddress address) {
    String others = LastAddress.read(database);
    if (!cluster.members().isAlone() && !others.equals(address.link(""))) {
      LoggerFactory.getLogger(Relay.class)
          .warn(
              "This relay's links start with {}, and another's with {}. Give every relay the load balancer's address as --public-url.",
              address.link(""),
              others);
    }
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
