package dev.baton.managed;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElseGet;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.baton.access.AccessChanges;
import dev.baton.access.AccessStores;
import dev.baton.access.Browser;
import dev.baton.audit.Actor;
import dev.baton.audit.Audit;
import dev.baton.audit.AuditEvent;
import dev.baton.connection.Connections;
import dev.baton.connection.ManagedReports;
import dev.baton.connection.PageReports;
import dev.baton.failure.FailureException;
import dev.baton.protocol.BrowserId;
import dev.baton.protocol.ErrorCode;
import dev.baton.store.Database;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Starts managed browsers when they are wanted, again after a crash, and stops the idle ones. No
 * caller's future is completed under this object's lock.
 */
public final class ManagedBrowsers implements ManagedReports, AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(ManagedBrowsers.class);
  private static final int MAX_CRASHES = 5;
  private static final Duration CRASH_PERIOD = Duration.ofMinutes(5);

  /** Longer than the extension's slowest way to reconnect, an alarm every 30 s. */
  private static final Duration SILENCE_TIMEOUT = Duration.ofSeconds(40);

  /** The flags of {@code serve} that limit managed browsers. */
  public record Limits(Duration idleTimeout, int maxRunning) {}

  private static final class State {
    final Browser browser;
    final Deque<Long> crashTimes = new ArrayDeque<>();
    String lastCrash = "";
    @Nullable Run run;

    /** Set while somebody waits for the browser to connect. */
    @Nullable CompletableFuture<Boolean> wanted;

    int users;
    long usedAt;
    long onlineAt;

    State(Browser browser) {
      this.browser = browser;
    }
  }

  private final Launcher launcher;
  private final Limits limits;
  private final AccessStores access;
  private final ManagedPageStore store;
  private final PageReports pages;
  private final Connections connections;
  private final Audit audit;
  private final Clock clock;
  private final Map<BrowserId, State> states = new HashMap<>();

  /** The outcomes of starts that are not yet stored: each failure's cause, or empty. */
  private final Map<BrowserId, Optional<String>> outcomes = new ConcurrentHashMap<>();

  private boolean closed;

  public ManagedBrowsers(
      Launcher launcher,
      Limits limits,
      Database database,
      AccessStores access,
      PageReports pages,
      Connections connections,
      Audit audit,
      Clock clock) {
    this.launcher = launcher;
    this.limits = limits;
    this.access = access;
    this.store = new ManagedPageStore(database, clock);
    this.pages = pages;
    this.connections = connections;
    this.audit = audit;
    this.clock = clock;
    access.browsers().listManagedWithoutFolder().stream()
        .filter(launcher::hasProfileOf)
        .forEach(browser -> access.browsers().claimProfile(browser.id(), launcher.folderId));
    store.markAllGone(launcher.folderId);
    connections.listenForOnline(this::onOnline);
    access.changes().listen(this::stopIfRevoked);
  }

  /** Whether a person at the relay's machine can see these browsers' windows. */
  public boolean haveWindows() {
    return launcher.screen == Screen.DESKTOP;
  }

  /**
   * Starts the browser unless it runs. Completes when it is online, or fails with the cause.
   *
   * @param firstUrl the page that its window opens on
   */
  public CompletableFuture<Boolean> start(Browser browser, @Nullable String firstUrl) {
    synchronized (this) {
      State state = states.computeIfAbsent(browser.id(), id -> new State(browser));
      state.usedAt = clock.millis();
      Run run = state.run;
      if (run == null) {
        Optional<String> refusal = launch(state, firstUrl);
        if (refusal.isPresent()) {
          outcomes.put(browser.id(), refusal);
          return failedFuture(notStarted(browser, refusal.get()));
        }
      } else if (isUsable(run) && connections.isOnline(browser.id())) {
        return completedFuture(true);
      }
      if (state.wanted == null) {
        state.wanted = new CompletableFuture<>();
      }
      return state.wanted.copy();
    }
  }

  /** As {@link #start}, and the browser does not count as idle before {@code done} completes. */
  public synchronized CompletableFuture<Boolean> use(Browser browser, CompletableFuture<?> done) {
    CompletableFuture<Boolean> online = start(browser, null);
    State state = requireNonNull(states.get(browser.id()));
    state.users++;
    var unused = done.whenComplete((result, error) -> release(state));
    return online;
  }

  private synchronized void release(State state) {
    state.users--;
    state.usedAt = clock.millis();
  }

  /** As {@link #start}, also for a browser that has crashed too often. */
  synchronized CompletableFuture<Boolean> startForOperator(Browser browser) {
    Optional.ofNullable(states.get(browser.id())).ifPresent(state -> state.crashTimes.clear());
    return start(browser, null);
  }

  /** Completes when its processes have ended. */
  CompletableFuture<Boolean> stop(BrowserId id) {
    State state;
    Run run;
    CompletableFuture<Boolean> wanted;
    synchronized (this) {
      state = states.get(id);
      if (state == null || state.run == null) {
        return completedFuture(true);
      }
      run = state.run;
      wanted = takeWanted(state);
      run.restartsAfterCrash = false;
      run.stop.complete(new Run.Stopped());
    }
    wanted.completeExceptionally(notStarted(state.browser, "It was stopped."));
    return run.ended;
  }

  /** Stops the browser, and deletes its profile. */
  CompletableFuture<Boolean> delete(BrowserId id) {
    return stop(id)
        .thenApply(
            stopped -> {
              launcher.folderOf(id).delete();
              return true;
            });
  }

  /** The periodic job. */
  public void sweep() {
    stopIdleAndSilent();
    outcomes.forEach(
        (id, cause) -> {
          access.browsers().setStartFailure(id, launcher.folderId, cause.orElse(null));
          outcomes.remove(id, cause);
        });
  }

  private synchronized void stopIdleAndSilent() {
    long now = clock.millis();
    for (State state : states.values()) {
      Run run = state.run;
      if (run == null || !isUsable(run)) {
        continue;
      }
      if (connections.isOnline(state.browser.id())) {
        state.onlineAt = now;
      }
      if (state.users > 0 || store.isInUse(state.browser.id())) {
        state.usedAt = now;
      }
      if (now - state.usedAt >= limits.idleTimeout.toMillis()) {
        LOG.info("Stopping the idle browser {}", state.browser.name());
        run.stop.complete(new Run.Stopped());
      } else if (now - state.onlineAt >= SILENCE_TIMEOUT.toMillis()) {
        run.stop.complete(new Run.Crashed("It stopped answering."));
      }
    }
  }

  @Override
  public synchronized void onUsed(BrowserId id) {
    Optional.ofNullable(states.get(id)).ifPresent(state -> state.usedAt = clock.millis());
  }

  private void onOnline(BrowserId id) {
    CompletableFuture<Boolean> wanted;
    synchronized (this) {
      State state = states.get(id);
      if (state == null || state.run == null || state.run.stop.isDone()) {
        return;
      }
      state.run.connected.complete(true);
      outcomes.put(id, Optional.empty());
      state.usedAt = clock.millis();
      state.onlineAt = state.usedAt;
      wanted = takeWanted(state);
    }
    wanted.complete(true);
  }

  private void stopIfRevoked(AccessChanges.Change change) {
    BrowserId id = change.browserId();
    if (id != null && hasStarted(id) && access.browsers().get(id).revoked()) {
      var unused = stop(id);
    }
  }

  private synchronized boolean hasStarted(BrowserId id) {
    return states.containsKey(id);
  }

  /** Returns why not, if the browser may not start now. */
  private Optional<String> launch(State state, @Nullable String firstUrl) {
    Optional<String> refusal = refusalOf(state);
    if (refusal.isEmpty()) {
      var run = new Run();
      state.run = run;
      Runnable work = () -> onEnded(state, run, run.execute(launcher, state.browser, firstUrl));
      new Thread(work, "browser " + state.browser.id()).start();
    }
    return refusal;
  }

  private Optional<String> refusalOf(State state) {
    if (closed) {
      return Optional.of("The relay is stopping.");
    }
    if (access.browsers().get(state.browser.id()).revoked()) {
      return Optional.of("It has been removed.");
    }
    if (!access.browsers().claimProfile(state.browser.id(), launcher.folderId)) {
      return Optional.of("Its profile is in the data folder of another relay.");
    }
    state.crashTimes.removeIf(time -> time + CRASH_PERIOD.toMillis() <= clock.millis());
    if (state.crashTimes.size() >= MAX_CRASHES) {
      return Optional.of(
          "It has crashed %d times in %d minutes. %s Try again later, or run “baton browser start NAME”."
              .formatted(MAX_CRASHES, CRASH_PERIOD.toMinutes(), state.lastCrash));
    }
    long running =
        states.values().stream()
            .filter(each -> each.run != null && !each.run.stop.isDone())
            .count();
    return running < limits.maxRunning
        ? Optional.empty()
        : Optional.of(
            "The relay already runs its limit of %d (--max-browsers). Try again when another is idle, or stop one with “baton browser stop NAME”."
                .formatted(limits.maxRunning));
  }

  private void onEnded(State state, Run run, Run.End end) {
    Optional<String> failure = Optional.empty();
    CompletableFuture<Boolean> wanted = new CompletableFuture<>();
    try {
      pages.replaceAll(state.browser, List.of());
    } catch (RuntimeException e) {
      LOG.warn("Pages stay listed: {}", FailureException.failureOf(e).message());
    }
    synchronized (this) {
      state.run = null;
      if (end instanceof Run.NotStarted notStarted) {
        failure = Optional.of(notStarted.cause());
      } else if (end instanceof Run.Crashed crashed) {
        recordCrash(state, crashed.cause());
      }
      boolean restarts = end instanceof Run.Crashed && run.restartsAfterCrash;
      if (failure.isEmpty() && (restarts || state.wanted != null)) {
        failure = launch(state, null);
      }
      if (failure.isPresent()) {
        outcomes.put(state.browser.id(), failure);
        wanted = takeWanted(state);
      }
    }
    if (failure.isPresent()) {
      FailureException error = notStarted(state.browser, failure.get());
      LOG.warn("{}", error.getMessage());
      wanted.completeExceptionally(error);
    }
    run.ended.complete(true);
  }

  private void recordCrash(State state, String cause) {
    state.crashTimes.add(clock.millis());
    state.lastCrash = cause;
    LOG.warn("The browser {} crashed. {}", state.browser.name(), cause);
    audit.record(
        AuditEvent.of(Actor.RELAY, "browser.crash")
            .withWorkspace(state.browser.workspaceId())
            .withSubject(state.browser.name()));
  }

  private static boolean isUsable(Run run) {
    return run.connected.isDone() && !run.stop.isDone();
  }

  /** Never null: if nobody waits, it is a future that nobody has. */
  private static CompletableFuture<Boolean> takeWanted(State state) {
    CompletableFuture<Boolean> wanted = requireNonNullElseGet(state.wanted, CompletableFuture::new);
    state.wanted = null;
    return wanted;
  }

  private static FailureException notStarted(Browser browser, String cause) {
    return new FailureException(
        ErrorCode.BROWSER_OFFLINE,
        "The relay could not start the browser %s. %s".formatted(browser.name(), cause));
  }

  /** Stops all browsers at once, and waits for them. */
  @Override
  public void close() {
    List<BrowserId> all;
    synchronized (this) {
      closed = true;
      all = List.copyOf(states.keySet());
    }
    all.stream().map(this::stop).toList().forEach(CompletableFuture::join);
  }
}
