package dev.baton.managed;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * A program that never outlives the relay. A watchdog process reads a pipe that only the relay
 * holds open. When the pipe closes, by {@link #close} or because the relay was killed, the watchdog
 * asks the program to quit, and kills it after five seconds.
 */
final class OwnedProcess implements AutoCloseable {
  private static final Duration STOP_TIMEOUT = Duration.ofSeconds(7);

  /**
   * Chromium saves its cookies on SIGINT. The signal goes to the program's process group if it has
   * one, which also reaches a browser behind a launcher script.
   */
  private static final String POSIX_WATCHDOG =
      """
      trap '' INT TERM HUP
      read -r _
      signal() { kill -s "$1" -- "-$0" || kill -s "$1" "$0"; }
      signal INT
      tenths=0
      while signal 0; do
        [ "$tenths" -lt 50 ] || { signal KILL; exit; }
        sleep 0.1
        tenths=$((tenths + 1))
      done
      """;

  private static final String WINDOWS_WATCHDOG =
      "[Console]::In.ReadLine(); taskkill /PID %1$d; Wait-Process -Id %1$d -Timeout 5; taskkill /F /T /PID %1$d";

  final Process process;
  private final Process watchdog;

  OwnedProcess(ProcessBuilder program) throws IOException {
    // In a session of their own, they do not get the Ctrl-C that stops the relay, and stop in
    // order.
    List<String> newSession =
        Programs.find("setsid", program.environment()).map(Path::toString).stream().toList();
    program.command().addAll(0, newSession);
    process = program.start();
    var command = new ArrayList<>(newSession);
    command.addAll(
        Programs.isWindows()
            ? List.of(
                "powershell", "-NoProfile", "-Command", WINDOWS_WATCHDOG.formatted(process.pid()))
            : List.of("/bin/sh", "-c", POSIX_WATCHDOG, Long.toString(process.pid())));
    try {
      watchdog =
          new ProcessBuilder(command)
              .redirectErrorStream(true)
              .redirectOutput(ProcessBuilder.Redirect.DISCARD)
              .start();
    } catch (IOException e) {
      process.destroyForcibly();
      throw e;
    }
  }

  static boolean endsWithin(Process process, Duration timeout) {
    try {
      return process.waitFor(timeout.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  /** Returns when the program and its children have ended. */
  @Override
  public void close() throws IOException {
    watchdog.getOutputStream().close();
    if (!endsWithin(watchdog, STOP_TIMEOUT) || !endsWithin(process, Duration.ofSeconds(1))) {
      process.destroyForcibly();
    }
  }
}
