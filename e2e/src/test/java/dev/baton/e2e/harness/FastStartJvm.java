package dev.baton.e2e.harness;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * The {@code java} command line that halves the relay's start-up time, because the specs start it
 * many times.
 */
final class FastStartJvm {
  private static final List<String> JAVA =
      List.of(Jvm.tool("java"), "-Xmx256m", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");
  private static final Path CLASSES = Project.TARGET.resolve("relay.jsa");

  private FastStartJvm() {}

  static synchronized List<String> command() {
    if (CLASSES.toFile().lastModified() < Project.JAR.toFile().lastModified()) {
      archiveClasses();
    }
    return javaWith("-XX:SharedArchiveFile=" + CLASSES);
  }

  /** Starts and stops a relay to write the class data sharing archive. */
  private static void archiveClasses() {
    var folder = Project.createTempFolder("classes");
    var command =
        javaWith(
            "-XX:ArchiveClassesAtExit=" + CLASSES,
            "-jar",
            Project.JAR.toString(),
            "serve",
            "--port=0",
            "--no-crawl",
            "--data=" + folder.resolve("data"));
    var relay = new ChildProcess(new ProcessBuilder(command), folder.resolve("log"));
    relay.awaitOutput("(listening) on");
    relay.stop();
    Project.delete(folder);
  }

  private static List<String> javaWith(String... arguments) {
    return Stream.concat(JAVA.stream(), Stream.of(arguments)).toList();
  }
}
