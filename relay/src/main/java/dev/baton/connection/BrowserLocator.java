package dev.baton.connection;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.Multimaps;
import com.google.common.collect.SetMultimap;
import dev.baton.access.Browser;
import dev.baton.access.BrowserStore;
import dev.baton.cluster.Cluster;
import dev.baton.cluster.Member;
import dev.baton.cluster.Members;
import dev.baton.cluster.PeerException;
import dev.baton.failure.FailureException;
import dev.baton.protocol.BrowserId;
import dev.baton.store.Signal;
import dev.baton.time.Scheduler;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;

/** Finds the relay that has a browser, and waits for a browser that is on its way to one. */
public final class BrowserLocator {
  /** How long work waits for a browser whose relay has stopped or does not answer. */
  public static final Duration MOVE_TIMEOUT = Duration.ofSeconds(20);

  /** How long it waits after a browser disconnects by itself, or the only relay starts. */
  private static final Duration RECONNECT_TIMEOUT = Duration.ofSeconds(4);

  private static final Duration RETRY_INTERVAL = Duration.ofSeconds(1);
  private static final int MAX_CACHED_ROUTES = 100_000;

  /**
   * What to do wherever the browser turns out to be. {@code here} and {@code onOther} are tried
   * again if they fail with {@link PeerException#notRun}.
   *
   * @param withoutBrowser gets why: the browser is offline, or its relay was not reached in time
   * @param onWait is told that the work waits for the browser
   */
  public record Work<T>(
      Supplier<CompletableFuture<T>> here,
      Function<Member, CompletableFuture<T>> onOther,
      Function<FailureException, CompletableFuture<T>> withoutBrowser,
      Runnable onWait) {}

  private final BrowserStore browsers;
  private final Connections connections;
  private final Members members;
  private final Scheduler scheduler;
  private final long startedAt;
  private final AtomicInteger waitingCount = new AtomicInteger();

  private final Executor threads;

  /** Saves a query for each call. A relay declines work for a browser that it does not have. */
  private final Cache<BrowserId, Long> routes =
      CacheBuilder.newBuilder().maximumSize(MAX_CACHED_ROUTES).build();

  private final SetMultimap<BrowserId, CompletableFuture<Boolean>> waiting =
      Multimaps.synchronizedSetMultimap(LinkedHashMultimap.create());

  private volatile boolean closed;

  /** Work that has waited goes on in {@code threads}. */
  public BrowserLocator(
      BrowserStore browsers,
      Connections connections,
      Cluster cluster,
      Scheduler scheduler,
      Executor threads) {
    this.browsers = browsers;
    this.connections = connections;
    this.members = cluster.members();
    this.scheduler = scheduler;
    this.startedAt = scheduler.now();
    this.threads = threads;
    connections.listenForOnline(this::onConnected);
    cluster.signals().listen(Signal.BROWSER_CONNECTED, id -> onConnected(new BrowserId(id)));
    cluster.signals().onReconnect(routes::invalidateAll);
  }

  /** Whether this relay has the browser's socket, or its profile. */
  public boolean isHere(BrowserId id) {
    return connections.isOnline(id) || hasProfileOf(browsers.get(id));
  }

  /** Whether this relay stops, and the browser will move to another. */
  public boolean isLeaving(BrowserId id) {
    return members.isStopping() && !connections.browserOf(id).managed();
  }

  /** How much work waits for a browser, and so has not begun. */
  public int waitingCount() {
    return waitingCount.get();
  }

  /** The first relay to start a managed browser makes its profile. */
  private boolean hasProfileOf(Browser browser) {
    return browser.managed()
        && (browser.folder() == null || browser.folder().equals(members.self().folder()));
  }

  /** Waits for the browser until {@code deadline} at most. */
  public <T> CompletableFuture<T> run(BrowserId id, long deadline, Work<T> work) {
    return attempt(id, Math.min(deadline, scheduler.now() + MOVE_TIMEOUT.toMillis()), work);
  }

  private <T> CompletableFuture<T> attempt(BrowserId id, long deadline, Work<T> work) {
    Optional<Member> cached =
        Optional.ofNullable(routes.getIfPresent(id)).flatMap(members::findOther);
    if (cached.isEmpty() && !connections.isOnline(id)) {
      return lookUp(id, deadline, work);
    }
    CompletableFuture<T> result =
        cached.isPresent() ? work.onOther.apply(cached.get()) : work.here.get();
    return result.exceptionallyCompose(
        error -> PeerException.isNotRun(error) ? lookUp(id, deadline, work) : failedFuture(error));
  }

  /** Listens before it reads, so that a connection in between is not missed. */
  private <T> CompletableFuture<T> lookUp(BrowserId id, long deadline, Work<T> work) {
    routes.invalidate(id);
    var connected = new CompletableFuture<Boolean>();
    waiting.put(id, connected);
    return completedFuture(id)
        .thenApply(browsers::get)
        .thenCompose(
            browser ->
                tryAt(browser, work)
                    .exceptionallyCompose(
                        error ->
                            PeerException.isNotRun(error)
                                ? retryLater(browser, connected, deadline, work)
                                : failedFuture(error)))
        .whenComplete((result, error) -> waiting.remove(id, connected));
  }

  private <T> CompletableFuture<T> tryAt(Browser browser, Work<T> work) {
    if (connections.isOnline(browser.id()) || hasProfileOf(browser)) {
      return work.here.get();
    }
    Optional<Member> relay =
        browser.managed()
            ? Optional.ofNullable(browser.folder()).flatMap(members::findOtherOn)
            : Optional.ofNullable(browser.relay()).flatMap(members::findOther);
    relay.ifPresent(found -> routes.put(browser.id(), found.number()));
    return relay.map(work.onOther).orElseGet(() -> failedFuture(PeerException.notRun()));
  }

  private <T> CompletableFuture<T> retryLater(
      Browser browser, CompletableFuture<Boolean> connected, long deadline, Work<T> work) {
    routes.invalidate(browser.id());
    long until = Math.min(deadline, expectedBy(browser));
    if (closed || scheduler.now() >= until) {
      return work.withoutBrowser.apply(
          browser.managed() || (browser.relay() != null && members.isShared())
              ? NoAnswerFailures.relayNotReached(browser.name())
              : NoAnswerFailures.offline(browser.name()));
    }
    work.onWait.run();
    waitingCount.incrementAndGet();
    return scheduler
        .completeOnDeadline(
            Math.min(until, scheduler.now() + RETRY_INTERVAL.toMillis()), connected, false)
        .thenComposeAsync(
            either -> {
              try {
                return lookUp(browser.id(), deadline, work);
              } finally {
                waitingCount.decrementAndGet();
              }
            },
            threads);
  }

  private long expectedBy(Browser browser) {
    if (browser.managed() || (browser.offlineSince() == null && members.isShared())) {
      return Long.MAX_VALUE;
    }
    long offlineSince = requireNonNullElse(browser.offlineSince(), scheduler.now());
    Duration timeout = browser.lostRelay() && members.isShared() ? MOVE_TIMEOUT : RECONNECT_TIMEOUT;
    long afterStart = members.isAlone() ? startedAt + RECONNECT_TIMEOUT.toMillis() : 0;
    return Math.max(offlineSince + timeout.toMillis(), afterStart);
  }

  private void onConnected(BrowserId id) {
    routes.invalidate(id);
    waiting.removeAll(id).forEach(connected -> connected.complete(true));
  }

  /** For shutdown: ends the current waits, and starts no more. */
  public void stopWaiting() {
    closed = true;
    List<BrowserId> all;
    synchronized (waiting) {
      all = List.copyOf(waiting.keySet());
    }
    all.forEach(this::onConnected);
  }
}
