package dev.baton.e2e.load;

import dev.baton.e2e.simulation.Account;
import dev.baton.e2e.simulation.CallResult;
import dev.baton.e2e.simulation.EventLoop;
import dev.baton.e2e.simulation.HttpConnectionPool;
import dev.baton.e2e.simulation.SimulatedAgent;
import dev.baton.e2e.simulation.SimulatedBrowser;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.HdrHistogram.Histogram;

/** The simulated people on one server, and the work that their agents do. */
final class SimulatedUsers {
  /** How many calls are in flight when the server is kept busy. */
  static final int CONCURRENCY = 64;

  private static final Duration CONNECT_TIMEOUT = Duration.ofMinutes(2);

  /** A person. One agent has a page, and the other has a handoff that stays unfinished. */
  static final class User {
    final SimulatedBrowser browser;
    final SimulatedAgent pageAgent;
    final SimulatedAgent handoffAgent;
    String pageId = "p";
    String handoffId = "";
    private int clicks;

    User(SimulatedBrowser browser, HttpConnectionPool connections) {
      this.browser = browser;
      pageAgent = new SimulatedAgent(connections, browser.account, 0);
      handoffAgent = new SimulatedAgent(connections, browser.account, 1);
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

    /** The handoff is overdue at once, and so is among those that the relay's sweep looks at. */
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
  private final EventLoop loop;
  private final int port;
  private final HttpConnectionPool connections;
  private final Random random = new Random(1);

  SimulatedUsers(EventLoop loop, int port) {
    this.loop = loop;
    this.port = port;
    connections = new HttpConnectionPool(loop, port);
  }

  /** Grows to that many people on a relay, each with a page and a handoff. */
  void growTo(int size, Path data) {
    var newcomers = connect(loop.callOffThread(() -> Account.insertRange(data, all.size(), size)));
    runOnceEach(newcomers, User::openPageAndHandOff);
  }

  List<User> connect(List<Account> residents) {
    var from = all.size();
    for (var account : residents) {
      all.add(new User(new SimulatedBrowser(loop, port, account, random), connections));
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

  /** Has each of {@code some} do the work once. */
  void runOnceEach(List<User> some, Function<User, CompletableFuture<?>> work) {
    var rest = some.iterator();
    inParallel(CONCURRENCY, rest::hasNext, () -> work.apply(rest.next()));
  }

  /** Has people chosen at random work for that long, and gives the microseconds that each took. */
  Histogram runFor(Duration time, int atOnce, Function<User, CompletableFuture<?>> work) {
    var end = EventLoop.now() + time.toMillis();
    return runTimed(atOnce, taken -> EventLoop.now() < end, work);
  }

  /** The same, for that many turns, one after another. */
  Histogram runSequentially(int turns, Function<User, CompletableFuture<?>> work) {
    return runTimed(1, taken -> taken.getTotalCount() < turns, work);
  }

  private Histogram runTimed(
      int atOnce, Predicate<Histogram> more, Function<User, CompletableFuture<?>> work) {
    var taken = new Histogram(3);
    inParallel(
        atOnce,
        () -> more.test(taken),
        () -> {
          var start = System.nanoTime();
          return work.apply(all.get(random.nextInt(all.size())))
              .thenRun(() -> taken.recordValue((System.nanoTime() - start) / 1000));
        });
    return taken;
  }

  private void inParallel(int atOnce, BooleanSupplier more, Supplier<CompletableFuture<?>> work) {
    var lanes = new ArrayList<CompletableFuture<Void>>();
    for (var i = 0; i < atOnce; i++) {
      lanes.add(new CompletableFuture<>());
      repeat(more, work, lanes.get(i));
    }
    lanes.forEach(loop::await);
  }

  private static void repeat(
      BooleanSupplier more, Supplier<CompletableFuture<?>> work, CompletableFuture<Void> lane) {
    if (!more.getAsBoolean()) {
      lane.complete(null);
      return;
    }
    var unused =
        work.get()
            .whenComplete(
                (result, error) -> {
                  if (error == null) {
                    repeat(more, work, lane);
                  } else {
                    lane.completeExceptionally(error);
                  }
                });
  }
}
