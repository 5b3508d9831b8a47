package dev.baton.managed;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Starts programs that never outlive the relay. A watchdog process reads their ids from a pipe that
 * only the relay holds open. When the pipe closes, by {@link #close} or because the relay was
 * killed, it asks each program to quit, the last one first, and kills it after five seconds.
 */
final class Watchdog implements AutoCloseable {
  private static final Duration STOP_TIMEOUT = Duration.ofSeconds(12);

  /**
   * Chromium saves its cookies on SIGINT. The signal goes to the program's process group if it has
   * one, which also reaches a browser behind a launcher script. {@code kill} counts an ended
   * process until it has been reaped, which may take seconds, so {@code /proc} is read where it
   * exists.
   */
  private static final String POSIX_SCRIPT =
      """
      trap '' INT TERM HUP
      while read -r pid; do set -- "$pid" "$@"; done
      signal() { kill -s "$1" -- "-$pid" || kill -s "$1" "$pid"; }
      runs() {
        [ -e /proc/self/stat ] || { signal 0; return; }
        cat /proc/[0-9]*/stat | grep -Eq "^$pid .*[)] [^Z] |[)] [^Z] [0-9]+ $pid "
      }
      for pid; do
        signal INT
        waits=0
        while runs; do
          [ "$waits" -lt 100 ] || { signal KILL; break; }
          sleep 0.05
          waits=$((waits + 1))
        done
      done
      """;

  private static final String WINDOWS_SCRIPT =
      "foreach ($id in @($input)) { taskkill /PID $id; Wait-Process -Id $id -Timeout 5; taskkill /F /T /PID $id }";

  /** In a session of its own, a program does not get the Ctrl-C that stops the relay. */
  private final List<String> inNewSession;

  private final Process watchdog;
  private final List<Process> programs = new ArrayList<>();

  Watchdog(Map<String, String> environment) throws IOException {
    inNewSession = Programs.find("setsid", environment).map(Path::toString).stream().toList();
    var command = new ArrayList<>(inNewSession);
    command.addAll(
        Programs.isWindows()
            ? List.of("powershell", "-NoProfile", "-Command", WINDOWS_SCRIPT)
            : List.of("/bin/sh", "-c", POSIX_SCRIPT));
    watchdog =
        Programs.setEnvironment(new ProcessBuilder(command), environment)
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .start();
  }

  Process start(ProcessBuilder command) throws IOException {
    command.command().addAll(0, inNewSession);
    Process program = command.start();
    programs.add(program);
    watchdog.getOutputStream().write((program.pid() + "\n").getBytes(UTF_8));
    watchdog.getOutputStream().flush();
    return program;
  }

  /** Returns when the programs and their children have ended. */
  @Override
  public void close() throws IOException {
    try {
      watchdog.getOutputStream().close();
      Programs.endsWithin(watchdog.onExit(), STOP_TIMEOUT);
    } finally {
      // In case somebody has killed the watchdog.
      programs.forEach(Process::destroyForcibly);
    }
  }
}
