package dev.baton.e2e.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.regex.Pattern;

/**
 * Measures a Java process's use of resources. Threads and resident memory are read on Linux only.
 */
public record Jvm(ChildProcess program) {
  /** The path of a JDK program, such as {@code jcmd}. */
  public static String tool(String name) {
    return Path.of(System.getProperty("java.home"), "bin", name).toString();
  }

  public Duration processorTime() {
    return program.handle().info().totalCpuDuration().orElseThrow();
  }

  public long threads() {
    return status("Threads");
  }

  public long residentMegabytes() {
    return status("VmRSS") * 1024 / 1_000_000;
  }

  /** The heap in use after a full garbage collection. */
  public long liveBytes() {
    var command =
        new ProcessBuilder(
            tool("jcmd"), Long.toString(program.handle().pid()), "GC.class_histogram");
    var histogram = Unchecked.get(() -> command.start().getInputStream().readAllBytes());
    return number("Total +\\d+ +(\\d+)", new String(histogram, UTF_8));
  }

  private long status(String name) {
    var file = Path.of("/proc", Long.toString(program.handle().pid()), "status");
    return number(name + ":\\s+(\\d+)", Unchecked.get(() -> Files.readString(file)));
  }

  private static long number(String regex, String text) {
    return Long.parseLong(
        Pattern.compile(regex).matcher(text).results().findFirst().orElseThrow().group(1));
  }
}
