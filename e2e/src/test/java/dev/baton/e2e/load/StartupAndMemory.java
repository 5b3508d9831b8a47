package dev.baton.e2e.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.ChildProcess;
import dev.baton.e2e.harness.Jvm;
import dev.baton.e2e.harness.Project;
import dev.baton.e2e.harness.Relay;
import dev.baton.e2e.harness.Unchecked;
import dev.baton.e2e.simulation.Account;
import dev.baton.e2e.simulation.EventLoop;
import java.lang.ProcessBuilder.Redirect;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Measures a relay's start-up time with default settings, its memory use for one user, and the time
 * of {@code call}.
 */
record StartupAndMemory(LoadReport report) {
  private static final int STARTS = 5;
  private static final int CALLS = 500;
  private static final int BURST = 20_000;
  private static final int CALLS_PER_SAMPLE = 100;

  void measure() {
    measure("./baton", Project.ROOT.resolve("baton").toString());
    measure("java -jar", Jvm.tool("java"), "-jar", Project.JAR.toString());
  }

  private void measure(String name, String... launcher) {
    var folder = Project.createTempFolder("one-person");
    var data = folder.resolve("data");
    var command = new ArrayList<>(List.of(launcher));
    command.addAll(List.of("serve", "--port", "0", "--no-crawl", "--data", data.toString()));
    var ready = new ArrayList<Long>();
    for (var start = 1; start <= STARTS; start++) {
      var begun = EventLoop.now();
      var relay = new ChildProcess(new ProcessBuilder(command), folder.resolve("log"));
      try {
        var url = relay.awaitOutput("listening on (http://[\\w.]+:\\d+)\\D");
        ready.add(EventLoop.now() - begun);
        if (start == STARTS) {
          report.target(
              LoadReport.median(ready) <= 2000,
              "%s is ready in %.0f ms: %s",
              name,
              LoadReport.median(ready),
              ready);
          measureMemory(name, new Jvm(relay), URI.create(url).getPort(), data);
          measureCall(name, folder, launcher);
        }
      } finally {
        relay.stop();
      }
    }
    Project.delete(folder);
  }

  private void measureMemory(String name, Jvm relay, int port, Path data) {
    try (var loop = new EventLoop()) {
      var atStart = relay.residentMegabytes();
      var users = new SimulatedUsers(loop, port);
      users.growTo(1, Relay.jdbcUrlOf(data));
      users.runSequentially(CALLS, SimulatedUsers.User::click);
      var inUse = relay.residentMegabytes();
      var most = inUse;
      for (var done = 0; done < BURST; done += CALLS_PER_SAMPLE) {
        users.runSequentially(CALLS_PER_SAMPLE, SimulatedUsers.User::click);
        most = Math.max(most, relay.residentMegabytes());
      }
      report.target(
          Math.max(atStart, inUse) < 200,
          "%s has %d MB resident when ready, and %d MB after %d calls",
          name,
          atStart,
          inUse,
          CALLS);
      report.target(
          most < 200, "%s has at most %d MB during %,d more without a pause", name, most, BURST);
    }
  }

  /** Times the whole process, which finds the relay through the data folder. */
  private void measureCall(String name, Path folder, String... launcher) {
    var command = new ArrayList<>(List.of(launcher));
    command.addAll(
        List.of("call", "browser_identities", "--data", folder.resolve("data").toString()));
    var call =
        new ProcessBuilder(command)
            .redirectOutput(Redirect.DISCARD)
            .redirectError(Redirect.INHERIT);
    call.environment().put("BATON_TOKEN", new Account(0).token(0));
    var times = new ArrayList<Long>();
    while (times.size() < STARTS) {
      var begun = EventLoop.now();
      int code = Unchecked.get(() -> call.start().waitFor());
      times.add(EventLoop.now() - begun);
      assertThat(code).isZero();
    }
    var median = LoadReport.median(times);
    report.target(median < 500, "%s call takes %.0f ms: %s", name, median, times);
  }
}
