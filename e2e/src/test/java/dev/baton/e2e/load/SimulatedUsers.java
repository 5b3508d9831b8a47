package dev.baton.e2e.load;

import dev.baton.e2e.simulation.Account;
import dev.baton.e2e.simulation.CallResult;
import dev.baton.e2e.simulation.EventLoop;
import dev.baton.e2e.simulation.HttpConnectionPool;
import dev.baton.e2e.simulation.SimulatedAgent;
import dev.baton.e2e.simulation.SimulatedBrowser;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.IntSupplier;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.HdrHistogram.Histogram;

/** The simulated users of a relay, and the calls that their agents make. */
final class SimulatedUsers {
  /** How many calls are in flight when the relay is kept busy. */
  static final int CONCURRENCY = 64;

  private static final Duration CONNECT_TIMEOUT = Duration.ofMinutes(2);

  /**
   * A user with a browser and two agents. One agent has a page, and the other has a handoff that
   * stays unfinished.
   */
  static final class User {
    final SimulatedBrowser browser;
    final SimulatedAgent pageAgent;
    final SimulatedAgent handoffAgent;
    String pageId = "p";
    String handoffId = "";
    private int clicks;

    User(SimulatedBrowser browser, HttpConnectionPool connections, IntSupplier ports) {
      this.browser = browser;
      pageAgent = new SimulatedAgent(connections, ports, browser.account, 0);
      handoffAgent = new SimulatedAgent(connections, ports, browser.account, 1);
    }

    CompletableFuture<CallResult> click() {
      return pageAgent
          .call("browser_click", Map.of("page_id", pageId, "ref", "e" + ++clicks))
          .thenApply(CallResult::succeeded);
    }

    CompletableFuture<CallResult> snapshot() {
      return pageAgent
          .call("browser_snapshot", Map.of("page_id", pageId))
          .thenApply(CallResult::succeeded);
    }

    CompletableFuture<CallResult> openAndClose() {
      return pageAgent
          .open()
          .thenCompose(
              opened ->
                  pageAgent.call(
                      "browser_close", Map.of("page_id", opened.succeeded().string("page_id"))))
          .thenApply(CallResult::succeeded);
    }

    CompletableFuture<CallResult> handOffAndCancel() {
      return pageAgent
          .call("browser_handoff", Map.of("identity", pageAgent.host))
          .thenCompose(
              made ->
                  pageAgent.call(
                      "browser_handoff_cancel",
                      Map.of("handoff_id", made.succeeded().string("handoff_id"))))
          .thenApply(CallResult::succeeded);
    }

    /** The person presses Done as soon as the agent has sent its wait. */
    CompletableFuture<CallResult> handOffAndFinish() {
      return pageAgent
          .call("browser_handoff", Map.of("identity", pageAgent.host))
          .thenCompose(
              made -> {
                var id = made.succeeded().string("handoff_id");
                var wait = pageAgent.call("browser_handoff_wait", Map.of("handoff_id", id));
                browser.tabs.pressDone(id);
                return wait;
              })
          .thenApply(CallResult::succeeded);
    }

    /**
     * Opens the page and creates the handoff. The handoff is past its expiry time after a second,
     * so the relay's periodic sweep has to check it.
     */
    CompletableFuture<Void> openPageAndHandOff() {
      return pageAgent
          .open()
          .thenAccept(opened -> pageId = opened.succeeded().string("page_id"))
          .thenCompose(
              opened ->
                  handoffAgent.call(
                      "browser_handoff", Map.of("identity", handoffAgent.host, "ttl_s", 1)))
          .thenAccept(made -> handoffId = made.succeeded().string("handoff_id"));
    }
  }

  final List<User> all = new ArrayList<>();

  /** Gives the port for an agent's call, from the port that its browser is connected to. */
  IntUnaryOperator callPort = IntUnaryOperator.identity();

  private final EventLoop loop;
  private final IntSupplier browserPorts;
  private final HttpConnectionPool connections;
  private final Random random = new Random(1);

  SimulatedUsers(EventLoop loop, int port) {
    this(loop, () -> port);
  }

  /** {@code browserPorts} gives the port for each connection attempt of a browser. */
  SimulatedUsers(EventLoop loop, IntSupplier browserPorts) {
    this.loop = loop;
    this.browserPorts = browserPorts;
    connections = new HttpConnectionPool(loop);
  }

  /** Adds users until the relay has {@code size}, each with a page and a handoff. */
  void growTo(int size, String jdbcUrl) {
    var added = connect(loop.callOffThread(() -> Account.insertRange(jdbcUrl, all.size(), size)));
    runOnceEach(added, User::openPageAndHandOff);
  }

  private List<User> connect(List<Account> accounts) {
    var from = all.size();
    for (var account : accounts) {
      var browser = new SimulatedBrowser(loop, browserPorts, account, random);
      all.add(new User(browser, connections, () -> callPort.applyAsInt(browser.port())));
      if (all.size() % 500 == 0) {
        awaitOnline();
      }
    }
    awaitOnline();
    return all.subList(from, all.size());
  }

  void awaitOnline() {
    loop.runUntil(
        "every browser to be online",
        CONNECT_TIMEOUT,
        () -> all.stream().allMatch(user -> user.browser.isOnline()));
  }

  /** Cuts every browser's socket, and waits until all are back. */
  void reconnect() {
    all.forEach(user -> user.browser.cut());
    loop.runUntil(
        "the browsers to notice",
        CONNECT_TIMEOUT,
        () -> all.stream().anyMatch(user -> !user.browser.isOnline()));
    awaitOnline();
  }

  /** Runs {@code work} once for each of {@code some}. */
  void runOnceEach(List<User> some, Function<User, CompletableFuture<?>> work) {
    var rest = some.iterator();
    inParallel(CONCURRENCY, rest::hasNext, () -> work.apply(rest.next()));
  }

  /**
   * Runs {@code work} for random users for that long, and returns the latencies in microseconds.
   */
  Histogram runFor(Duration time, int concurrency, Function<User, CompletableFuture<?>> work) {
    var end = EventLoop.now() + time.toMillis();
    return runTimed(concurrency, latencies -> EventLoop.now() < end, work);
  }

  /**
   * Runs {@code work} for random users {@code count} times, one at a time, and returns the
   * latencies in microseconds.
   */
  Histogram runSequentially(int count, Function<User, CompletableFuture<?>> work) {
    return runTimed(1, latencies -> latencies.getTotalCount() < count, work);
  }

  private Histogram runTimed(
      int concurrency, Predicate<Histogram> more, Function<User, CompletableFuture<?>> work) {
    var latencies = new Histogram(3);
    inParallel(
        concurrency,
        () -> more.test(latencies),
        () -> {
          var start = System.nanoTime();
          return work.apply(all.get(random.nextInt(all.size())))
              .thenRun(() -> latencies.recordValue((System.nanoTime() - start) / 1000));
        });
    return latencies;
  }

  private void inParallel(
      int concurrency, BooleanSupplier more, Supplier<CompletableFuture<?>> work) {
    var workers = new ArrayList<CompletableFuture<Void>>();
    for (var i = 0; i < concurrency; i++) {
      workers.add(new CompletableFuture<>());
      repeat(more, work, workers.get(i));
    }
    workers.forEach(loop::await);
  }

  private static void repeat(
      BooleanSupplier more, Supplier<CompletableFuture<?>> work, CompletableFuture<Void> worker) {
    if (!more.getAsBoolean()) {
      worker.complete(null);
      return;
    }
    var unused =
        work.get()
            .whenComplete(
                (result, error) -> {
                  if (error == null) {
                    repeat(more, work, worker);
                  } else {
                    worker.completeExceptionally(error);
                  }
                });
  }
}
