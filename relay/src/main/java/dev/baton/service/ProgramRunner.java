package dev.baton.service;

import dev.baton.failure.FailureException;
import java.io.IOException;
import java.nio.charset.Charset;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Runs operating system commands, such as {@code systemctl}. */
public interface ProgramRunner {
  /** Longer than a service manager waits for a relay to stop. */
  Duration TIMEOUT = Duration.ofSeconds(60);

  /** A program's exit code, and its standard output and error combined. */
  record Exit(int code, String output) {}

  /** A program that cannot be started, or does not end in time, gives a code other than 0. */
  Exit run(String... command);

  default boolean succeeds(String... command) {
    return run(command).code() == 0;
  }

  default void runOrFail(String... command) {
    Exit exit = run(command);
    if (exit.code() != 0) {
      throw FailureException.invalid(String.join(" ", command) + " failed: " + exit.output());
    }
  }

  /** Starts a real process. */
  static Exit runProcess(String... command) {
    try {
      Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
      process.getOutputStream().close();
      CompletableFuture.delayedExecutor(TIMEOUT.toSeconds(), TimeUnit.SECONDS)
          .execute(process::destroyForcibly);
      var output = new String(process.getInputStream().readAllBytes(), Charset.defaultCharset());
      return new Exit(process.onExit().join().exitValue(), output.strip());
    } catch (IOException e) {
      return new Exit(-1, String.valueOf(e.getMessage()));
    }
  }
}
