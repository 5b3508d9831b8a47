package dev.baton.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.io.Resources;
import dev.baton.protocol.Wire;
import java.io.IOException;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.stream.Stream;

/**
 * Unpacks the extension that the jar carries. Chrome loads it from there, so the folder stays put.
 */
final class ExtensionFolder {
  private static final String MANIFEST = "/extension/manifest.json";

  record Manifest(String version) {}

  private ExtensionFolder() {}

  private static URL manifest() {
    return requireNonNull(ExtensionFolder.class.getResource(MANIFEST), "The jar has no extension");
  }

  static String version() throws IOException {
    return Wire.decode(Resources.toString(manifest(), UTF_8), Manifest.class).version;
  }

  static void unpack(Path folder) throws IOException, URISyntaxException {
    URL manifest = manifest();
    if (manifest.openConnection() instanceof JarURLConnection packed) {
      try (FileSystem jar = FileSystems.newFileSystem(Path.of(packed.getJarFileURL().toURI()))) {
        mirror(jar.getPath(MANIFEST).resolveSibling(""), folder);
      }
    } else {
      mirror(Path.of(manifest.toURI()).resolveSibling(""), folder);
    }
  }

  /** Touches only what differs, since a running Chrome reads these files. */
  private static void mirror(Path from, Path to) throws IOException {
    var wanted = new HashSet<Path>();
    for (Path source : filesUnder(from)) {
      Path target = to.resolve(from.relativize(source).toString());
      byte[] content = Files.readAllBytes(source);
      if (!Files.exists(target) || !Arrays.equals(content, Files.readAllBytes(target))) {
        Files.createDirectories(target.getParent());
        Files.write(target, content);
      }
      wanted.add(target);
    }
    for (Path present : filesUnder(to)) {
      if (!wanted.contains(present)) {
        Files.delete(present);
      }
    }
  }

  private static List<Path> filesUnder(Path folder) throws IOException {
    try (Stream<Path> paths = Files.walk(folder)) {
      return paths.filter(Files::isRegularFile).toList();
    }
  }
}
