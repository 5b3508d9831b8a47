package dev.baton.e2e.harness;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Where the built product, the test sites and the machine's programs are. */
public final class Project {
  public static final Path ROOT = Path.of("..").toAbsolutePath().normalize();
  public static final Path JAR = ROOT.resolve("relay/target/baton.jar");
  public static final Path EXTENSION = ROOT.resolve("extension/dist");
  public static final Path TARGET = ROOT.resolve("e2e/target");
  public static final boolean AS_ROOT = "root".equals(System.getProperty("user.name"));

  private Project() {}

  /** The first of {@code names} that is on the PATH. */
  public static Optional<Path> findProgram(String... names) {
    var folders = System.getenv("PATH").split(File.pathSeparator, -1);
    return Arrays.stream(names)
        .flatMap(name -> Arrays.stream(folders).map(folder -> Path.of(folder, name)))
        .filter(Files::isExecutable)
        .findFirst();
  }

  /** A loopback port on which nothing listens at this moment. */
  public static int freePort() {
    try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Different free ports, none of which is in {@code reserved}. */
  static List<Integer> freePorts(int count, List<Integer> reserved) {
    return Stream.generate(Project::freePort)
        .filter(port -> !reserved.contains(port))
        .distinct()
        .limit(count)
        .toList();
  }

  /** A new temporary folder, for the caller to {@link #delete}. */
  public static Path createTempFolder(String name) {
    return Unchecked.get(() -> Files.createTempDirectory("baton-" + name + "-"));
  }

  /** Of a log and the files below a folder, those that hold {@code text}. */
  static List<Path> filesContaining(String text, Path log, Path folder) {
    try (var files = Files.walk(folder)) {
      return Stream.concat(Stream.of(log), files)
          .filter(file -> Files.isRegularFile(file) && ChildProcess.read(file).contains(text))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Deletes a folder with all that it holds. */
  public static void delete(Path folder) {
    try (var paths = Files.walk(folder)) {
      paths.sorted(Comparator.reverseOrder()).forEach(path -> path.toFile().delete());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
