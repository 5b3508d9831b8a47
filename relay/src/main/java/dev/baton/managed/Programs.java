package dev.baton.managed;

import com.google.common.base.Splitter;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Finds programs, and waits for them. */
final class Programs {
  private Programs() {}

  static Optional<Path> find(String name, Map<String, String> environment) {
    // Windows spells it Path.
    String folders = environment.getOrDefault("PATH", environment.getOrDefault("Path", ""));
    return Splitter.on(File.pathSeparatorChar)
        .splitToStream(folders)
        .map(folder -> new File(folder, name))
        .filter(file -> file.isAbsolute() && isProgram(file))
        .map(File::toPath)
        .findFirst();
  }

  static ProcessBuilder setEnvironment(ProcessBuilder command, Map<String, String> environment) {
    command.environment().clear();
    command.environment().putAll(environment);
    return command;
  }

  static boolean isProgram(File file) {
    return file.isFile() && file.canExecute();
  }

  /** Blocks until {@code event} completes, or the time is up. */
  static boolean endsWithin(CompletableFuture<?> event, Duration timeout) {
    return event
        .thenApply(result -> true)
        .completeOnTimeout(false, timeout.toMillis(), TimeUnit.MILLISECONDS)
        .join();
  }

  static boolean isWindows() {
    return System.getProperty("os.name").startsWith("Windows");
  }
}
