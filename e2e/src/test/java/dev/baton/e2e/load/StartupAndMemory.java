package dev.baton.e2e.load;

import dev.baton.e2e.harness.ChildProcess;
import dev.baton.e2e.harness.Jvm;
import dev.baton.e2e.harness.Project;
import dev.baton.e2e.simulation.EventLoop;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Measures a relay's start-up time with default settings, and its memory use for one user. */
record StartupAndMemory(LoadReport report) {
  private static final int STARTS = 5;
  private static final int CALLS = 500;
  private static final int BURST = 5_000;

  void measure() {
    measure("./baton serve", Project.ROOT.resolve("baton").toString());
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
      users.growTo(1, data);
      users.runSequentially(CALLS, SimulatedUsers.User::click);
      var inUse = relay.residentMegabytes();
      users.runSequentially(BURST, SimulatedUsers.User::click);
      report.target(
          Math.max(atStart, inUse) < 200,
          "%s has %d MB resident when ready, and %d MB after %d calls",
          name,
          atStart,
          inUse,
          CALLS);
      var after = relay.residentMegabytes();
      report.target(after < 200, "%s has %d MB after %,d more without a pause", name, after, BURST);
    }
  }
}
