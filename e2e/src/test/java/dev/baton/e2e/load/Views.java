package dev.baton.e2e.load;

import dev.baton.e2e.harness.Jvm;
import dev.baton.e2e.harness.Relay;
import dev.baton.e2e.simulation.Account;
import dev.baton.e2e.simulation.EventLoop;
import dev.baton.e2e.simulation.SimulatedBrowser;
import dev.baton.e2e.simulation.SimulatedView;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import org.HdrHistogram.Histogram;

/**
 * Measures how much 200 views on phones slow other calls, on a relay with a 256 MB heap. The views
 * have an event loop of their own, so that simulating them does not hold up the timed calls.
 */
public final class Views {
  private static final int VIEWS = 200;
  private static final int CALLERS = 20;
  private static final int ROUNDS = 3;
  private static final double TARGET_RATIO = 2;
  private static final Duration WARM_UP = Duration.ofSeconds(20);
  private static final Duration ROUND = Duration.ofSeconds(4);
  private static final Duration TIMEOUT = Duration.ofMinutes(1);

  /** Long enough for the pictures to fill the sockets' buffers, so that the relay stops reading. */
  private static final Duration FILL_TIME = Duration.ofSeconds(12);

  private final Relay relay;
  private final EventLoop viewLoop;
  private final SimulatedUsers callers;
  private final List<SimulatedBrowser> browsers;
  private List<SimulatedView> views = List.of();

  private Views(Relay relay, EventLoop callLoop, EventLoop viewLoop) {
    this.relay = relay;
    this.viewLoop = viewLoop;
    callers = new SimulatedUsers(callLoop, relay.port());
    callers.growTo(CALLERS, relay.jdbcUrl());
    var random = new Random(1);
    browsers =
        Account.insertRange(relay.jdbcUrl(), CALLERS, CALLERS + VIEWS).stream()
            .map(account -> new SimulatedBrowser(viewLoop, relay::port, account, random))
            .toList();
    viewLoop.runUntil(
        "every browser to be online",
        TIMEOUT,
        () -> browsers.stream().allMatch(SimulatedBrowser::isOnline));
  }

  /** Starts a relay, prints the figures, and returns whether the targets were met. */
  public static boolean measure() {
    var report = new LoadReport();
    try (var callLoop = new EventLoop();
        var viewLoop = new EventLoop();
        var relay = Relay.asShipped("-Xmx256m")) {
      new Views(relay, callLoop, viewLoop).measure(report);
    }
    return !report.anyMissed();
  }

  private void measure(LoadReport report) {
    openViews();
    clickFor(WARM_UP, SimulatedUsers.CONCURRENCY);
    closeViews();

    // The rounds alternate, so that a drift in the machine's speed affects both sides.
    var without = new Histogram(3);
    var with = new Histogram(3);
    var pictures = 0L;
    for (var round = 0; round < ROUNDS; round++) {
      without.add(clickFor(ROUND, 1));
      openViews();
      pictures -= acknowledgedPictures();
      with.add(clickFor(ROUND, 1));
      pictures += acknowledgedPictures();
      closeViews();
    }
    report.note(
        "Without views, a click takes a median of %.2f ms, p95 %.2f ms. The heap holds %d MB.",
        millis(without, 50), millis(without, 95), liveMegabytes());

    openViews();
    compare(
        report,
        "%d views (%,d pictures a second)"
            .formatted(VIEWS, pictures / ROUND.multipliedBy(ROUNDS).toSeconds()),
        with,
        without);
    views.forEach(view -> view.stallPhone(true));
    clickFor(FILL_TIME, 1);
    compare(report, "every phone stalled", clickFor(ROUND, 1), without);
    views.forEach(view -> view.stallPhone(false));
    closeViews();
  }

  private void compare(LoadReport report, String load, Histogram with, Histogram without) {
    var ratio = millis(with, 50) / millis(without, 50);
    report.target(
        ratio <= TARGET_RATIO,
        "With %s, a click takes a median of %.2f ms (%.2f times), p95 %.2f ms (%.2f times). The heap holds %d MB.",
        load,
        millis(with, 50),
        ratio,
        millis(with, 95),
        millis(with, 95) / millis(without, 95),
        liveMegabytes());
  }

  private static double millis(Histogram latencies, double percentile) {
    return latencies.getValueAtPercentile(percentile) / 1e3;
  }

  private void openViews() {
    views =
        browsers.stream()
            .map(browser -> new SimulatedView(viewLoop, relay.port(), browser))
            .toList();
    viewLoop.runUntil(
        "every view's first picture",
        TIMEOUT,
        () -> views.stream().allMatch(view -> view.acknowledgedPictures() > 0));
  }

  /** Fails if a picture was lost. */
  private void closeViews() {
    views.forEach(SimulatedView::stopSending);
    viewLoop.runUntil(
        "every picture to arrive",
        TIMEOUT,
        () -> views.stream().allMatch(SimulatedView::isCaughtUp));
    views.forEach(SimulatedView::close);
  }

  private long acknowledgedPictures() {
    return views.stream().mapToLong(SimulatedView::acknowledgedPictures).sum();
  }

  private Histogram clickFor(Duration time, int concurrency) {
    return viewLoop.callOffThread(
        () -> callers.runFor(time, concurrency, SimulatedUsers.User::click));
  }

  private long liveMegabytes() {
    return viewLoop.callOffThread(new Jvm(relay.program())::liveBytes) / 1_000_000;
  }
}
