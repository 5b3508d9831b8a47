package dev.baton.e2e.bench;

import static dev.baton.e2e.bench.Report.format;

import dev.baton.e2e.bench.Rounds.Participant;
import dev.baton.e2e.bench.drivers.BatonWithPhone;
import dev.baton.e2e.bench.drivers.DriverPool;
import dev.baton.e2e.bench.drivers.LatencyProxy.Link;
import dev.baton.e2e.bench.phone.GiteaStory;
import dev.baton.e2e.bench.phone.PhonePages;
import dev.baton.e2e.bench.phone.RawScreencast;
import dev.baton.e2e.bench.phone.Stopwatch;
import dev.baton.e2e.bench.workloads.Trial;
import dev.baton.e2e.harness.Phone;
import dev.baton.e2e.harness.Site;
import dev.baton.e2e.load.Views;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The workloads of a handoff that is finished on a phone, each with its target. */
final class PhoneBench {
  private static final double MAX_TAP_RATIO = 1.5;
  private static final int MAX_FIRST_PICTURE_MS = 1000;
  private static final int MAX_SLOW_TAP_MS = 600;
  private static final int MAX_STORY_BYTES = 1_000_000;

  /** A longer round trip is measured without a target. */
  private static final Duration TARGET_ROUND_TRIP = Duration.ofMillis(150);

  private static final double SLOW_BITS_PER_SECOND = 1e6;
  private static final Duration SLOW_LINK_TIME = Duration.ofSeconds(20);
  private static final Duration IDLE_TIME = Duration.ofSeconds(5);

  /** Long enough for the sharp picture that follows a change. */
  private static final Duration REST = Duration.ofMillis(800);

  private final Options options;
  private final Report report;
  private final DriverPool drivers;
  private final Site site;
  private final PhonePages pages;
  private @Nullable Stopwatch stopwatch;

  PhoneBench(Options options, Report report, DriverPool drivers, Site site) {
    this.options = options;
    this.report = report;
    this.drivers = drivers;
    this.site = site;
    pages = new PhonePages(site);
  }

  void tap() {
    var baton = baton();
    var watch = stopwatch();
    var handoff = baton.handOff(pages.form());
    baton.phone().open(handoff);
    var chromium = baton.installation().chromium();
    try (var otherPhone = new Phone();
        var viewed = new RawScreencast(chromium, pages.form(), watch.pictureSize());
        var bare = new RawScreencast(chromium, pages.form(), watch.pictureSize())) {
      var participants =
          List.of(
              resting("Baton", watch::tap),
              resting("Raw CDP, with a viewer page", viewed.viewOn(otherPhone, site)),
              resting("Raw CDP, the client alone", bare.receiveHere()));
      var all = Rounds.run(participants, options.rounds());
      report.compare("From a tap on the phone to its picture", all);
      var ratio = all.get(0).median() / all.get(1).median();
      report.addPhone(
          "From tap to picture",
          format("%.2f times raw CDP with a viewer page", ratio),
          MAX_TAP_RATIO + " times",
          ratio <= MAX_TAP_RATIO);
    }
    baton.finish(handoff);
  }

  private static Participant resting(String label, Supplier<Trial> tap) {
    return new Participant(
        label,
        () -> {
          var trial = tap.get();
          Trial.sleep(REST);
          return trial;
        });
  }

  void firstPicture() {
    measureFirstPicture("First picture, in a worker that has just started", baton()::restartWorker);
    measureFirstPicture("First picture, at a later sign-in", () -> {});
  }

  private void measureFirstPicture(String label, Runnable afterHandoff) {
    var baton = baton();
    var watch = stopwatch();
    var series = new Series(label);
    for (var round = 0; round < Math.min(options.fewRounds(), 5); round++) {
      var handoff = baton.handOff(pages.form());
      afterHandoff.run();
      Trial.sleep(REST);
      baton.phone().open(handoff);
      series.add(watch.firstPicture());
      baton.finish(handoff);
    }
    report.addPhone(
        label,
        format("median %.0f ms, longest %.0f ms", series.median(), series.millis(1)),
        MAX_FIRST_PICTURE_MS + " ms",
        series.millis(1) <= MAX_FIRST_PICTURE_MS);
  }

  void slowLink(Duration roundTrip) {
    baton().proxy().setLink(new Link(roundTrip, SLOW_BITS_PER_SECOND));
    measureSlowTaps("dense text", pages.denseText(), roundTrip);
    measureSlowTaps("moving noise", pages.noise(), roundTrip);
    baton().proxy().setLink(Link.LOCAL);
  }

  /** Taps after pauses of random length, so that some taps meet a picture that is on its way. */
  private void measureSlowTaps(String content, String url, Duration roundTrip) {
    var baton = baton();
    var watch = stopwatch();
    var handoff = baton.handOff(url);
    baton.phone().open(handoff);
    var random = new Random(1);
    var taps = new ArrayList<Trial>();
    for (var end = Instant.now().plus(SLOW_LINK_TIME); Instant.now().isBefore(end); ) {
      Trial.sleep(Duration.ofMillis(random.nextInt(100, 1000)));
      taps.add(watch.tap());
    }
    baton.finish(handoff);

    var all = Series.of(taps);
    var third = Math.max(taps.size() / 3, 1);
    var first = Series.of(taps.subList(0, third));
    var last = Series.of(taps.subList(taps.size() - third, taps.size()));
    var label =
        format("Tap at 1 Mbit/s and a round trip of %d ms, on %s", roundTrip.toMillis(), content);
    var measured =
        format(
            "median %.0f ms, longest of %d taps %.0f ms; first third %.0f ms, last third %.0f ms",
            all.median(), taps.size(), all.millis(1), first.median(), last.median());
    if (roundTrip.equals(TARGET_ROUND_TRIP)) {
      // A tap's delay varies with how much of an earlier picture it has to wait for.
      var grows = last.median() > first.millis(1);
      var isMet = all.millis(1) < MAX_SLOW_TAP_MS && !grows;
      report.addPhone(label, measured, MAX_SLOW_TAP_MS + " ms, and no growth", isMet);
    } else {
      report.addPhone(label, measured);
    }
  }

  void bytes() {
    var bytes = GiteaStory.bytesOf(baton());
    report.addPhone(
        "A second factor on Gitea, from the link to Done",
        format("%,d kB", bytes / 1000),
        "1 MB",
        bytes < MAX_STORY_BYTES);
    measureIdleBytes("A still page with a focused field", pages.form());
    measureIdleBytes("A page with a countdown in seconds", pages.countdown());
  }

  private void measureIdleBytes(String label, String url) {
    var baton = baton();
    var handoff = baton.handOff(url);
    baton.phone().open(handoff);
    baton.phone().type("Code", "1");
    Trial.sleep(REST.multipliedBy(3));
    var before = baton.proxy().bytes();
    Trial.sleep(IDLE_TIME);
    report.addPhone(
        label, format("%,d bytes in %d s", baton.proxy().bytes() - before, IDLE_TIME.toSeconds()));
    baton.finish(handoff);
  }

  void views() {
    report.addPhone(
        "200 simulated views in a 256 MB heap",
        "printed above",
        "other calls at most twice as slow",
        Views.measure());
  }

  private BatonWithPhone baton() {
    return drivers.withPhone(site.origin());
  }

  private Stopwatch stopwatch() {
    if (stopwatch == null) {
      stopwatch = new Stopwatch(baton().phone());
    }
    return stopwatch;
  }
}
