package dev.baton.e2e.load;

import dev.baton.e2e.simulation.Answer;
import dev.baton.e2e.simulation.HttpLines;
import dev.baton.e2e.simulation.Loop;
import dev.baton.e2e.simulation.Resident;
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
final class Crowd {
  /** How many calls are in flight when the server is kept busy. */
  static final int AT_ONCE = 64;

  private static final Duration PATIENCE = Duration.ofMinutes(2);

  /** A person. One agent has a page, and the other has a handoff that stays unfinished. */
  static final class Member {
    final SimulatedBrowser browser;
    final SimulatedAgent driver;
    final SimulatedAgent asker;
    String pageId = "p";
    String handoffId = "";
    private int clicks;

    Member(SimulatedBrowser browser, HttpLines lines) {
      this.browser = browser;
      driver = new SimulatedAgent(lines, browser.resident, 0);
      asker = new SimulatedAgent(lines, browser.resident, 1);
    }

    CompletableFuture<Answer> click() {
      return driver
          .call("browser_click", Map.of("page_id", pageId, "ref", "e" + ++clicks))
          .thenApply(Answer::succeeded);
    }

    CompletableFuture<Answer> look() {
      return driver
          .call("browser_snapshot", Map.of("page_id", pageId))
          .thenApply(Answer::succeeded);
    }

    CompletableFuture<Answer> openAndClose() {
      return driver
          .open()
          .thenCompose(
              opened ->
                  driver.call(
                      "browser_close", Map.of("page_id", opened.succeeded().string("page_id"))))
          .thenApply(Answer::succeeded);
    }

    CompletableFuture<Answer> askAndCancel() {
      return driver
          .call("browser_handoff", Map.of("identity", driver.host))
          .thenCompose(
              made ->
                  driver.call(
                      "browser_handoff_cancel",
                      Map.of("handoff_id", made.succeeded().string("handoff_id"))))
          .thenApply(Answer::succeeded);
    }

    /** The handoff is overdue at once, and so is among those that the relay's sweep looks at. */
    CompletableFuture<Void> moveIn() {
      return driver
          .open()
          .thenAccept(opened -> pageId = opened.succeeded().string("page_id"))
          .thenCompose(
              opened -> asker.call("browser_handoff", Map.of("identity", asker.host, "ttl_s", 1)))
          .thenAccept(made -> handoffId = made.succeeded().string("handoff_id"));
    }
  }

  final List<Member> members = new ArrayList<>();
  private final Loop loop;
  private final int port;
  private final HttpLines lines;
  private final Random random = new Random(1);

  Crowd(Loop loop, int port) {
    this.loop = loop;
    this.port = port;
    lines = new HttpLines(loop, port);
  }

  /** Grows to that many people on a relay, each with a page and a handoff. */
  void growTo(int size, Path data) {
    var newcomers = connect(loop.meanwhile(() -> Resident.settle(data, members.size(), size)));
    each(newcomers, Member::moveIn);
  }

  List<Member> connect(List<Resident> residents) {
    var from = members.size();
    for (var resident : residents) {
      members.add(new Member(new SimulatedBrowser(loop, port, resident, random), lines));
      if (members.size() % 500 == 0) {
        awaitOnline();
      }
    }
    awaitOnline();
    return members.subList(from, members.size());
  }

  void awaitOnline() {
    loop.runUntil(
        "every browser to be online",
        PATIENCE,
        () -> members.stream().allMatch(member -> member.browser.isOnline()));
  }

  /** Has each of {@code some} do the work once. */
  void each(List<Member> some, Function<Member, CompletableFuture<?>> work) {
    var rest = some.iterator();
    inParallel(AT_ONCE, rest::hasNext, () -> work.apply(rest.next()));
  }

  /** Has people chosen at random work for that long, and gives the microseconds that each took. */
  Histogram during(Duration time, int atOnce, Function<Member, CompletableFuture<?>> work) {
    var end = Loop.now() + time.toMillis();
    return timed(atOnce, taken -> Loop.now() < end, work);
  }

  /** The same, for that many turns, one after another. */
  Histogram inTurn(int turns, Function<Member, CompletableFuture<?>> work) {
    return timed(1, taken -> taken.getTotalCount() < turns, work);
  }

  private Histogram timed(
      int atOnce, Predicate<Histogram> more, Function<Member, CompletableFuture<?>> work) {
    var taken = new Histogram(3);
    inParallel(
        atOnce,
        () -> more.test(taken),
        () -> {
          var start = System.nanoTime();
          return work.apply(members.get(random.nextInt(members.size())))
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
