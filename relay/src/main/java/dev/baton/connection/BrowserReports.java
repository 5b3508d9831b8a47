package dev.baton.connection;

import com.google.common.base.Ascii;
import dev.baton.access.AccessStores;
import dev.baton.access.Browser;
import dev.baton.audit.Actor;
import dev.baton.audit.Audit;
import dev.baton.audit.AuditEvent;
import dev.baton.failure.FailureException;
import dev.baton.protocol.BrowserId;
import dev.baton.protocol.ErrorCode;
import dev.baton.protocol.Event;
import dev.baton.protocol.Failure;
import dev.baton.protocol.FromExtension;
import dev.baton.protocol.FromRelay;
import dev.baton.protocol.Protocol;
import dev.baton.store.Database;
import dev.baton.store.Signal;
import dev.baton.url.RelayAddress;
import dev.baton.url.Site;
import java.time.Clock;
import java.time.Duration;
import java.util.Comparator;
import java.util.Objects;
import java.util.Optional;

/** Applies the frames that a connected browser sends, and builds the welcome for its hello. */
public final class BrowserReports {
  private final Database database;
  private final AccessStores access;
  private final PageReports pages;
  private final HandoffReports handoffs;
  private final SiteReports sites;
  private final DemonstrationReports demonstrations;
  private final DeviceReports devices;
  private final ManagedReports managed;
  private final HostLookups hosts = new HostLookups();
  private final RelayAddress address;
  private final Duration idlePageTimeout;
  private final Audit audit;
  private final Clock clock;

  public BrowserReports(
      Database database,
      AccessStores access,
      PageReports pages,
      HandoffReports handoffs,
      SiteReports sites,
      DemonstrationReports demonstrations,
      ManagedReports managed,
      RelayAddress address,
      Duration idlePageTimeout,
      Audit audit,
      Clock clock) {
    this.database = database;
    this.access = access;
    this.pages = pages;
    this.handoffs = handoffs;
    this.sites = sites;
    this.demonstrations = demonstrations;
    this.devices = new DeviceReports(database, access.devices(), audit);
    this.managed = managed;
    this.address = address;
    this.idlePageTimeout = idlePageTimeout;
    this.audit = audit;
    this.clock = clock;
  }

  /** Empty if the browser has been revoked since it was authenticated. */
  Optional<FromRelay.Welcome> buildWelcome(Connection connection, FromExtension.Hello hello) {
    Browser browser = connection.browser;
    return database.transactionOn(
        browser.id(),
        () -> {
          if (access.browsers().get(browser.id()).revoked()) {
            return Optional.empty();
          }
          if (!access
              .browsers()
              .setOnline(
                  browser.id(), connection.relay, hello.version(), connection.supportsDevices)) {
            throw replaced();
          }
          database.signal(Signal.BROWSER_CONNECTED, browser.id().value());
          pages.replaceAll(browser, hello.pages());
          Optional.ofNullable(hello.devices()).ifPresent(all -> devices.replaceAll(browser, all));
          hello.events().stream()
              .sorted(Comparator.comparingLong(Event::number))
              .forEach(event -> apply(browser, event));
          return Optional.of(
              new FromRelay.Welcome(
                  Protocol.VERSION,
                  clock.millis(),
                  browser.name(),
                  access.workspaces().get(browser.workspaceId()).name(),
                  address.publicUrl().origin(),
                  address.origins(),
                  idlePageTimeout.toMillis(),
                  access.browsers().get(browser.id()).lastEvent(),
                  access.rosterOf(browser),
                  handoffs.takeOffersForWelcome(browser),
                  true,
                  true));
        });
  }

  void receive(Connection connection, FromExtension frame) {
    if (frame instanceof FromExtension.Succeeded succeeded) {
      connection.onSucceeded(succeeded);
    } else if (frame instanceof FromExtension.Failed failed) {
      connection.onFailed(failed);
    } else if (frame instanceof FromExtension.Ping ping) {
      boolean wasPaused = connection.isPaused();
      if (wasPaused != Boolean.TRUE.equals(ping.paused()) && database.isShared()) {
        store(connection, () -> access.browsers().setPaused(connection.browser.id(), !wasPaused));
      }
      connection.onPing(ping);
    } else if (frame instanceof FromExtension.PageOwned owned) {
      store(connection, () -> pages.setOwner(connection.browser, owned.page()));
    } else if (frame instanceof FromExtension.PageGone gone) {
      boolean leftSite = Boolean.TRUE.equals(gone.leftSite());
      store(connection, () -> pages.markGone(connection.browser, gone.pageId(), leftSite));
    } else if (frame instanceof FromExtension.SiteFacts facts) {
      sites.onFacts(connection.browser, facts);
    } else if (frame instanceof FromExtension.SaveDemonstration demonstration) {
      connection.send(save(connection.browser, demonstration));
    } else if (frame instanceof FromExtension.Happened happened) {
      store(connection, () -> apply(connection.browser, happened.event()));
      access.changes().notifyPending();
      connection.send(new FromRelay.Acknowledged(happened.event().number()));
    } else if (frame instanceof FromExtension.DevicesChanged changed) {
      store(connection, () -> devices.replaceAll(connection.browser, changed.devices()));
    } else if (frame instanceof FromExtension.PracticeDone) {
      access.setUp().markPractised(connection.browser.id());
    } else if (frame instanceof FromExtension.InUse) {
      managed.onUsed(connection.browser.id());
    } else if (frame instanceof FromExtension.LookUpHost lookUp && connection.browser.managed()) {
      hosts.answer(connection, lookUp.host());
    } else if (frame instanceof FromExtension.Unpair) {
      access.browsers().revoke(connection.browser.id());
      audit.record(
          auditEventOf(connection.browser, "browser.revoke")
              .withSubject(connection.browser.name()));
      access.changes().notifyPending();
    } else {
      connection.close();
    }
  }

  /** Refuses what a relay that was paused reads from a socket that the browser has long left. */
  private void store(Connection connection, Runnable write) {
    BrowserId id = connection.browser.id();
    database.atomicallyOn(
        id,
        () -> {
          if (!Objects.equals(access.browsers().get(id).relay(), connection.relay)) {
            throw replaced();
          }
          write.run();
        });
  }

  private static FailureException replaced() {
    return new FailureException(ErrorCode.BROWSER_OFFLINE, "This relay no longer has the browser.");
  }

  /**
   * Stores the event's number in the same transaction as its effect, so it is applied only once.
   */
  private void apply(Browser browser, Event event) {
    if (!access.browsers().markEventApplied(browser.id(), event.number())) {
      return;
    }
    if (event.change() instanceof Event.HandoffMoved moved) {
      handoffs.onMoved(browser, moved);
    } else if (event.change() instanceof Event.SiteAllowed allowed) {
      siteOf(allowed.origin()).ifPresent(site -> allow(site, browser));
    }
  }

  private FromRelay save(Browser browser, FromExtension.SaveDemonstration demonstration) {
    AuditEvent event = auditEventOf(browser, "recipe.teach");
    try {
      DemonstrationReports.Taught taught = demonstrations.save(browser, demonstration);
      audit.record(event.withSubject(taught.recipeId()));
      return taught.answer();
    } catch (RuntimeException e) {
      Failure failure = FailureException.failureOf(e);
      audit.recordRefusal(event.withOutcome(Ascii.toLowerCase(failure.code().name())));
      return new FromRelay.DemonstrationRefused(demonstration.id(), failure.message());
    }
  }

  private void allow(Site site, Browser browser) {
    access.identities().ensureFor(site, browser);
    database.afterCommit(
        () -> audit.record(auditEventOf(browser, "site.allow").withOrigin(site.origin().origin())));
  }

  private static AuditEvent auditEventOf(Browser browser, String action) {
    return AuditEvent.of(Actor.browser(browser.id(), browser.name()), action)
        .withWorkspace(browser.workspaceId());
  }

  /**
   * Empty for an invalid origin. Its event is still acknowledged, or it would be resent forever.
   */
  private Optional<Site> siteOf(String origin) {
    try {
      return Optional.of(Site.of(address.parseAllowed(origin)));
    } catch (FailureException noSite) {
      return Optional.empty();
    }
  }
}
