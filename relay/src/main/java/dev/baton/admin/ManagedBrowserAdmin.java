package dev.baton.admin;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.baton.access.AccessStores;
import dev.baton.access.Browser;
import dev.baton.access.Workspace;
import dev.baton.audit.Actor;
import dev.baton.audit.Audit;
import dev.baton.audit.AuditEvent;
import dev.baton.cluster.RunningRelays;
import dev.baton.failure.FailureException;
import dev.baton.managed.BrowserFolder;
import dev.baton.managed.BrowserRequestStore;
import dev.baton.managed.ExtensionCopy;
import dev.baton.protocol.ErrorCode;
import dev.baton.protocol.SharedRules;
import dev.baton.store.DataFolder;
import dev.baton.store.Database;
import dev.baton.url.WebUrl;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/**
 * Applies and audits the operator's changes to managed browsers, for the command line and the
 * console. Only the running relay can start or stop one, so those requests go through the database.
 */
public record ManagedBrowserAdmin(
    Database database, AccessStores access, DataFolder folder, Audit audit, Actor actor) {
  /** Longer than the relay takes to stop a browser and then give up on starting it. */
  private static final Duration ANSWER_TIMEOUT = Duration.ofSeconds(60);

  private static final Duration POLL_INTERVAL = Duration.ofMillis(50);

  public Browser add(String name, Workspace workspace, boolean allowAllSites) {
    Browser browser = access.browsers().addManaged(name, workspace, allowAllSites);
    audit.record(eventOf("browser.add", browser).withDetail(allowAllSites ? "all sites" : null));
    return browser;
  }

  /** Throws unless the relay runs the browser of that name. */
  public Browser getNamed(String nameOrId) {
    Browser browser = access.browsers().getNamed(nameOrId);
    if (!browser.managed()) {
      throw FailureException.invalid(
          "%s is a person's own browser, and this is only for a managed one. Its person starts it, and adds a phone in Baton's popup. To unpair it, run: baton browser revoke"
              .formatted(browser.name()));
    }
    return browser;
  }

  /** As {@link #getNamed}, and also finds a revoked browser whose profile is still there. */
  public Browser getRemovable(String nameOrId) {
    return access.browsers().listRevokedManaged(nameOrId).stream()
        .filter(revoked -> access.browsers().find(nameOrId).isEmpty())
        .filter(revoked -> Files.exists(BrowserFolder.of(folder, revoked.id()).path()))
        .findFirst()
        .orElseGet(() -> getNamed(nameOrId));
  }

  /** Returns when the browser is online. */
  public void start(Browser browser) {
    if (!hasRunningRelay(browser)) {
      throw FailureException.invalid(
          (database.isShared() && browser.folder() != null
                  ? "The relay that has its profile"
                  : "The relay")
              + " is not running. Start it first: baton serve");
    }
    request(browser, BrowserRequestStore.Action.START);
    audit.record(eventOf("browser.start", browser));
  }

  /** Returns when its processes have ended. */
  public void stop(Browser browser) {
    if (hasRunningRelay(browser)) {
      request(browser, BrowserRequestStore.Action.STOP);
    }
    audit.record(eventOf("browser.stop", browser));
  }

  /** Revokes the browser, and deletes its profile. */
  public void remove(Browser browser) {
    // Revoked first, so that no call starts it again.
    access.browsers().revoke(browser.id());
    audit.record(eventOf("browser.remove", browser));
    if (hasRunningRelay(browser)) {
      request(browser, BrowserRequestStore.Action.DELETE);
    } else if (hasProfileHere(browser)) {
      BrowserFolder.of(folder, browser.id()).delete();
    } else {
      throw FailureException.invalid(
          "%s is revoked, but its profile stays, because the relay that has it is not running. Run this again with that relay's --data."
              .formatted(browser.name()));
    }
  }

  /** Returns a link that adds a phone to the browser. */
  public String inviteDevice(Browser browser, String relayUrl, Instant now) {
    if (!WebUrl.parse(relayUrl).supportsPasskeys()) {
      throw FailureException.invalid(
          "A phone's passkey needs an https host name, and the relay's address is %s. Put a proxy or a private tunnel such as Tailscale Serve in front of it, and run: baton serve --public-url https://NAME"
              .formatted(relayUrl));
    }
    boolean isRelayFolder = !database.isShared() || !folder.id().isEmpty();
    if (!isRelayFolder || !access.browsers().claimProfile(browser.id(), folderId())) {
      throw FailureException.invalid(
          "The invitation is written into the profile of %s. Add the phone in the console, or run this with the --data of the relay that has the profile."
              .formatted(browser.name()));
    }
    String invitation = new ExtensionCopy(BrowserFolder.of(folder, browser.id())).invite(now);
    audit.record(eventOf("device.invite", browser));
    return relayUrl + SharedRules.DEVICE_PATH + "#" + browser.id() + "." + invitation;
  }

  private String folderId() {
    return database.isShared() ? folder.id() : "";
  }

  private boolean hasProfileHere(Browser browser) {
    return browser.folder() == null || browser.folder().equals(folderId());
  }

  private boolean hasRunningRelay(Browser browser) {
    var relays = new RunningRelays(database, folder);
    return browser.folder() == null ? relays.any() : relays.anyOn(browser.folder());
  }

  private void request(Browser browser, BrowserRequestStore.Action action) {
    var requests = new BrowserRequestStore(database);
    String id = requests.add(browser.id(), action);
    try {
      String failure = awaitAnswer(browser, requests, id).failure();
      if (failure != null) {
        throw new FailureException(ErrorCode.BROWSER_OFFLINE, failure);
      }
    } finally {
      requests.delete(id);
    }
  }

  private BrowserRequestStore.Answer awaitAnswer(
      Browser browser, BrowserRequestStore requests, String id) {
    long deadline = System.nanoTime() + ANSWER_TIMEOUT.toNanos();
    while (deadline - System.nanoTime() > 0 && hasRunningRelay(browser)) {
      Uninterruptibles.sleepUninterruptibly(POLL_INTERVAL);
      Optional<BrowserRequestStore.Answer> answer = requests.findAnswer(id);
      if (answer.isPresent()) {
        return answer.get();
      }
    }
    throw new FailureException(
        ErrorCode.TIMEOUT, "The relay stopped, or did not answer. See its log, and try again.");
  }

  private AuditEvent eventOf(String action, Browser browser) {
    return AuditEvent.of(actor, action)
        .withWorkspace(browser.workspaceId())
        .withSubject(browser.name());
  }
}
