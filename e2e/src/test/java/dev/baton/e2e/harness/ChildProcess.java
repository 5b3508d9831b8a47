package dev.baton.e2e.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A process that the harness started, with its output appended to a log. It is killed when the JVM
 * exits.
 */
public final class ChildProcess {
  private static final Duration START_TIMEOUT = Duration.ofMinutes(3);

  private final Process process;
  private final Path log;
  private final int logStart;
  private final Thread shutdownHook = new Thread(this::destroy);

  public ChildProcess(ProcessBuilder command, Path log) {
    this.log = log;
    logStart = read(log).length();
    command
        .redirectErrorStream(true)
        .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()));
    process = Unchecked.get(command::start);
    try {
      Runtime.getRuntime().addShutdownHook(shutdownHook);
    } catch (IllegalStateException alreadyShuttingDown) {
      destroy();
      throw alreadyShuttingDown;
    }
  }

  /** Waits for this run to print a match of {@code regex}, and returns its first group. */
  public String awaitOutput(String regex) {
    var pattern = Pattern.compile(regex);
    return Wait.atMost(START_TIMEOUT)
        .alias(regex + " in " + log)
        .until(() -> find(pattern), Optional::isPresent)
        .orElseThrow();
  }

  private Optional<String> find(Pattern pattern) {
    var alive = process.isAlive();
    var output = read(log).substring(logStart);
    var match = pattern.matcher(output);
    if (match.find()) {
      return Optional.of(match.group(1));
    }
    if (!alive) {
      throw new IllegalStateException("Exited before it printed " + pattern + ":\n" + output);
    }
    return Optional.empty();
  }

  /** Deletes {@code folder} when the JVM exits, after the process has ended. */
  public void deleteAtExit(Path folder) {
    var cleanup = new Thread(() -> process.onExit().thenRun(() -> Project.delete(folder)).join());
    Runtime.getRuntime().addShutdownHook(cleanup);
  }

  ProcessHandle handle() {
    return process.toHandle();
  }

  public Stream<ProcessHandle> descendants() {
    return process.descendants();
  }

  public boolean isRunning() {
    return process.isAlive();
  }

  /** Asks the process to end, and waits until it has. */
  public void stop() {
    stop("TERM");
  }

  void stop(String signal) {
    var tree = processTree();
    send(signal, List.of(process.toHandle()));
    Wait.until("the end of the process that writes " + log, () -> !process.isAlive());
    tree.forEach(ProcessHandle::destroyForcibly);
    Runtime.getRuntime().removeShutdownHook(shutdownHook);
  }

  /** Ends the process and its descendants as {@code kill -9} does. */
  public void kill() {
    destroy();
    process.onExit().join();
    Runtime.getRuntime().removeShutdownHook(shutdownHook);
  }

  /** Ends only this process as {@code kill -9} does, and leaves its descendants alone. */
  public void killAlone() {
    process.destroyForcibly().onExit().join();
  }

  /** Sends a signal, such as {@code STOP}, to the process and its descendants. */
  public void signal(String name) {
    send(name, processTree());
  }

  private static void send(String signal, List<ProcessHandle> processes) {
    var command = new ArrayList<>(List.of("sh", "-c", "kill -" + signal + " \"$@\"", "kill"));
    processes.forEach(member -> command.add(Long.toString(member.pid())));
    Unchecked.run(() -> new ProcessBuilder(command).start().waitFor());
  }

  private void destroy() {
    processTree().forEach(ProcessHandle::destroyForcibly);
  }

  private List<ProcessHandle> processTree() {
    return Stream.concat(Stream.of(process.toHandle()), process.descendants()).toList();
  }

  static String read(Path log) {
    return Files.exists(log) ? new String(Unchecked.get(() -> Files.readAllBytes(log)), UTF_8) : "";
  }
}
