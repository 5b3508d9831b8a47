package dev.baton.service;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableList;
import dev.baton.failure.FailureException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The command that a service runs. Its paths are absolute, since a service has neither the shell's
 * PATH nor its working directory.
 *
 * @param arguments {@code serve} and its flags
 * @param databaseUrl null for SQLite. It is no flag, since other users can read a command line.
 */
public record RelayCommand(
    Path javaHome, Path jar, List<String> arguments, @Nullable String databaseUrl) {
  public RelayCommand {
    if (CharMatcher.javaIsoControl()
        .matchesAnyOf(javaHome + " " + jar + " " + arguments + databaseUrl)) {
      throw FailureException.invalid(
          "A flag or a path has a line break or another control character, which a service cannot take.");
    }
  }

  /** {@code java} is the name of the program in the runtime's {@code bin}. */
  List<String> commandLine(String java, String... javaFlags) {
    return ImmutableList.<String>builder()
        .add(javaHome.resolve("bin").resolve(java).toString())
        // A small heap that grows only with live data; on out-of-memory, exit so that the service
        // restarts.
        .add("-XX:+UseSerialGC", "-Xms96m", "-XX:+ExitOnOutOfMemoryError")
        .add(javaFlags)
        .add("-jar", jar.toString())
        .addAll(arguments)
        .build();
  }
}
