package dev.baton.extension;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.util.Objects.requireNonNull;

import com.google.common.io.Resources;
import dev.baton.failure.FailureException;
import dev.baton.protocol.Wire;
import java.io.IOException;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.jar.JarEntry;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;

/**
 * Unpacks the extension from the jar into a folder. Chrome loads it from there, so the folder's
 * path never changes.
 */
public final class ExtensionFolder {
  private static final String PACKED = "extension/";
  public static final String MANIFEST = "manifest.json";
  private static final String PARTIAL = ".partial";
  private static final Set<String> IGNORED_FILES = Set.of(PARTIAL, ".DS_Store");
  private static final Pattern BATONS_MANIFEST = Pattern.compile("\"name\":\\s*\"Baton\"");

  record Manifest(String version) {}

  private ExtensionFolder() {}

  public static String version() throws IOException {
    return Wire.decode(Resources.toString(packed(MANIFEST), UTF_8), Manifest.class).version;
  }

  /** The content of each file, by its path in the folder. */
  public static Map<String, byte[]> files() throws IOException, URISyntaxException {
    var files = new HashMap<String, byte[]>();
    for (String name : packedNames()) {
      files.put(name, Resources.toByteArray(packed(name)));
    }
    return files;
  }

  /**
   * A running Chrome reads these files, so only changed files are replaced, each atomically. The
   * next run finishes an interrupted one.
   */
  public static void unpack(Path folder) throws IOException, URISyntaxException {
    Path root = Files.createDirectories(folder).toRealPath();
    List<Path> before = filesUnder(root);
    boolean isUpgrade = holdsTheExtension(root);
    if (!isUpgrade
        && !before.stream().allMatch(file -> IGNORED_FILES.contains(nameOf(file, root)))) {
      throw FailureException.invalid(
          "%s holds other files, and Baton's extension belongs there. Move them, or choose another folder with --data."
              .formatted(folder));
    }
    // The manifest comes first, since it marks the folder as Baton's.
    var names = new LinkedHashSet<>(List.of(MANIFEST));
    names.addAll(packedNames());
    for (Path file : before) {
      if (!names.contains(nameOf(file, root))) {
        Files.delete(file);
      }
    }
    boolean changed = false;
    for (String name : names) {
      changed |= writeIfChanged(root, name);
    }
    if (isUpgrade && changed) {
      LoggerFactory.getLogger(ExtensionFolder.class)
          .warn("The extension has changed. Reload it in chrome://extensions; it stays paired.");
    }
  }

  private static boolean holdsTheExtension(Path root) throws IOException {
    Path manifest = root.resolve(MANIFEST);
    return Files.isRegularFile(manifest)
        && BATONS_MANIFEST.matcher(Files.readString(manifest, ISO_8859_1)).find();
  }

  private static boolean writeIfChanged(Path root, String name) throws IOException {
    Path target = root.resolve(name);
    byte[] content = Resources.toByteArray(packed(name));
    if (Files.exists(target) && Arrays.equals(content, Files.readAllBytes(target))) {
      return false;
    }
    Files.createDirectories(target.getParent());
    Files.move(Files.write(root.resolve(PARTIAL), content), target, ATOMIC_MOVE);
    return true;
  }

  private static List<String> packedNames() throws IOException, URISyntaxException {
    URL manifest = packed(MANIFEST);
    if (manifest.openConnection() instanceof JarURLConnection jar) {
      return jar.getJarFile().stream()
          .map(JarEntry::getName)
          .filter(name -> name.startsWith(PACKED) && !name.endsWith("/"))
          .map(name -> name.substring(PACKED.length()))
          .toList();
    }
    Path root = Path.of(manifest.toURI()).resolveSibling("");
    return filesUnder(root).stream().map(file -> nameOf(file, root)).toList();
  }

  private static URL packed(String name) {
    return requireNonNull(
        ExtensionFolder.class.getResource("/" + PACKED + name), "The jar has no extension");
  }

  private static String nameOf(Path file, Path root) {
    return root.relativize(file).toString().replace(root.getFileSystem().getSeparator(), "/");
  }

  /** A link counts as a file, and is not followed. */
  private static List<Path> filesUnder(Path folder) throws IOException {
    try (Stream<Path> paths = Files.walk(folder)) {
      return paths.filter(path -> !Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)).toList();
    }
  }
}
