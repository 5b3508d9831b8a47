package dev.baton.e2e.bench;

import static dev.baton.e2e.bench.Report.format;

import dev.baton.e2e.bench.workloads.Trial;
import dev.baton.e2e.harness.ManagedRelay;
import dev.baton.e2e.harness.ManagedRelay.Machine;
import dev.baton.e2e.harness.Reply;
import dev.baton.e2e.harness.Site;
import dev.baton.e2e.harness.Unchecked;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a browser that the relay runs costs to start, while it is idle, and once it has stopped. */
record ManagedBench(Options options, Report report, Site site) {
  private static final int MAX_COLD_CALL_MS = 3000;

  /** Long enough for Chromium to finish the work that follows its start. */
  private static final Duration REST = Duration.ofSeconds(30);

  private static final Duration IDLE_TIME = Duration.ofSeconds(20);
  private static final Pattern PROPORTIONAL_KB = Pattern.compile("(?m)^Pss:\\s+(\\d+)");

  void run() {
    measure("under Xvfb", Machine.WITH_XVFB);
    measure("headless", Machine.WITHOUT_XVFB);
  }

  private void measure(String how, Machine machine) {
    var url = site.page("/", "<h1>Inbox</h1><a href=/next>Next</a>");
    try (var managed = ManagedRelay.asShipped(machine)) {
      managed.relay.addHost(site.host(), "127.0.0.1");
      managed.relay.cli("browser", "add", "desk");
      managed.setChromiumFlags("--remote-debugging-port=0");
      var pending = new Reply[1];
      var first = time(() -> pending[0] = managed.agent.attempt("browser_open", "url", url));
      report.addManaged(
          "First call to a new profile, until it asks for the site, " + how,
          format("%.0f ms", first.millis()));
      managed.answerConsent("desk", pending[0], "Always allow");
      managed.setChromiumFlags("");

      var calls = new Series("");
      for (var round = 0; round < options.fewRounds(); round++) {
        managed.relay.stop();
        managed.relay.start();
        // The relay loads its language model in the seconds after it starts.
        Trial.sleep(Duration.ofSeconds(5));
        calls.add(time(() -> managed.agent.open(url).ref("heading \"Inbox")));
      }
      report.addManaged(
          "From a new relay's first call to the snapshot, " + how,
          format("median %.0f ms, longest %.0f ms", calls.median(), calls.millis(1)),
          format("%,d ms", MAX_COLD_CALL_MS),
          calls.millis(1) <= MAX_COLD_CALL_MS);

      managed
          .agent
          .page(managed.agent.call("browser_pages").each("pages", "page_id").get(0))
          .call("browser_close");
      measureIdle(how, managed);
      managed.relay.cli("browser", "stop", "desk");
      var left = processesOf(managed).size();
      report.addManaged("A stopped browser, " + how, left + " processes", "none", left == 0);
    }
  }

  private void measureIdle(String how, ManagedRelay managed) {
    Trial.sleep(REST);
    var processes = processesOf(managed);
    var before = processorTime(processes);
    Trial.sleep(IDLE_TIME);
    report.addManaged(
        "An idle browser, " + how,
        format(
            "%d MB in %d processes, %.1f%% of a core",
            processes.stream().mapToLong(ManagedBench::proportionalBytes).sum() / 1_000_000,
            processes.size(),
            100.0 * processorTime(processes).minus(before).toMillis() / IDLE_TIME.toMillis()));
  }

  /** Chromium's crash handlers are not the relay's descendants. */
  private static List<ProcessHandle> processesOf(ManagedRelay managed) {
    return Stream.concat(managed.relay.program().descendants(), managed.processes().stream())
        .distinct()
        .toList();
  }

  private static Duration processorTime(List<ProcessHandle> processes) {
    return processes.stream()
        .flatMap(process -> process.info().totalCpuDuration().stream())
        .reduce(Duration.ZERO, Duration::plus);
  }

  /** Memory that several processes share is divided among them. */
  private static long proportionalBytes(ProcessHandle process) {
    var text =
        Unchecked.get(() -> Files.readString(Path.of("/proc/" + process.pid(), "smaps_rollup")));
    return 1024
        * Long.parseLong(
            PROPORTIONAL_KB.matcher(text).results().findFirst().orElseThrow().group(1));
  }

  private static Trial time(Runnable call) {
    var start = System.nanoTime();
    call.run();
    return Trial.ofMillis((System.nanoTime() - start) / 1e6);
  }
}
