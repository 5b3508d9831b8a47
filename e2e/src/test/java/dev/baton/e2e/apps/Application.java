package dev.baton.e2e.apps;

import dev.baton.e2e.harness.ChildProcess;
import dev.baton.e2e.harness.Http;
import dev.baton.e2e.harness.Project;
import dev.baton.e2e.harness.Unchecked;
import dev.baton.e2e.harness.Wait;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/**
 * A real application on loopback, started by its script in {@code scripts/apps}. It runs until the
 * JVM exits, and its log is in {@code e2e/target}.
 */
public abstract class Application {
  /** The JUnit tag of the specs that need one. */
  public static final String TAG = "apps";

  private final String host;
  private final int port = Project.freePort();
  final Path folder;

  Application(String name, String host, String readyPath) {
    this.host = host;
    folder = Project.createTempFolder(name);
    var script = Project.ROOT.resolve("scripts/apps").resolve(name).toString();
    var log = Project.TARGET.resolve(name + ".log");
    Unchecked.run(() -> Files.deleteIfExists(log));
    var program =
        new ChildProcess(
            new ProcessBuilder(script, folder.toString(), Integer.toString(port)), log);
    program.deleteAtExit(folder);
    Wait.atMost(Duration.ofMinutes(3))
        .pollInterval(Duration.ofMillis(200))
        .failFast(name + " exited; see " + log, () -> !program.isRunning())
        .ignoreExceptions()
        .until(() -> Http.get(direct(readyPath)).statusCode() == 200);
  }

  /** The host by which the browser knows the application. */
  public String host() {
    return host;
  }

  /** An address for the browser. */
  public String url(String path) {
    return "http://" + host + ":" + port + path;
  }

  /** An address for the spec itself, which has no mapping of test hosts. */
  public String direct(String path) {
    return "http://127.0.0.1:" + port + path;
  }
}
